"""A linear solution in three dimensions."""

import math

import numpy as np
from scipy.linalg import null_space

from svmviz._scene import geometry
from svmviz._scene.plane import rings
from svmviz._scene.shapes import Marks, Path, Shape, Space
from svmviz._solution import Solution
from svmviz._validation import Array


def solution_space(solution: Solution) -> Space:
    X = solution.X
    padding = 0.1 * np.where(np.ptp(X, axis=0) > 0, np.ptp(X, axis=0), 1)
    low, high = X.min(axis=0) - padding, X.max(axis=0) + padding
    shapes = [*separator(solution, low, high), *rings(X, solution), Marks("point", X, solution.y)]
    return Space("space", low, high, shapes, ("x₁", "x₂", "x₃"))


def separator(solution: Solution | None, low: Array, high: Array) -> list[Shape]:
    """The part of the plane f = 0 inside the box from `low` to `high`."""
    if solution is None or math.isinf(solution.margin):
        return []
    # Work in the cube [−1, 1]³, where one large square on the plane is sure to cover it.
    centre, half = (low + high) / 2, (high - low) / 2
    w, b = solution.w * half, solution.w @ centre + solution.b
    polygon = -b * w / (w @ w) + geometry.rectangle(-2, 2, -2, 2) @ null_space(w[None]).T
    for face in (*np.eye(3), *-np.eye(3)):
        polygon = geometry.clip(polygon, face, 1)
    return [Path("separator", [centre + half * polygon])] if len(polygon) else []
