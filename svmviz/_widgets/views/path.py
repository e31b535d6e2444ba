"""The path in C."""

import math
import time
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from svmviz._kernels import Linear
from svmviz._points import Array, Points
from svmviz._scene.document import Document
from svmviz._scene.outcome import Outcome
from svmviz._scene.shapes import Scene
from svmviz._scene.views.path import Curves, path_scene
from svmviz._widgets.penalty_control import STOPS_PER_DECADE, C_at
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

    _hint = "Slide C, or drag the cursor in a chart. Where does the outlier start to count?"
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
        self._path: dict[int, Outcome] = {}  # by stop of the slider
        self._path_points = self._document.points
        self._curves: Curves | None = None
        self._open(below=[row(*self._penalty.controls, self._preset_menu)])

    def _picture_scene(self) -> Scene:
        self._extend_path(math.inf)
        return self._scene()

    def _unsolved(self) -> list[int]:
        """The stops that the curves still lack, nearest first."""
        if self._path_points is not self._document.points:
            self._path, self._path_points, self._curves = {}, self._document.points, None
        here = STOPS_PER_DECADE * math.log10(self._penalty.slider.value)
        return sorted(set(self._penalty.stops) - set(self._path), key=lambda stop: abs(stop - here))

    def _extend_path(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        for stop in self._unsolved():
            neighbour = self._path.get(stop - 1) or self._path.get(stop + 1) or Outcome()
            document = replace(self._document, C=C_at(stop))
            self._path[stop] = self._solve(document, start=neighbour.solution, rough=True)
            self._curves = None
            if time.perf_counter() > deadline:
                break

    def _status(self) -> dict[str, Any]:
        # The whole path would hold up the next click, so the page asks for it piece by piece.
        return super()._status() | {"unfinished": bool(self._unsolved())}

    def _work_while_idle(self, request: dict[str, Any]) -> list[dict[str, Any]]:
        if not self._unsolved():
            return super()._work_while_idle(request)
        with self._changing():
            self._extend_path(_SECONDS_A_PIECE)
        return []

    def _draw(self, document: Document, outcome: Outcome) -> Scene:
        self._unsolved()
        if self._curves is None:
            outcomes = [self._path[stop] for stop in sorted(self._path)]
            self._curves = Curves(outcomes, (self._penalty.slider.min, self._penalty.slider.max))
        return path_scene(document, outcome, self._curves)

    def _drag(self, handle: str, position: Array) -> None:
        stops = self._penalty.stops
        self.C = C_at(int(np.clip(round(position[0] * STOPS_PER_DECADE), stops[0], stops[-1])))
