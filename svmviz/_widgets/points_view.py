"""A view of editable points, solved as they change. The explorer and most views are one."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

import ipywidgets as widgets
import numpy as np
from numpy.typing import ArrayLike

from svmviz import datasets
from svmviz._kernels import Kernel, checked_kernel
from svmviz._points import Points
from svmviz._scene.document import MOST_POINTS, Document, check_count, plane_points, signs_by_name
from svmviz._scene.outcome import Outcome, attempt
from svmviz._scene.plane import explorer_scene
from svmviz._scene.shapes import Scene
from svmviz._scene.viewport import Viewport
from svmviz._solution import Solution
from svmviz._validation import Array, checked_C
from svmviz._widgets.edits import edited
from svmviz._widgets.encoding import as_json, encode
from svmviz._widgets.history import History
from svmviz._widgets.kernel_control import KernelControl
from svmviz._widgets.penalty_control import PenaltyControl
from svmviz._widgets.view import Edit, View, explained

PRESETS: dict[str, Callable[..., Points]] = {
    "separable": datasets.separable,
    "overlapping": datasets.overlapping,
    "one outlier": datasets.outlier,
    "ring": datasets.ring,
    "XOR": datasets.xor,
    "moons": datasets.moons,
    "iris": datasets.iris,
}
_OWN_POINTS = "your points"
IDLE_SECONDS = 0.015  # how long one piece of idle work keeps starting new solves


class PointsView(View):
    """A subclass supplies `_draw`, and `_drag` if its scenes have handles."""

    _most_points = MOST_POINTS
    _presets = PRESETS
    _example = ""  # the preset that it opens on
    _takes_kernels = False
    _takes_C = True

    def __init__(self, X: Any, y: Any, *, C: float, kernel: Kernel, large_type: bool) -> None:
        document = Document(C=checked_C(C), kernel=checked_kernel(kernel))
        given = X is not None or y is not None
        source = "" if given else self._example
        if given or source:
            points = plane_points(X, y) if given else self._presets[source]()
            check_count(len(points.y), self._most_points)
            document = document.showing(points, standardise=False, source=source)
        super().__init__(large_type=large_type)
        self._history = History(document)
        self._unedited = document.points if source else None
        self._solved: tuple[Document, bool, Outcome] | None = None
        self._prepared: Solution | None = None

        self._preset_menu = widgets.Dropdown(
            options=[_OWN_POINTS, *self._presets], description="data"
        )
        self._preset_menu.observe(self._control(self._load_preset), "value")
        self._penalty = PenaltyControl(
            on_slide=self._control(self._read_C, only_C=True), on_switch=self._control(self._read_C)
        )

    @property
    def X(self) -> Array:
        """A copy of the points, one a row. Assign as many new ones to move them."""
        return self._document.points.X.copy()

    @X.setter
    def X(self, X: ArrayLike) -> None:
        with self._changing():
            points = plane_points(replace(self._document.points, X=X), None)  # type: ignore[arg-type]
            document = replace(self._document, points=points)
            if not document.viewport.contains(document.X).all():
                document = replace(document, viewport=Viewport.around(document.X))
            self._record(document)

    @property
    def y(self) -> Array:
        """A copy of the labels, as −1 and +1. Assign as many new ones to relabel the points."""
        return self._document.y.copy()

    @y.setter
    def y(self, y: ArrayLike) -> None:
        with self._changing():
            old, new = self._document.points, plane_points(self.X, y)
            known = new.y if np.isin(y, (-1, 1)).all() else signs_by_name(y, old.class_names)
            signs, names = (new.y, new.class_names) if known is None else (known, old.class_names)
            self._record(replace(self._document, points=replace(old, y=signs, class_names=names)))

    @property
    def C(self) -> float:
        """The penalty, or ``math.inf`` for the hard margin. Can be assigned."""
        return self._document.C

    @C.setter
    def C(self, C: float) -> None:
        if not self._takes_C:
            raise ValueError(f"{type(self).__name__} is about the hard margin, so its C is fixed.")
        with self._changing():
            self._history.adjust(C=checked_C(C))

    @property
    def kernel(self) -> Kernel:
        """The kernel. Can be assigned, where the view has a use for one."""
        return self._document.kernel

    @kernel.setter
    def kernel(self, kernel: Kernel) -> None:
        if not self._takes_kernels:
            raise ValueError(
                f"{type(self).__name__} is about flat boundaries, so it has no kernel."
            )
        with self._changing():
            self._history.adjust(kernel=checked_kernel(kernel))

    @property
    def solution(self) -> Solution | None:
        """The solution on show, or None when there is none, as with a single class."""
        with self._lock:
            return self._outcome(rough=False).solution

    def set_points(self, X: ArrayLike | Points, y: ArrayLike | None = None) -> None:
        """Replace the points, and fit the view to them. This can be undone.

        Parameters
        ----------
        X : array_like of shape (m, 2), or Points
            A `Points` or a DataFrame brings its names to the axes.
        y : array_like of shape (m,), optional
            At most two different labels. Leave it out with a `Points`.
        """
        with self._changing():
            self._show(plane_points(X, y))

    def undo(self) -> None:
        """Take back the last change to the points."""
        with self._changing():
            self._history.undo()

    def redo(self) -> None:
        """Make the last undone change again."""
        with self._changing():
            self._history.redo()

    def _draw(self, document: Document, outcome: Outcome) -> Scene:
        raise NotImplementedError

    def _drag(self, handle: str, position: Array) -> None:
        raise NotImplementedError

    def _features(self, document: Document) -> Array:
        """What the solver is given."""
        return document.X

    @property
    def _document(self) -> Document:
        return self._history.document

    def _record(self, document: Document, *, gesture: str | None = None) -> None:
        check_count(len(document.y), self._most_points)
        self._history.record(document, gesture=gesture)

    def _show(self, points: Points, *, source: object = "") -> None:
        standardise = self._document.scaling is not None
        self._record(self._document.showing(points, standardise=standardise, source=source))

    def _forget_solution(self) -> None:
        self._solved = None

    def _solve(self, document: Document, *, start: Solution | None, rough: bool) -> Outcome:
        try:
            X = self._features(document)
            return attempt(X, document.y, document.C, document.kernel, start=start, rough=rough)
        except Exception as error:  # a student's own kernel or lift can raise anything
            return Outcome(message=f"Cannot solve this. {explained(error)}")

    def _outcome(self, *, rough: bool) -> Outcome:
        document, start = self._document, None
        if self._solved:
            solved, was_rough, outcome = self._solved
            if document.poses_same_problem(solved) and (rough or not was_rough):
                return outcome
            start = outcome.solution
        self._solved = document, rough, self._solve(document, start=start, rough=rough)
        return self._solved[2]

    def _scene(self) -> Scene:
        return self._draw(self._document, self._outcome(rough=self._dragging))

    def _bare_scene(self, message: str) -> Scene:
        return explorer_scene(self._document, Outcome(message=f"Cannot draw this. {message}"))

    def _scene_at(self, C: float) -> Scene:
        document = replace(self._document, C=C)
        outcome = self._solve(document, start=self._prepared, rough=False)
        self._prepared = outcome.solution
        return self._draw(document, outcome)

    def _work_while_idle(self, request: dict[str, Any]) -> list[tuple[int, str]]:
        scenes, deadline = [], time.perf_counter() + IDLE_SECONDS
        for stop in request["stops"]:
            scene = self._scene_at(self._penalty.slider.stops[stop])
            scenes.append((stop, as_json(encode(scene))))
            if time.perf_counter() > deadline:
                break
        return scenes

    def _status(self) -> dict[str, Any]:
        slider, y = self._penalty.slider, self._document.y
        in_use = math.isfinite(self.C) and abs(y.sum()) < len(y)
        return {
            "stop": slider.index if in_use else None,
            "stops": len(slider.options) if in_use else 0,
            "canUndo": bool(self._history.past),
            "canRedo": bool(self._history.future),
        }

    def _apply(self, edit: Edit) -> None:
        match edit["kind"]:
            case "undo":
                self.undo()
            case "redo":
                self.redo()
            case "view":
                self._history.adjust(viewport=Viewport(*edit["bounds"]))
            case "fit":
                self._history.adjust(viewport=Viewport.around(self._document.X))
            case "rest":
                pass
            case "handle":
                self._drag(edit["handle"], np.array(edit["position"], float))
            case _:
                self._record(edited(self._document, edit), gesture=edit.get("gesture"))

    def _sync_controls(self) -> None:
        is_preset = self._unedited is self._document.points
        self._preset_menu.value = self._document.source if is_preset else _OWN_POINTS
        self._penalty.show(self.C)
        if self._takes_kernels:
            self._kernel_control.show(self.kernel)

    @cached_property
    def _kernel_control(self) -> KernelControl:
        return KernelControl(self._control(self._read_kernel))

    def _read_kernel(self) -> None:
        self.kernel = self._kernel_control.kernel

    def _read_C(self) -> None:
        self._history.adjust(C=self._penalty.C)

    def _load_preset(self) -> None:
        if (name := self._preset_menu.value) != _OWN_POINTS:
            self._unedited = self._presets[name]()
            self._show(self._unedited, source=name)
