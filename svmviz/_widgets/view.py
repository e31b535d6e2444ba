"""What every widget shares: a board between rows of controls, and the talk with its page."""

import threading
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

import ipywidgets as widgets

from svmviz._scene.shapes import Panel, Scene
from svmviz._scene.viewport import Viewport
from svmviz._widgets.board import Board
from svmviz._widgets.encoding import as_json, encode

Edit = dict[str, Any]


class View(widgets.VBox):
    """A subclass supplies `_scene`, and `_apply` for the edits that come from the page."""

    _hint = ""

    def __init__(self, *, large_type: bool) -> None:
        super().__init__()
        self.add_class("svmviz")
        self._board = Board(hint=self._hint, large_type=large_type)
        self._board.on_msg(self._receive)
        # The page's messages may arrive on another thread than the cells'.
        self._lock = threading.RLock()
        self._depth = 0
        self._revision = 0  # counts every change but the C slider's
        self._dragging = False
        self._answered: str | None = None
        self._notice = ""

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _bare_scene(self, message: str) -> Scene:
        """What to show when the scene cannot be made. Anything is better than a stale boundary."""
        return Scene(Panel("plane", Viewport(), []), [], [], message=message)

    def _apply(self, edit: Edit) -> None:
        raise NotImplementedError

    def _finish(self) -> None:
        """Complete the scene now: a still picture cannot be completed later."""

    def _status(self) -> dict[str, Any]:
        """What the page should know besides the scene."""
        return {}

    def _sync_controls(self) -> None:
        """Make the controls show the current state."""

    def _work_while_idle(self, request: dict[str, Any]) -> list[tuple[int, str]]:
        """Do a moment's work ahead of need. Return any slider stops solved, with their scenes."""
        return []

    def _open(
        self, *, above: Sequence[widgets.Widget] = (), below: Sequence[widgets.Widget] = ()
    ) -> None:
        """Lay out the widget and draw it. A subclass's constructor ends with this."""
        with self._changing():
            self.children = [*above, self._board, *below]

    @contextmanager
    def _changing(self, *, only_C: bool = False) -> Iterator[None]:
        """Redraw once, when the outermost change is done."""
        with self._lock:
            if self._depth == 0:
                self._notice = ""
            self._depth += 1
            try:
                yield
            finally:
                self._revision += not only_C
                try:
                    if self._depth == 1:
                        self._sync_controls()
                        self._publish()
                finally:
                    self._depth -= 1

    def _control(
        self, action: Callable[[], object], *, only_C: bool = False
    ) -> Callable[..., None]:
        """A callback for a control. It ignores changes that only echo the state."""

        def callback(*_: object) -> None:
            with self._lock:
                if self._depth == 0:
                    with self._changing(only_C=only_C), self._reporting():
                        self._dragging = False
                        action()

        return callback

    @contextmanager
    def _reporting(self) -> Iterator[None]:
        """Show an error on the plane. Raised from a handler, it would show nowhere."""
        try:
            yield
        except Exception as error:
            self._notice = explained(error)

    def _receive(self, _board: Board, request: dict[str, Any], _buffers: object) -> None:
        """Answer a request from the page. Every request is answered, whatever goes wrong."""
        with self._lock:
            if "edits" not in request:
                self._answer_idle_request(request)
                return
            self._answered = request["id"]
            if not request["edits"]:
                self._publish()
                return
            with self._changing():
                for edit in request["edits"]:
                    self._dragging = edit.get("dragging", False)
                    with self._reporting():
                        self._apply(edit)

    def _answer_idle_request(self, request: dict[str, Any]) -> None:
        scenes, began = [], time.thread_time()
        with self._reporting():
            if request["revision"] == self._revision:
                scenes = self._work_while_idle(request)
        self._board.send(
            {"id": request["id"], "scenes": scenes, "cost": time.thread_time() - began}
        )

    def _publish(self) -> None:
        began = time.thread_time()
        try:
            self._show_scene(self._scene(), began)
        except Exception as error:  # a student's own kernel or lift can raise anything
            self._show_scene(self._bare_scene(explained(error)), began)

    def _show_scene(self, scene: Scene, began: float) -> None:
        frame = {
            # No tooltip shows during a drag, and its texts are half of the frame.
            "scene": encode(replace(scene, details=()) if self._dragging else scene),
            "revision": self._revision,
            "answered": self._answered,
            "dragging": self._dragging,
            "notice": self._notice,
            "cost": time.thread_time() - began,
        }
        self._board.frame, self._on_show = as_json(frame | self._status()), scene

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The live widget, and a picture of it for readers who have no kernel."""
        from svmviz._plotting.figure import picture

        # A font that lacks a letter of someone's name is no reason to print a warning.
        with self._lock, warnings.catch_warnings(action="ignore"):
            self._finish()
            png = picture(self._on_show, "png", dpi=90, readouts=True)
        return super()._repr_mimebundle_(**options) | {"image/png": png}

    def __repr__(self) -> str:
        return f"<svmviz {type(self).__name__}: {self._hint}>"


def explained(error: Exception) -> str:
    is_meant_for_users = isinstance(error, ValueError | OSError)
    return str(error) if is_meant_for_users else f"{type(error).__name__}: {error}"


def row(*controls: widgets.Widget) -> widgets.HBox:
    return widgets.HBox(controls).add_class("svmviz-row")


def button(text: str, tooltip: str, on_click: Callable[..., None]) -> widgets.Button:
    control = widgets.Button(description=text, tooltip=tooltip)
    control.on_click(on_click)
    return control


def switch(text: str, on_change: Callable[..., None], *, value: bool = False) -> widgets.Checkbox:
    control = widgets.Checkbox(value, description=text, indent=False)
    control.observe(on_change, "value")
    return control
