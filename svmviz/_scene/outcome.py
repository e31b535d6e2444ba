"""Solving whatever is on the plane, where having no answer is a normal state."""

import math
import warnings
from dataclasses import dataclass
from functools import cached_property

import cvxpy as cp
import numpy as np

from svmviz import formulations
from svmviz._errors import (
    IndefiniteKernelError,
    NotSeparableError,
    PrecisionError,
    PrecisionWarning,
)
from svmviz._kernels import Kernel, Linear, repair_kernel
from svmviz._scene.document import Scaling
from svmviz._scene.text import number
from svmviz._solution import Solution
from svmviz._solver import solve, solve_dual
from svmviz._validation import Array


@dataclass(frozen=True, eq=False)
class Outcome:
    solution: Solution | None = None
    message: str = ""
    inseparable: bool = False
    common_point: Array | None = None  # lies in both hulls, and so rules out a hard margin

    @cached_property
    def yf(self) -> Array:
        """y·f(x) at each point."""
        assert self.solution is not None
        return self.solution.y * self.solution.decision_function(self.solution.X)


def attempt(
    X: Array,
    y: Array,
    C: float,
    kernel: Kernel,
    *,
    start: Solution | None = None,
    rough: bool = False,
) -> Outcome:
    """Solve, or say in one line why not. A rough solve hands cvxpy one side only."""
    if len(y) == 0:
        return Outcome(message="Click to add a point. Right-click adds one of the other class.")
    if abs(y.sum()) == len(y):
        return Outcome(message="Now add the other class: right-click, or choose it above.")
    solver = solve_dual if rough else solve
    notes = []
    try:
        with warnings.catch_warnings(action="ignore", category=PrecisionWarning):
            try:
                solution = solver(X, y, C=C, kernel=kernel, start=start)
            except IndefiniteKernelError as error:
                notes.append(
                    f"Not a valid kernel on these points (eigenvalue {number(error.eigenvalue)}), "
                    "so it is repaired: its negative spectrum is dropped."
                )
                solution = solver(X, y, C=C, kernel=repair_kernel(kernel, X), start=start)
    except NotSeparableError:
        if kernel == Linear() and X.shape[1] == 2:
            message = "Not separable: ◆ is in both hulls."
            return Outcome(message=message, inseparable=True, common_point=common_point(X, y))
        notes.append("Not separable.")
        return Outcome(message=" ".join(notes), inseparable=True)
    except PrecisionError:
        notes.append("This is beyond double precision. Try a lower C, or rescale the features.")
        return Outcome(message=" ".join(notes))
    if not solution.certified:
        notes.append("Not certified: rounding may have spoiled this answer. Try a lower C.")
    if math.isinf(solution.margin):
        notes.append("w = 0: no boundary does better than ignoring the features.")
    return Outcome(solution, " ".join(notes))


def common_point(X: Array, y: Array) -> Array | None:
    """A point in the convex hulls of both classes, if the solver finds one."""
    mean, deviation = Scaling.of(X)
    problem = formulations.common_point((X - mean) / deviation, y)
    with warnings.catch_warnings(action="ignore"):
        problem.solve(solver=cp.CLARABEL)
    weights = problem.var_dict["alpha"].value
    return None if weights is None else np.average(X, axis=0, weights=weights)
