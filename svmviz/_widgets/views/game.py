"""The duality game."""

import math
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from svmviz._kernels import Linear
from svmviz._points import Points
from svmviz._scene.document import Document
from svmviz._scene.hand_line import HandLine
from svmviz._scene.outcome import Outcome
from svmviz._scene.shapes import Scene
from svmviz._scene.views import game_rules as rules
from svmviz._scene.views.game import example, game_scene, tallest_bar
from svmviz._validation import Array
from svmviz._widgets.points_view import PointsView
from svmviz._widgets.view import button, row


class DualityGame(PointsView):
    """Lower the primal with a line, raise the dual with multipliers, and close the gap.

    Parameters
    ----------
    X, y, C, large_type
        As for `Explorer`, with at most 200 points. By default, eight separable points.
    """

    _hint = "Lower P: move ■, turn ◆ and widen ●. Raise D: drag the multipliers. Can they cross?"
    _presets = {"eight points": example}
    _example = "eight points"
    _most_points = 200

    def __init__(
        self,
        X: ArrayLike | Points | None = None,
        y: ArrayLike | None = None,
        *,
        C: float = math.inf,
        large_type: bool = False,
    ) -> None:
        super().__init__(X, y, C=C, kernel=Linear(), large_type=large_type)
        self._line: HandLine
        self._alpha: Array
        self._labels: Array
        self._restart()
        buttons = [
            button("hint", "Make the best step in two multipliers", self._control(self._step)),
            button(
                "copy α's line",
                "Move your line to the one that α implies",
                self._control(self._copy),
            ),
            button(
                "start again", "Put the line and the multipliers back", self._control(self._restart)
            ),
        ]
        self._open(below=[row(*self._penalty.controls, *buttons)])

    def _multipliers(self, document: Document) -> Array:
        return rules.shrunk_to(self._alpha, document.C)

    def _keep(self, alpha: Array) -> None:
        self._alpha, self._labels = alpha, self._document.y

    def _draw(self, document: Document, outcome: Outcome) -> Scene:
        return game_scene(document, outcome, self._line, self._multipliers(document))

    def _sync_controls(self) -> None:
        super()._sync_controls()
        self._line = self._line.kept_in(self._document.viewport)
        self._follow_labels()

    def _follow_labels(self) -> None:
        """Keep α if the points that carry it are still there, with the same labels."""
        y, used = self._document.y, len(np.trim_zeros(self._alpha, "b"))
        alpha = np.zeros(len(y))
        if np.array_equal(y[:used], self._labels[:used]):
            alpha[:used] = self._alpha[:used]
        else:
            self._notice = "That would break Σαy = 0, so your multipliers start again from 0."
        self._keep(alpha)

    def _show(self, points: Points, *, source: object = "") -> None:
        super()._show(points, source=source)
        self._restart()

    def _drag(self, handle: str, position: Array) -> None:
        document = self._document
        if handle.startswith("alpha"):
            self._follow_labels()
            alpha = self._multipliers(document)
            value = min(position[1], tallest_bar(document, self._outcome(rough=True), alpha))
            index = int(handle.split()[1])
            self._keep(rules.with_multiplier(alpha, document.y, document.C, index, value))
        elif handle == "margin":
            self._line = rules.widened(self._line, position, document)
        else:
            self._line = self._line.dragged(handle, position)

    def _step(self) -> None:
        document = self._document
        self._keep(rules.best_step(document.X, document.y, document.C, self._multipliers(document)))

    def _copy(self) -> None:
        document = self._document
        X, y, C, centre = document.X, document.y, document.C, document.viewport.centre
        line = rules.implied_line(X, y, C, self._multipliers(document), near=centre)
        if line is None:
            raise ValueError("These multipliers give w = 0, so they imply no line. Raise one.")
        if math.isinf(C) and line.margin(X, y) > 0:
            line = replace(line, reach=line.margin(X, y))
        self._line = line

    def _restart(self) -> None:
        self._line = HandLine.first_guess(self._document.viewport)
        self._keep(np.zeros(len(self._document.y)))
