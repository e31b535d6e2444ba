"""Beat the solver."""

import math
from dataclasses import replace

from numpy.typing import ArrayLike

from svmviz._kernels import Linear
from svmviz._points import Points
from svmviz._scene.document import Document
from svmviz._scene.hand_line import HandLine
from svmviz._scene.outcome import Outcome
from svmviz._scene.shapes import Scene
from svmviz._scene.views.by_hand import by_hand_scene
from svmviz._validation import Array
from svmviz._widgets.points_view import PointsView
from svmviz._widgets.stop_slider import LogSlider
from svmviz._widgets.view import button, row, switch


class BeatTheSolver(PointsView):
    """Place a line by hand, rescale its (w, b), and compare its margin with the best.

    Parameters
    ----------
    X, y, large_type
        As for `Explorer`. By default, two separable clusters.
    """

    _hint = "Drag ■ to move the line and ◆ to turn it. How wide can you make the margin?"
    _example = "separable"
    _takes_C = False

    def __init__(
        self,
        X: ArrayLike | Points | None = None,
        y: ArrayLike | None = None,
        *,
        large_type: bool = False,
    ) -> None:
        super().__init__(X, y, C=math.inf, kernel=Linear(), large_type=large_type)
        self._line = HandLine.first_guess(self._document.viewport)
        self._scale = LogSlider("rescale (w, b): ‖w‖", 0.1, 10)
        self._scale.add_class("svmviz-wide").observe(self._control(self._rescale), "value")
        canonical = button(
            "canonical form",
            "Rescale until the smallest y·f(x) is 1",
            self._control(self._make_canonical),
        )
        self._reveal = switch("reveal the optimum", self._control(lambda: None))
        self._open(below=[row(self._scale, canonical, self._reveal)])

    def _draw(self, document: Document, outcome: Outcome) -> Scene:
        return by_hand_scene(document, outcome, self._line, reveal=self._reveal.value)

    def _show(self, points: Points, *, source: object = "") -> None:
        super()._show(points, source=source)
        self._line = HandLine.first_guess(self._document.viewport)

    def _drag(self, handle: str, position: Array) -> None:
        self._line = self._line.dragged(handle, position)

    def _sync_controls(self) -> None:
        super()._sync_controls()
        self._line = self._line.kept_in(self._document.viewport)
        if not math.isclose(self._scale.value * self._line.reach, 1):
            self._scale.show(1 / self._line.reach)

    def _rescale(self) -> None:
        self._line = replace(self._line, reach=1 / self._scale.value)

    def _make_canonical(self) -> None:
        margin = self._line.margin(self._document.X, self._document.y)
        if not 0 < margin < math.inf:
            raise ValueError("Only a line that separates the classes has a canonical form.")
        self._line = replace(self._line, reach=margin)
