"""A stand-in for the page: it sends a widget edits, and reads the frames that come back."""

import json


def strictly(text):
    def refuse(constant):
        raise AssertionError(f"A browser cannot parse {constant}.")

    return json.loads(text, parse_constant=refuse)


def frame(widget):
    return strictly(widget._board.frame)


def send(widget, *edits):
    widget._receive(None, {"id": "asked", "edits": list(edits)}, [])
    assert frame(widget)["answered"] == "asked"
    return frame(widget)


def roles(widget):
    shapes = frame(widget)["scene"]["plane"]["shapes"]
    return {shape["role"] for shape in shapes if shape.get("lines") or shape.get("positions")}
