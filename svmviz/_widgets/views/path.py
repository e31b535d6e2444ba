"""The path in C."""

import math
import time
from dataclasses import replace
from typing import Any

from numpy.typing import ArrayLike

from svmviz._kernels import Linear
from svmviz._points import Points
from svmviz._scene.document import Document
from svmviz._scene.outcome import Outcome
from svmviz._scene.shapes import Scene
from svmviz._scene.views.path import Curves, path_scene
from svmviz._validation import Array
from svmviz._widgets.points_view import PointsView
from svmviz._widgets.view import row

_SECONDS_A_PIECE = 0.06


class CPath(PointsView):
    """The margin, Σξ, errors, support vectors and each α against C, tied to the slider.

    Parameters
    ----------
    X, y, C, large_type
        As for `Explorer`, with at most 500 points. By default, two clusters and one outlier.
    """

    _hint = "Slide C, or drag the cursor in a chart. When does each α leave the diagonal α = C?"
    _example = "one outlier"
    _most_points = 500

    def __init__(
        self,
        X: ArrayLike | Points | None = None,
        y: ArrayLike | None = None,
        *,
        C: float = 1.0,
        large_type: bool = False,
    ) -> None:
        super().__init__(X, y, C=C, kernel=Linear(), large_type=large_type)
        self._path: dict[float, Outcome] = {}  # by C
        self._path_points = self._document.points
        self._curves: Curves | None = None
        self._open(above=[row(self._preset_menu)], below=[row(*self._penalty.controls)])

    def _finish(self) -> None:
        self._extend_path(math.inf)

    def _sync_controls(self) -> None:
        super()._sync_controls()
        if self._path_points is not self._document.points:
            self._path, self._path_points, self._curves = {}, self._document.points, None

    def _unsolved(self) -> list[float]:
        """The slider's stops that the curves still lack, nearest first."""
        slider = self._penalty.slider
        missing = set(slider.stops) - set(self._path)
        return sorted(missing, key=lambda C: abs(math.log(C) - math.log(slider.value)))

    def _extend_path(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        with self._changing():
            for C in self._unsolved():
                nearest = min(self._path, key=lambda other: abs(other - C), default=C)
                start = self._path.get(nearest, Outcome()).solution
                self._path[C] = self._solve(replace(self._document, C=C), start=start, rough=True)
                self._curves = None
                if time.perf_counter() > deadline:
                    break

    def _status(self) -> dict[str, Any]:
        # The whole path would hold up the next click, so the page asks for it piece by piece.
        return super()._status() | {"unfinished": bool(self._unsolved())}

    def _work_while_idle(self, request: dict[str, Any]) -> list[tuple[int, str]]:
        if not self._unsolved():
            return super()._work_while_idle(request)
        self._extend_path(_SECONDS_A_PIECE)
        return []

    def _draw(self, document: Document, outcome: Outcome) -> Scene:
        if self._curves is None:
            stops = self._penalty.slider.stops
            outcomes = [self._path[C] for C in stops if C in self._path]
            self._curves = Curves(outcomes, (math.log10(stops[0]), math.log10(stops[-1])))
        return path_scene(document, outcome, self._curves)

    def _drag(self, handle: str, position: Array) -> None:
        self.C = min(self._penalty.slider.stops, key=lambda C: abs(math.log10(C) - position[0]))
