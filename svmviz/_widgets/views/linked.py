"""The two views that only add a picture beside the plane: KKT, and hulls and forces."""

import math

from numpy.typing import ArrayLike

from svmviz._kernels import Linear
from svmviz._points import Points
from svmviz._scene.document import Document
from svmviz._scene.outcome import Outcome
from svmviz._scene.shapes import Scene
from svmviz._scene.views.hulls import hulls_scene
from svmviz._scene.views.kkt import kkt_scene
from svmviz._widgets.points_view import PointsView
from svmviz._widgets.view import row


class KKT(PointsView):
    """Each point on the staircase of α against y·f(x), with the residual of each KKT condition.

    Parameters
    ----------
    X, y, C, large_type
        As for `Explorer`. By default, two overlapping clusters.
    """

    _hint = "Drag a point across its margin, and watch its twin climb the staircase."
    _example = "overlapping"

    def __init__(
        self,
        X: ArrayLike | Points | None = None,
        y: ArrayLike | None = None,
        *,
        C: float = 1.0,
        large_type: bool = False,
    ) -> None:
        super().__init__(X, y, C=C, kernel=Linear(), large_type=large_type)
        self._open(above=[row(self._preset_menu)], below=[row(*self._penalty.controls)])

    def _draw(self, document: Document, outcome: Outcome) -> Scene:
        return kkt_scene(document, outcome)


class Hulls(PointsView):
    """The convex or reduced hulls, their nearest points, and the multipliers as forces.

    Parameters
    ----------
    X, y, C, large_type
        As for `Explorer`. By default, two separable clusters.
    """

    _hint = (
        "Drag a point into the other hull. With a soft margin, lower C and watch the hulls shrink."
    )
    _example = "separable"

    def __init__(
        self,
        X: ArrayLike | Points | None = None,
        y: ArrayLike | None = None,
        *,
        C: float = math.inf,
        large_type: bool = False,
    ) -> None:
        super().__init__(X, y, C=C, kernel=Linear(), large_type=large_type)
        self._open(above=[row(self._preset_menu)], below=[row(*self._penalty.controls)])

    def _draw(self, document: Document, outcome: Outcome) -> Scene:
        return hulls_scene(document, outcome)
