"""Undo and redo."""

from collections import deque
from dataclasses import fields, replace
from typing import Any

from svmviz._scene.document import Document

_DEPTH = 500


class History:
    """The current document, and the way back.

    A step holds only the fields that it changed, so undoing a click leaves C where it is now.
    """

    def __init__(self, document: Document) -> None:
        self.document = document
        self.past: deque[dict[str, Any]] = deque(maxlen=_DEPTH)
        self.future: deque[dict[str, Any]] = deque()
        self._gesture: str | None = None

    def record(self, document: Document, *, gesture: str | None = None) -> None:
        """Make an undoable change. All the changes of one gesture are undone together."""
        if gesture is None or gesture != self._gesture:
            before = {field.name: getattr(self.document, field.name) for field in fields(document)}
            step = {name: old for name, old in before.items() if getattr(document, name) is not old}
            self.past.append(step)
            self.future.clear()
        self.document, self._gesture = document, gesture

    def adjust(self, **settings: Any) -> None:
        """Change settings, such as C or the view, that undo passes over."""
        self.document = replace(self.document, **settings)

    def undo(self) -> None:
        self._move(self.past, self.future)

    def redo(self) -> None:
        self._move(self.future, self.past)

    def _move(self, source: deque[dict[str, Any]], target: deque[dict[str, Any]]) -> None:
        if source:
            step = source.pop()
            target.append({name: getattr(self.document, name) for name in step})
            self.adjust(**step)
            self._gesture = None
