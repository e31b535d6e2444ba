"""The result of a solve."""

import math
from dataclasses import dataclass, field
from html import escape
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from svmviz._kernels import Kernel, Linear
from svmviz._solution.algebra import Indices
from svmviz._solution.certificate import KKTResiduals, certify
from svmviz._solution.functions import Function
from svmviz._validation import Array, as_points


class Hyperplane(NamedTuple):
    """The points x with normal·x = offset. The normal has length 1 and points to class +1."""

    normal: Array
    offset: float


@dataclass(frozen=True, eq=False, repr=False)
class Solution:
    """A solved SVM, f(x) = w·φ(x) + b, with the evidence that it is optimal.

    `solve`, `solve_primal` and `solve_dual` make these. A solution is frozen, and its arrays are
    read-only copies.

    Attributes
    ----------
    X, y : ndarray
        The points, one to a row, and their labels as ±1.
    classes : ndarray
        The caller's labels for −1 and for +1.
    C : float
        The price of slack, infinite for a hard margin.
    kernel : callable
        The kernel, k(x, z) = φ(x)·φ(z).
    alpha : ndarray
        The multipliers, exactly 0 or C at their bounds.
    support : ndarray
        The indices of the points with α > 0.
    b_interval : tuple of float
        The lowest and the highest optimal b. They differ only if no α lies between 0 and C.
    margin : float
        1/‖w‖, in feature space. It is infinite when w = 0.
    slacks : ndarray
        ξ = max(0, 1 − y·f(x)) for each point.
    primal_objective, dual_objective : float
        The primal's value at (w, b) and the dual's value at α.
    kkt_residuals : tuple of float
        Named `stationarity`, `primal_feasibility`, `dual_feasibility` and
        `complementary_slackness`. Each is free of units, and zero at an exact optimum.
    certified : bool
        Whether the gap, the residuals and the rounding error of f are all proven small.

    Examples
    --------
    >>> from svmviz import solve
    >>> solution = solve([[0, 0], [2, 0], [3, 1]], ["no", "yes", "yes"])
    >>> solution.w, solution.b, solution.alpha
    (array([1., 0.]), -1.0, array([0.5, 0.5, 0. ]))
    >>> solution.predict([[0.5, 7]]).tolist()
    ['no']
    """

    X: Array
    y: Array
    classes: NDArray[Any]
    C: float
    kernel: Kernel
    alpha: Array
    _function: Function
    _b_leeway: float
    support: Indices = field(init=False)
    b_interval: tuple[float, float] = field(init=False)
    margin: float = field(init=False)
    slacks: Array = field(init=False)
    primal_objective: float = field(init=False)
    dual_objective: float = field(init=False)
    kkt_residuals: KKTResiduals = field(init=False)
    certified: bool = field(init=False)

    def __post_init__(self) -> None:
        with np.errstate(all="ignore"):
            f = self.decision_function(self.X)
            proof = certify(self.X, self.y, self.C, self.alpha, self._function, f)
        derived = {
            "support": np.flatnonzero(self.alpha > 0),
            "b_interval": (self.b - self._b_leeway, self.b + self._b_leeway),
            "margin": 1 / proof.w_norm if proof.w_norm else math.inf,
            "slacks": proof.slacks,
            "primal_objective": proof.primal,
            "dual_objective": proof.dual,
            "kkt_residuals": proof.residuals,
            "certified": proof.holds,
        }
        self.__setstate__(vars(self) | derived)

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Pickling and copying come through here too, as they make arrays writeable again.
        for name, value in state.items():
            if isinstance(value, np.ndarray):
                value.flags.writeable = False
            object.__setattr__(self, name, value)

    @property
    def w(self) -> Array:
        """The weights in f(x) = w·x + b. Only the linear kernel has them."""
        if type(self.kernel) is not Linear:
            raise AttributeError(
                "With a nonlinear kernel, w lives in feature space and not among the points, so "
                "there is no w or hyperplane to show. Use decision_function, alpha or margin."
            )
        w = self._function.gain * self._function.weights + 0.0  # Adding zero turns −0 into 0.
        w.flags.writeable = False
        return w

    @property
    def b(self) -> float:
        """The constant in f(x) = w·φ(x) + b: the midpoint of `b_interval`."""
        return self._function.b + 0.0

    @property
    def margin_width(self) -> float:
        """2/‖w‖, the distance between the two supporting hyperplanes."""
        return 2 * self.margin

    @property
    def duality_gap(self) -> float:
        """The primal objective less the dual. Rounding can leave it a little below zero."""
        return self.primal_objective - self.dual_objective

    @property
    def hyperplane(self) -> Hyperplane | None:
        """The boundary f = 0 as a unit `normal` and an `offset`, or None if w = 0. Linear only."""
        return self._level(0) if self.w.any() else None

    @property
    def supporting_hyperplanes(self) -> tuple[Hyperplane, Hyperplane] | None:
        """The hyperplanes f = −1 and f = +1, or None if w = 0. Linear only."""
        return (self._level(-1), self._level(1)) if self.w.any() else None

    def decision_function(self, X: ArrayLike) -> Array:
        """Return f(x) for each point.

        Parameters
        ----------
        X : array_like of shape (k, n)
            Points with the same features as the training points.

        Returns
        -------
        ndarray of shape (k,)
            Positive on the side of ``classes[1]``, and ±1 on the supporting hyperplanes.
        """
        points = as_points(X)
        if points.shape[1] != self.X.shape[1]:
            raise ValueError(
                f"X has {points.shape[1]} features, but the SVM was solved on "
                f"{self.X.shape[1]}. Give the same columns, in the same order."
            )
        with np.errstate(all="ignore"):
            f = self._function(points)
        if np.isnan(f).any():
            raise ValueError("f(x) overflows at some of these points. Give smaller coordinates.")
        return f

    def predict(self, X: ArrayLike) -> NDArray[Any]:
        """Return the class of each point, in the caller's labels.

        Parameters
        ----------
        X : array_like of shape (k, n)
            Points with the same features as the training points.

        Returns
        -------
        ndarray of shape (k,)
            ``classes[1]`` where f(x) > 0, and ``classes[0]`` elsewhere.
        """
        return self.classes[(self.decision_function(X) > 0).astype(int)]

    def __repr__(self) -> str:
        return "\n".join(["Solution", *(f"  {name:<17}{text}" for name, text in self._summary())])

    def _repr_html_(self) -> str:
        rows = (
            f'<tr><th>{name}</th><td style="text-align: left">{escape(text)}</td></tr>'
            for name, text in self._summary()
        )
        # The classes stop MathJax from reading a label such as "$5 to $10" as mathematics.
        return f'<table class="tex2jax_ignore mathjax_ignore">{"".join(rows)}</table>'

    def _level(self, f: float) -> Hyperplane:
        return Hyperplane(self.w * self.margin, (f - self.b) * self.margin)

    def _summary(self) -> list[tuple[str, str]]:
        negative, positive = self.classes.tolist()
        low, high = self.b_interval
        rows = [
            ("kernel", getattr(self.kernel, "__name__", None) or repr(self.kernel)),
            ("C", "∞ (hard margin)" if math.isinf(self.C) else f"{self.C:g}"),
            ("classes", f"{negative!r} is −1, {positive!r} is +1"),
        ]
        if type(self.kernel) is Linear:
            shown = [f"{weight:.6g}" for weight in self.w[:6]] + ["…"] * (len(self.w) > 6)
            rows.append(("w", f"({', '.join(shown)})"))
        return [
            *rows,
            ("b", f"{self.b:.6g}" + f" (or any from {low:.6g} to {high:.6g})" * (low < high)),
            ("margin", f"{self.margin:.6g}" if self.margin < math.inf else "∞ (w = 0)"),
            ("support vectors", f"{len(self.support)} of {len(self.y)}"),
            ("primal, dual", f"{self.primal_objective:.6g}, {self.dual_objective:.6g}"),
            ("gap", f"{self.duality_gap:.2g}"),
            ("certified", "yes" if self.certified else "no: do not rely on these numbers"),
        ]
