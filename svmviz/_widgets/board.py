"""The anywidget that draws scenes and reports the pointer. js/widget.js is its other half."""

import anywidget
import traitlets

from svmviz._widgets import assets
from svmviz._widgets.encoding import THEME


class Board(anywidget.AnyWidget):
    _esm = assets.bundle("widget.js")
    _css = assets.read("board.css") + assets.read("controls.css")

    theme = traitlets.Dict(THEME).tag(sync=True)
    hint = traitlets.Unicode().tag(sync=True)
    editable = traitlets.Bool(True).tag(sync=True)
    large_type = traitlets.Bool(False).tag(sync=True)
    # A trait outlives a page reload. It is JSON text, as ipywidgets is slow to walk nested lists.
    frame = traitlets.Unicode().tag(sync=True)
    # The lift's slider is linked to this in the browser, so the page follows it with no kernel.
    rise = traitlets.Float(1).tag(sync=True)
