"""What every widget shares: a board between rows of controls, and the talk with its page."""

import json
import threading
import warnings
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets as widgets

from svmviz._scene.shapes import Scene
from svmviz._widgets.board import Board
from svmviz._widgets.encoding import encode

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
        self._last_scene: dict[str, Any] | None = None

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _apply(self, edit: Edit) -> None:
        raise NotImplementedError

    def _picture_scene(self) -> Scene:
        """The scene for a still picture, which cannot be completed later."""
        return self._scene()

    def _status(self) -> dict[str, Any]:
        """What the page should know besides the scene."""
        return {}

    def _sync_controls(self) -> None:
        """Make the controls show the current state."""

    def _work_while_idle(self, request: dict[str, Any]) -> list[dict[str, Any]]:
        """Do a moment's work ahead of need, and return any scenes that the page should keep."""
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
        except (ValueError, OSError) as error:
            self._notice = str(error)
        except Exception as error:
            self._notice = f"Something went wrong: {type(error).__name__}: {error}"

    def _receive(self, _board: Board, request: dict[str, Any], _buffers: object) -> None:
        with self._lock:
            if "edits" in request:
                with self._changing(only_C=not request["edits"]):
                    self._answered = request["id"]
                    for edit in request["edits"]:
                        self._dragging = edit.get("dragging", False)
                        with self._reporting():
                            self._apply(edit)
                return
            scenes = []
            with self._reporting():
                if request["revision"] == self._revision:
                    scenes = self._work_while_idle(request)
            self._board.send(json.dumps({"id": request["id"], "scenes": scenes}))

    def _publish(self) -> None:
        with self._reporting():
            self._last_scene = encode(self._scene())
        frame = {
            "scene": self._last_scene,
            "revision": self._revision,
            "answered": self._answered,
            "dragging": self._dragging,
            "notice": self._notice,
        }
        self._board.frame = json.dumps(
            frame | self._status(), ensure_ascii=False, separators=(",", ":")
        )

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        """The live widget, and a picture of it for readers who have no kernel."""
        from svmviz._plotting.figure import picture

        # A font that lacks a letter of someone's name is no reason to print a warning.
        with self._lock, warnings.catch_warnings(action="ignore"):
            png = picture(self._picture_scene(), "png", dpi=90, readouts=True)
        return super()._repr_mimebundle_(**options) | {"image/png": png}

    def __repr__(self) -> str:
        return f"<svmviz {type(self).__name__}: {self._hint}>"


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
