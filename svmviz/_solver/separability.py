"""Prove that a hard margin is impossible, by finding a point in both convex hulls.

A solver's "infeasible" is no proof: it says the same of a margin that is merely thin.
"""

from collections.abc import Callable

import numpy as np
from scipy.optimize import nnls

from svmviz._kernels import RBF, Polynomial
from svmviz._solution.algebra import EPS, Indices
from svmviz._solution.features import features
from svmviz._solution.functions import RBFMinusOne
from svmviz._solver.space import Space
from svmviz._validation import Array

CLEAR_RANK = 1e9  # How far above its noise a Gram factor must end for its rank to be believed.


def hulls_meet(space: Space, site: Indices, y: Array) -> bool:
    """Whether the classes overlap in feature space. Label y[i] is at the point space.X[site[i]]."""
    kernel = space.kernel
    if len(site) > len(space.X):
        return True  # One spot has both labels.
    if type(kernel) in (RBF, RBFMinusOne):
        return False  # An RBF separates any distinct points.

    if space.lifted is not None and isinstance(kernel, Polynomial):
        # Units do not change what a polynomial can separate, nor does the origin if coef0 > 0.
        plain, X = Polynomial(kernel.degree, 1, float(kernel.coef0 > 0)), space.X[site]
        centre = kernel.coef0 > 0
        return _meet(lambda rows: features(plain, _to_unit(X[rows], centre=centre)), y, EPS)

    Z = space.Z[site]
    if space.lifted is not None:
        return _meet(lambda rows: Z[rows], y, EPS)
    # A spectrum that fades into the noise may hide the very directions that separate the classes.
    weakest = abs(Z[:, -1]).max() ** 2
    if 0 < space.noise * CLEAR_RANK < weakest:
        return _meet(lambda rows: Z[rows], y, space.noise / weakest)
    return False


def _meet(coordinates: Callable[[Indices], Array], y: Array, precision: float) -> bool:
    """Find weights that give both classes one mean, then confirm it close up on those points."""
    rows = np.arange(len(y))
    for _ in range(2):
        signed = _to_unit(coordinates(rows)).T * y[rows]
        A = np.vstack([signed, y[rows] > 0, y[rows] < 0])
        target = np.append(np.zeros(len(signed)), [1, 1])
        try:
            weights, _ = nnls(A, target, maxiter=10 * sum(A.shape))
        except RuntimeError:
            return False
        if abs(A @ weights - target).max() > 16 * precision * np.sqrt(len(A)):
            return False
        rows = rows[weights > 1e-14]
    return True


def _to_unit(X: Array, *, centre: bool = True) -> Array:
    moved = X - (X.min(axis=0) / 2 + X.max(axis=0) / 2) if centre else X
    sizes = abs(moved).max(axis=0)
    return moved / np.where(sizes > 0, sizes, 1)
