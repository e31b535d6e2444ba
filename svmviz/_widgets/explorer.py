"""The explorer: a plane of points with every control."""

import math
from collections.abc import Collection
from os import PathLike
from pathlib import Path

import ipywidgets as widgets
from numpy.typing import ArrayLike

from svmviz._kernels import Kernel, Linear
from svmviz._points import Points
from svmviz._saving.atomic import write_atomically
from svmviz._scene.document import Document
from svmviz._scene.outcome import Outcome
from svmviz._scene.plane import explorer_scene
from svmviz._scene.shapes import Scene
from svmviz._widgets.column_menus import Choice, ColumnMenus
from svmviz._widgets.file_buttons import FileButtons
from svmviz._widgets.points_view import PointsView
from svmviz._widgets.standalone import standalone_page
from svmviz._widgets.view import row, switch

_CONTROLS = ("data", "C", "kernel", "files")
_EXPORTS = (".csv", ".svg", ".pdf", ".png", ".html")


class Explorer(PointsView):
    """A plane on which to click and drag points, and watch the SVM follow.

    Parameters
    ----------
    X : array_like of shape (m, 2), or Points, optional
        At most 2,000 points. By default the plane is empty.
    y : array_like of shape (m,), optional
        At most two different labels. Leave it out with a `Points`.
    C : float
        The penalty, or ``math.inf`` for the hard margin.
    kernel : callable
        A built-in kernel, or any function ``(A, B) -> Gram matrix``. One that is not valid on the
        points is repaired, and the plane says so.
    controls : collection of str
        The controls to show beside the editing tools: "data" for the presets, "C" for the slider
        and the hard-margin switch, "kernel", and "files" to open, standardise, save and export.
    large_type : bool
        Start with large type, for a projector.

    Examples
    --------
    >>> explorer = Explorer([[0, 0], [2, 0]], [-1, 1], C=10)
    >>> explorer.X = [[0, 0], [4, 0]]
    >>> round(explorer.solution.margin, 6)
    2.0
    """

    _hint = "Click to add a point, right-click for the other class, and drag to move."
    _takes_kernels = True

    def __init__(
        self,
        X: ArrayLike | Points | None = None,
        y: ArrayLike | None = None,
        *,
        C: float = 1.0,
        kernel: Kernel = Linear(),
        controls: Collection[str] = _CONTROLS,
        large_type: bool = False,
    ) -> None:
        shown = {controls} if isinstance(controls, str) else set(controls)
        if unknown := shown - set(_CONTROLS):
            raise ValueError(f"There are no controls called {unknown}. Choose from {_CONTROLS}.")
        super().__init__(X, y, C=C, kernel=kernel, large_type=large_type)
        self._standardise = switch("standardise", self._control(self._read_standardise))
        self._columns: ColumnMenus = ColumnMenus(
            self._control(lambda: self._show_columns(self._columns.read()))
        )
        self._files = FileButtons(self._control, self._open_content, self._content)
        self._has_files = "files" in shown

        def chosen(group: str, *members: widgets.Widget) -> list[widgets.Widget]:
            return list(members) if group in shown else []

        data, files = chosen("data", self._preset_menu), chosen("files", self._files)
        penalty = chosen("C", *self._penalty.controls)
        kernels = chosen("kernel", *self._kernel_control.controls)
        self._open(
            above=[row(*data, self._standardise, *files), self._columns.row],
            below=[row(*penalty, *kernels)],
        )

    @property
    def standardise(self) -> bool:
        """Whether features are solved and shown at mean 0 and deviation 1. Can be assigned.

        `X` stays in its own units, and ``solution.X`` is standardised. The mean and the deviation
        are taken when this is switched on or data is loaded, and edits leave them alone.
        """
        return self._document.scaling is not None

    @standardise.setter
    def standardise(self, standardise: bool) -> None:
        with self._changing():
            if bool(standardise) != self.standardise:
                document = self._document
                points, source = document.points, document.source
                self._record(document.showing(points, standardise=bool(standardise), source=source))

    def load(self, path: str | PathLike[str]) -> None:
        """Open a saved scene (.json), or any data file that `load_points` reads. Can be undone.

        A data file opens on its first two features and first two classes, with menus for others.

        Parameters
        ----------
        path : str or path
        """
        from svmviz._reading import MAX_FILE_BYTES

        with Path(path).expanduser().open("rb") as file:
            self._open_content(file.read(MAX_FILE_BYTES + 1), Path(path).name)

    def save(self, path: str | PathLike[str]) -> None:
        """Save the points, names, C, kernel and view as a scene, which `load` restores exactly.

        Parameters
        ----------
        path : str or path
            By convention it ends in .json.
        """
        write_atomically(Path(path), self._content(".json"))

    def export(self, path: str | PathLike[str]) -> None:
        """Write the points, the figure or a web page, by the suffix of `path`.

        Parameters
        ----------
        path : str or path
            .csv holds the points with α, ξ and role. .svg, .pdf and .png hold the figure. .html is
            one page whose C slider and hovering work offline, with no Python.
        """
        if (suffix := Path(path).suffix.lower()) not in _EXPORTS:
            raise ValueError(
                f"Cannot export {Path(path).name}: end the name with one of {', '.join(_EXPORTS)}. "
                "For a scene to reopen, use save."
            )
        write_atomically(Path(path), self._content(suffix))

    def _draw(self, document: Document, outcome: Outcome) -> Scene:
        return explorer_scene(document, outcome, rough=self._dragging)

    def _sync_controls(self) -> None:
        super()._sync_controls()
        self._standardise.value = self.standardise
        # Points in lopsided units need this switch, whatever else is hidden.
        needed = self._has_files or self.standardise or not self._document.viewport.has_equal_scales
        self._standardise.layout.display = None if needed else "none"
        source = self._document.source
        self._columns.show(source if isinstance(source, Choice) else None)

    def _read_standardise(self) -> None:
        self.standardise = self._standardise.value

    def _show_columns(self, choice: Choice) -> None:
        points, warning = choice.points()
        self._show(points, source=choice)
        self._notice = warning

    def _open_content(self, content: bytes, name: str) -> None:
        from svmviz._reading import read_table
        from svmviz._saving.scene_file import is_scene, read_scene

        with self._changing():
            if is_scene(content, name):
                self._record(read_scene(content, name))
            else:
                self._show_columns(Choice.first(read_table(content, name)))

    def _content(self, suffix: str) -> bytes:
        from svmviz._plotting.figure import picture
        from svmviz._saving.points_csv import points_csv
        from svmviz._saving.scene_file import scene_json

        with self._lock:
            self._dragging = False
            match suffix:
                case ".json":
                    return scene_json(self._document)
                case ".csv":
                    return points_csv(self._document, self.solution)
                case ".html":
                    stops = [
                        (label, self._scene_at(C)) for label, C in self._penalty.slider.options
                    ]
                    start, is_hard = self._penalty.slider.index, math.isinf(self.C)
                    return standalone_page(stops, self._scene_at(math.inf), start, is_hard=is_hard)
                case _:
                    return picture(self._scene(), suffix[1:], dpi=200, readouts=False)
