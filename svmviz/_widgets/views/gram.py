"""The kernel as a table."""

from numpy.typing import ArrayLike

from svmviz._kernels import RBF, Kernel
from svmviz._points import Points
from svmviz._scene.document import Document
from svmviz._scene.outcome import Outcome
from svmviz._scene.shapes import Scene
from svmviz._scene.views.gram import gram_scene, held_out_points
from svmviz._widgets.points_view import PRESETS, PointsView
from svmviz._widgets.view import row


class KernelTable(PointsView):
    """The Gram matrix and its eigenvalues beside the boundary, with an error rate on new points.

    Parameters
    ----------
    X, y, C, kernel, large_type
        As for `Explorer`, with at most 500 points. By default, two moons.
    held_out : pair (X, y), optional
        Points that the solver never sees, labelled like `y`. Each preset brings its own.
    """

    _hint = "Raise γ until there are no training errors. What happens to the held-out errors?"
    _presets = {name: PRESETS[name] for name in ("overlapping", "ring", "XOR", "moons")}
    _example = "moons"
    _takes_kernels = True
    _most_points = 500

    def __init__(
        self,
        X: ArrayLike | Points | None = None,
        y: ArrayLike | None = None,
        *,
        C: float = 1.0,
        kernel: Kernel = RBF(0.5),
        held_out: tuple[ArrayLike, ArrayLike] | Points | None = None,
        large_type: bool = False,
    ) -> None:
        super().__init__(X, y, C=C, kernel=kernel, large_type=large_type)
        self._held_out: dict[object, Points] = {
            name: preset(m=100, seed=1) for name, preset in self._presets.items()
        }
        if held_out is not None:
            document = self._document
            own = held_out_points(held_out, document.points.class_names)
            self._held_out |= {document.source: own, "": own}
        self._open(
            above=[row(self._preset_menu)],
            below=[row(*self._penalty.controls, *self._kernel_control.controls)],
        )

    def _draw(self, document: Document, outcome: Outcome) -> Scene:
        held_out = self._held_out.get(document.source, Document().points)
        return gram_scene(document, outcome, held_out, rough=self._dragging)
