"""One HTML file that shows prepared scenes with the widget's own renderer."""

import json
import math
from string import Template

from svmviz._scene.shapes import Scene
from svmviz._scene.text import number
from svmviz._widgets import assets
from svmviz._widgets.encoding import THEME, encode


def standalone_page(scenes: dict[float, Scene], *, slider: float, hard: bool) -> bytes:
    """A page of scenes by C, among them one for C = ∞, with its controls set as given."""
    finite = sorted(filter(math.isfinite, scenes))
    content = {
        "theme": THEME,
        "start": finite.index(slider),
        "isHard": hard,
        "stops": [{"C": number(C, digits=3), "scene": encode(scenes[C])} for C in finite],
        "hard": encode(scenes[math.inf]),
    }
    page = Template(assets.read("page.html")).substitute(
        css=assets.read("board.css"),
        script=assets.bundle("page.js"),
        # With no "<" in it, no name can close the script element.
        content=json.dumps(content, separators=(",", ":")).replace("<", "\\u003c"),
    )
    return page.encode()
