"""What a click or a drag does to the points."""

from dataclasses import replace

import numpy as np

from svmviz._scene.document import Document
from svmviz._widgets.view import Edit


def edited(document: Document, edit: Edit) -> Document:
    X, y = document.points.X.copy(), document.y.copy()
    if not 0 <= (index := edit.get("index", 0)) < max(len(y), "index" not in edit):
        raise ValueError("That point is no longer there.")
    match edit["kind"]:
        case "add":
            X = np.vstack([X, document.in_own_units(np.array(edit["position"], float))])
            y = np.append(y, edit["sign"])
        case "move":
            X[index] = document.in_own_units(np.array(edit["position"], float))
        case "flip":
            y[index] = -y[index]
        case "delete":
            X, y = np.delete(X, index, axis=0), np.delete(y, index)
        case "clear":
            X, y, document = X[:0], y[:0], replace(document, source="")
    return replace(document, points=replace(document.points, X=X, y=y))
