"""Read the matrix X and the labels y from a MATLAB file."""

import io
import math
import pickle
import struct
import subprocess
import sys
import zlib

import numpy as np
import scipy.io
import scipy.sparse
from numpy.typing import NDArray

from svmviz._reading.cells import quote
from svmviz._reading.columns import Column
from svmviz._reading.limits import (
    MAX_UNPACKED_BYTES,
    check_shape,
    check_unpacked_size,
    reporting_damage,
)
from svmviz._reading.table import Table

_DAMAGED = (
    "this MATLAB file is damaged, or in a format that cannot be read (v7.3, or Octave's text). "
    "Save it again with save('data.mat', 'X', 'y', '-v7')."
)
_HEADER_BYTES = 128
_COMPRESSED = 15
_LOADMAT = """
import io, pickle, sys, scipy.io
names = sys.argv[1:]
found = scipy.io.loadmat(io.BytesIO(sys.stdin.buffer.read()), variable_names=names)
pickle.dump([found[name] for name in names], sys.stdout.buffer)
"""


def read_matlab(content: bytes, name: str) -> Table:
    """Read X, with one point in each row or each column, and y, with a label for each point."""
    with reporting_damage(_DAMAGED):
        _check_compressed_variables(content)
        shapes = {variable: shape for variable, shape, _ in scipy.io.whosmat(io.BytesIO(content))}
    X_name, y_name = _find_X_and_y(shapes)
    for shape in (shapes[X_name], shapes[y_name]):
        longest = max((*shape, 1))
        check_shape(longest, math.prod(shape) // longest)
    X, y = _load(content, [X_name, y_name])
    if X.ndim != 2 or X.dtype.kind not in "biuf":
        raise ValueError(f"{X_name} is not a matrix of real numbers. Save it as one.")
    labels = _as_labels(y, y_name)
    if len(labels) not in X.shape:
        raise ValueError(
            f"{X_name} is {X.shape[0]} × {X.shape[1]}, but {y_name} has {len(labels)} labels. "
            "Save one label for each point."
        )
    notes = []
    if X.shape[0] == X.shape[1] and y.shape == (1, len(labels)):
        notes.append(f"{X_name} is square, and its rows are taken as the points.")
    X = (X if len(X) == len(labels) else X.T).astype(float)
    check_shape(*X.shape)
    rows = np.arange(1, len(X) + 1)
    features = [Column(f"x{at}", cells, rows) for at, cells in enumerate(X.T, start=1)]
    return Table(name, [*features, Column("y", labels, rows)], notes)


def _check_compressed_variables(content: bytes) -> None:
    """Measure what scipy would unpack, as a variable's shape does not bound its contents."""
    byte_order = {b"IM": "<", b"MI": ">"}.get(content[_HEADER_BYTES - 2 : _HEADER_BYTES])
    start, unpacked = _HEADER_BYTES, 0
    while byte_order and start + 8 <= len(content):
        kind, size = struct.unpack_from(byte_order + "II", content, start)
        if kind == _COMPRESSED:
            packed = content[start + 8 : start + 8 + size]
            unpacked += len(zlib.decompressobj().decompress(packed, MAX_UNPACKED_BYTES + 1))
            check_unpacked_size(unpacked)
        start += 8 + size


def _find_X_and_y(shapes: dict[str, tuple[int, ...]]) -> tuple[str, str]:
    """Go by name, or by shape when the file has only one matrix and one vector."""
    vectors = [
        name for name, shape in shapes.items() if math.prod(shape) == max(shape, default=0) > 1
    ]
    matrices = [name for name, shape in shapes.items() if math.prod(shape) > max(shape, default=1)]
    X_names = [name for name in "Xx" if name in shapes][:1] or matrices
    y_names = [name for name in "yY" if name in shapes][:1] or vectors
    if len(X_names) != 1 or len(y_names) != 1 or X_names == y_names:
        raise ValueError(
            f"X and y are not both among the variables ({quote(shapes) or 'none'}). "
            "Save the points as X and their labels as y."
        )
    return X_names[0], y_names[0]


def _load(content: bytes, variables: list[str]) -> list[NDArray]:
    """Parse in another process: one wrong byte can crash loadmat, and the notebook with it."""
    with reporting_damage(_DAMAGED):
        command = [sys.executable, "-P", "-c", _LOADMAT, *variables]
        output = subprocess.run(command, input=content, capture_output=True, check=True).stdout
        return [_dense(array) for array in pickle.loads(output)]


def _dense(array: NDArray | scipy.sparse.csc_matrix) -> NDArray:
    if isinstance(array, np.ndarray):
        return array
    array = array.tocsc()
    array.check_format(full_check=True)
    return array.toarray()


def _as_labels(y: NDArray, variable: str) -> NDArray:
    """Flatten a vector of numbers, of characters or of cells that each hold one label."""
    if y.size and y.size == max(y.shape, default=0):
        if y.dtype.kind in "biuf":
            return y.ravel().astype(float)
        cells = [np.asarray(cell) for cell in y.ravel()] if y.dtype.kind in "OU" else []
        if cells and all(cell.size <= 1 and cell.dtype.kind in "biufU" for cell in cells):
            texts = [str(cell.item()).strip() if cell.size else "" for cell in cells]
            return np.array(texts, dtype=object)
    raise ValueError(
        f"{variable} is not a vector of labels. Save it with one number or word for each point."
    )
