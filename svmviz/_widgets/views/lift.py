"""The lift view."""

import math

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from svmviz._kernels import Linear
from svmviz._points import Points
from svmviz._scene.document import Document
from svmviz._scene.outcome import Outcome
from svmviz._scene.shapes import Scene
from svmviz._scene.views.lift import LIFTS, Height, lift_scene, lifted, stage
from svmviz._validation import Array
from svmviz._widgets.points_view import PointsView
from svmviz._widgets.view import row

_OWN = "your own"


class Lift(PointsView):
    """The plane beside its lift into three dimensions, where the boundary is flat.

    Its `solution` is that of the lifted points (x₁, x₂, z).

    Parameters
    ----------
    X, y, C, large_type
        As for `Explorer`. By default, a ring round a cluster.
    lift : {"x₁² + x₂²", "x₁x₂"} or callable
        The height z. A function takes two arrays, x₁ and x₂, and returns one.

    Examples
    --------
    >>> view = Lift(lift=lambda x1, x2: abs(x1) + abs(x2))
    >>> view.solution.w.shape
    (3,)
    """

    _hint = "Lower and raise the points, and turn the 3D view. Then drag a point on the left."
    _example = "ring"

    def __init__(
        self,
        X: ArrayLike | Points | None = None,
        y: ArrayLike | None = None,
        *,
        C: float = math.inf,
        lift: str | Height = "x₁² + x₂²",
        large_type: bool = False,
    ) -> None:
        self._lifts = LIFTS | ({_OWN: lift} if callable(lift) else {})
        name = _OWN if callable(lift) else lift
        if name not in self._lifts:
            raise ValueError(f"lift must be one of {list(LIFTS)} or a function, not {lift!r}.")
        super().__init__(X, y, C=C, kernel=Linear(), large_type=large_type)
        try:
            lifted(self._document.viewport.corners, self._lifts[name])
        except (TypeError, ValueError) as error:
            raise ValueError(
                "A lift takes two whole arrays, as lambda x1, x2: np.maximum(x1, x2) does. "
                f"This one failed: {error}"
            ) from error
        self._floor = stage(self._document)
        self._menu = widgets.Dropdown(options=list(self._lifts), value=name, description="lift z =")
        self._menu.observe(self._control(self._forget_solution), "value")
        rise = widgets.FloatSlider(1, max=1, step=0.01, description="raise", readout_format=".0%")
        rise.add_class("svmviz-rise-slider")
        self._link = widgets.jsdlink((rise, "value"), (self._board, "rise"))
        self._open(
            above=[row(self._preset_menu, self._menu, rise)], below=[row(*self._penalty.controls)]
        )

    def _features(self, document: Document) -> Array:
        features = lifted(document.X, self._lifts[self._menu.value])
        if len(undefined := np.flatnonzero(np.isnan(features[:, 2]))):
            raise ValueError(f"The lift has no value at point {undefined[0]}. Move or delete it.")
        return features

    def _draw(self, document: Document, outcome: Outcome) -> Scene:
        if not self._dragging:
            self._floor = stage(document)
        name = self._menu.value
        label = "z" if name == _OWN else name
        return lift_scene(
            document, outcome, self._lifts[name], label, self._floor, rough=self._dragging
        )
