"""Finding things in scenes."""

import math

import numpy as np

from svmviz import Linear
from svmviz._scene.document import Document, plane_points
from svmviz._scene.outcome import attempt


def solved(X, y, C=math.inf, kernel=None):
    document = Document(C=C, kernel=kernel or Linear())
    document = document.showing(plane_points(X, y), standardise=False)
    return document, attempt(document.X, document.y, C, document.kernel)


def lines(panel, role):
    return [line for shape in panel.shapes if shape.role == role for line in shape.lines]


def vertices(panel, role):
    return np.vstack(lines(panel, role))


def only(panel, role):
    (shape,) = [shape for shape in panel.shapes if shape.role == role]
    return shape
