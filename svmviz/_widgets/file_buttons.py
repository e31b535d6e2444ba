"""Buttons that move files between the user's computer and the kernel."""

from collections.abc import Callable
from typing import Any

import anywidget
import traitlets

from svmviz._widgets import assets

# Jupyter drops the connection on a message over 10 MiB, so the page refuses larger files itself.
MOST_UPLOAD_BYTES = 8_000_000


class FileButtons(anywidget.AnyWidget):
    _esm = assets.bundle("files.js")

    most_bytes = traitlets.Int(MOST_UPLOAD_BYTES).tag(sync=True)

    def __init__(
        self,
        as_control: Callable[..., Callable[..., None]],
        open_content: Callable[[bytes, str], None],
        content: Callable[[str], bytes],
    ) -> None:
        super().__init__()
        self._open_content, self._content = open_content, content
        self.on_msg(lambda _, request, buffers: as_control(lambda: self._serve(request, buffers))())

    def _serve(self, request: dict[str, Any], buffers: list[memoryview]) -> None:
        if "suffix" in request:
            self.send(request, [self._content(request["suffix"])])
        elif request["size"] > self.most_bytes:
            raise ValueError(
                f"{request['name']} is over the upload limit of {self.most_bytes / 1e6:g} MB. "
                "Upload a sample of its rows."
            )
        else:
            self._open_content(b"".join(buffers), request["name"])
