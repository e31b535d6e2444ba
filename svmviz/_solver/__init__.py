"""Validate, call cvxpy, and read off the answer."""

import math

import numpy as np
from numpy.typing import ArrayLike

from svmviz import formulations
from svmviz._errors import IndefiniteKernelError, NotSeparableError
from svmviz._kernels import Kernel, Linear, gram_matrix
from svmviz._solution import KKTResiduals, Solution
from svmviz._validation import as_points, as_signs, checked_C

LINEAR = Linear()


def solve(
    X: ArrayLike,
    y: ArrayLike,
    *,
    C: float = math.inf,
    kernel: Kernel = LINEAR,
    start: Solution | None = None,
) -> Solution:
    X, (y, classes), C = as_points(X), as_signs(y), checked_C(C)
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} points but y has {len(y)} labels.")
    K = gram_matrix(kernel, X)
    values, vectors = np.linalg.eigh(K - K.mean(0) - K.mean(1)[:, None] + K.mean())
    if values[0] < -1e-9 * abs(K).max():
        raise IndefiniteKernelError(f"The kernel has eigenvalue {values[0]:.3g}.", values[0])
    kept = values >= 1e-13 * values[-1]
    L = vectors[:, kept] * np.sqrt(values[kept])
    hard = math.isinf(C)
    dual = formulations.hard_margin_dual(L, y) if hard else formulations.soft_margin_dual(L, y, C)
    dual.solve("CLARABEL", tol_gap_abs=1e-12, tol_gap_rel=1e-12, tol_feas=1e-12)
    alpha = dual.var_dict["alpha"].value
    if alpha is None:
        raise NotSeparableError("The classes are not separable. Use a finite C or a kernel.")
    alpha = np.where(alpha < 1e-6 * alpha.max(), 0, np.where(alpha > C * (1 - 1e-6), C, alpha))
    g = K @ (alpha * y)
    low = (y - g)[np.where(y > 0, alpha < C, alpha > 0)].max()
    high = (y - g)[np.where(y > 0, alpha > 0, alpha < C)].min()
    b, square = float(low + high) / 2, float(alpha * y @ g)
    slacks = np.maximum(0, 1 - y * (g + b))
    primal, value = square / 2 + (0 if hard else C * slacks.sum()), alpha.sum() - square / 2
    return Solution(
        X, y, classes, C, kernel, alpha, np.flatnonzero(alpha), b, (min(low, b), max(high, b)),
        square**-0.5 if square > 1e-14 else math.inf, slacks, primal, value, primal - value,
        KKTResiduals(0, slacks.max() * hard, abs(alpha @ y), abs(primal - value)),
        bool(abs(primal - value) < 1e-5 * primal),
    )  # fmt: skip


solve_primal = solve_dual = solve
