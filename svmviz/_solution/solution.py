"""The result of a solve."""

import math
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz._kernels import Kernel, Linear
from svmviz._validation import Array, as_points


class Hyperplane(NamedTuple):
    normal: Array
    offset: float


class KKTResiduals(NamedTuple):
    stationarity: float
    primal_feasibility: float
    dual_feasibility: float
    complementary_slackness: float


@dataclass(frozen=True, eq=False)
class Solution:
    X: Array
    y: Array
    classes: NDArray[Any]
    C: float
    kernel: Kernel
    alpha: Array
    support: NDArray[np.intp]
    b: float
    b_interval: tuple[float, float]
    margin: float
    slacks: Array
    primal_objective: float
    dual_objective: float
    duality_gap: float
    kkt_residuals: KKTResiduals
    certified: bool

    @property
    def w(self) -> Array:
        if not isinstance(self.kernel, Linear):
            raise AttributeError("With a nonlinear kernel, w lives in feature space.")
        return (self.alpha * self.y) @ self.X * (self.margin < math.inf)

    @property
    def margin_width(self) -> float:
        return 2 * self.margin

    @property
    def hyperplane(self) -> Hyperplane | None:
        w = self.w
        return Hyperplane(w * self.margin, -self.b * self.margin) if w.any() else None

    @property
    def supporting_hyperplanes(self) -> tuple[Hyperplane, Hyperplane] | None:
        if (plane := self.hyperplane) is None:
            return None
        n, offset = plane
        return Hyperplane(n, offset - self.margin), Hyperplane(n, offset + self.margin)

    def decision_function(self, X: ArrayLike) -> Array:
        return self.kernel(as_points(X), self.X) @ (self.alpha * self.y) + self.b

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        return self.classes[(self.decision_function(X) > 0).astype(int)]
