"""Solve on the points near the margin, and check the answer on all of them.

Points well outside the margin are left out. Points well inside it have α = C, so those of each
class act as one heavy point at their mean. Both steps only relax the problem: if its answer
satisfies the KKT conditions at every point, it is the true optimum. If not, the set grows.
"""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from svmviz._solution.algebra import Indices, Mask
from svmviz._solver.conic import approximate
from svmviz._solver.polish import polish
from svmviz._solver.problem import Answer, Problem, Side, violators
from svmviz._validation import Array

SMALL_POINTS, SMALL_ENTRIES = 100, 600  # Within either, choosing points saves nothing.
SAMPLE_STEP = 4


class Guess(NamedTuple):
    """Roughly 1 − y·f(z) at each point, and how many of the nearest to the margin to start with."""

    shortfalls: Array
    size: int


def guess_near(shortfalls: Array, alpha: Array, caps: Array | float) -> Guess:
    """Make a guess from the answer to nearly the same problem."""
    free = np.count_nonzero((alpha > 0) & (alpha < caps))
    return Guess(shortfalls, int(1.3 * free + math.sqrt(len(shortfalls))))


def optimise(problem: Problem, side: Side, guess: Guess | None = None) -> Answer:
    """Return the optimum over all the points, solving one side with cvxpy."""
    m = len(problem.y)
    if problem.Z.size <= SMALL_ENTRIES or (guess is None and m <= SMALL_POINTS):
        return polish(problem, approximate(problem, side))
    guess = guess or _guess_from_sample(problem, side)

    hard = math.isinf(problem.C)
    distance = -guess.shortfalls if hard else abs(guess.shortfalls)
    inside = (guess.shortfalls > 0) & (not hard)
    working = np.zeros(m, dtype=bool)
    working[_smallest(distance, ~working, guess.size)] = True
    for label in (-1, 1):
        working[_smallest(distance, problem.y == label, 2)] = True

    while True:
        if working.mean() > 0.7:
            working[:] = True
        answer = _solve_relaxed(problem, side, working, inside & ~working)
        shortfalls = answer.shortfalls(problem)
        wrong = ~working & violators(problem, answer.alpha, shortfalls)
        if not wrong.any():
            return answer
        # The worst offenders come in, and with them the next in line, who often follow.
        growth = max(8, int(working.sum()) // 2)
        working[_smallest(-abs(shortfalls), wrong, growth)] = True
        next_in_line = distance if wrong.sum() > growth else abs(shortfalls)
        working[_smallest(next_in_line, ~working, min(growth, wrong.sum()))] = True


def _guess_from_sample(problem: Problem, side: Side) -> Guess:
    shuffled = np.random.default_rng(0).permutation(len(problem.y))
    classes = [shuffled[problem.y[shuffled] == label] for label in (-1, 1)]
    samples = [members[::SAMPLE_STEP] for members in classes]
    rows = np.concatenate(samples)
    # Each class keeps its total weight, so that the sample has about the same optimum.
    counts = [
        problem.counts[sample] * problem.counts[members].sum() / problem.counts[sample].sum()
        for members, sample in zip(classes, samples, strict=True)
    ]
    smaller = replace(_select(problem, rows), counts=np.concatenate(counts))
    answer = optimise(smaller, side)
    free = np.count_nonzero((answer.alpha > 0) & (answer.alpha < smaller.caps))
    size = 2 * free + 4 * math.sqrt(len(problem.y))
    return Guess(answer.shortfalls(problem), int(size))


def _solve_relaxed(problem: Problem, side: Side, working: Mask, inside: Mask) -> Answer:
    rows = np.flatnonzero(working)
    groups = [group for label in (-1, 1) if (group := inside & (problem.y == label)).any()]
    totals = [problem.counts[group].sum() for group in groups]
    shares = [problem.counts * group / total for group, total in zip(groups, totals, strict=True)]
    relaxed = replace(
        problem,
        Z=np.vstack([problem.Z[rows], *(share @ problem.Z for share in shares)]),
        y=np.append(problem.y[rows], [problem.y[group][0] for group in groups]),
        counts=np.append(problem.counts[rows], totals),
        sizes=np.vstack([problem.sizes[rows], *(share @ problem.sizes for share in shares)]),
    )
    answer = polish(relaxed, approximate(relaxed, side))

    alpha = np.zeros(len(problem.y))
    alpha[rows] = answer.alpha[: len(rows)]
    for row, group in enumerate(groups, start=len(rows)):
        alpha[group] = problem.caps[group] * (answer.alpha[row] / relaxed.caps[row])
    return answer._replace(alpha=alpha)


def _select(problem: Problem, rows: Indices) -> Problem:
    return replace(problem, Z=problem.Z[rows], y=problem.y[rows], sizes=problem.sizes[rows])


def _smallest(scores: Array, among: Mask, count: int) -> Indices:
    candidates = np.flatnonzero(among)
    if count >= len(candidates):
        return candidates
    return candidates[np.argpartition(scores[candidates], count)[:count]]
