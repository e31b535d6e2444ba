"""Everyday input works, and bad input is told what is wrong."""

import math

import numpy as np
import pandas as pd
import pytest
import scipy.sparse
from numpy.testing import assert_allclose

from svmviz import RBF, Linear, solve

X, Y = [[0, 0], [2, 0], [3, 1]], [0, 1, 1]


@pytest.mark.parametrize(
    "y",
    [
        [False, True, True],
        [1, 2, 2],
        ["cat", "dog", "dog"],
        pd.Series(["cat", "dog", "dog"], index=[7, 3, 5]),
        pd.Series(["cat", "dog", "dog"], dtype="category"),
        pd.Series([0, 1, 1], dtype="Int64"),
        np.array([[0], [1], [1]], dtype=np.uint8),
    ],
)
def test_predictions_are_in_the_callers_labels(y):
    s = solve(pd.DataFrame(X), y)
    assert_allclose(s.w, [1, 0])
    assert s.predict(X).tolist() == np.ravel(y).tolist()


@pytest.mark.parametrize(
    ("points", "labels", "message"),
    [
        ([], [], "no points"),
        (np.zeros((0, 2)), [], "no points"),
        (np.zeros((3, 0)), Y, "no features"),
        ([0, 2, 3], Y, "reshape"),
        ([[0, 0], [2], [3, 1]], Y, "differ in length"),
        ([[0], [math.nan], [3]], Y, "NaN or infinity, first at row 1"),
        (np.ma.masked_equal(X, 2), Y, "NaN"),
        ([["a"], ["b"], ["c"]], Y, "real numbers"),
        (np.array(X) * 1j, Y, "complex"),
        (scipy.sparse.csr_array(X), Y, "sparse"),
        (X, [0, 1], "3 points but y has 2"),
        (X, [1, 1, 1], "one class"),
        (X, [0, 1, 2], "3 classes"),
        (X, [0, math.nan, math.nan], "missing"),
        (X, ["a", math.nan, "a"], "missing"),
        (X, ["a", None, "b"], "missing"),
        (X, pd.Series(["a", pd.NA, "b"], dtype="string"), "missing"),
        (X, pd.Series(["a", 1, 1]), "mixes"),
        (X, X, "1-D"),
    ],
)
def test_bad_data(points, labels, message):
    with pytest.raises(ValueError, match=message):
        solve(points, labels)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *(("C", C) for C in (0, -1, math.nan, None, "1", True, [1, 2, 3])),
        *(("kernel", kernel) for kernel in ("rbf", RBF, None)),
        ("start", [0, 0, 0]),
    ],
)
def test_bad_options(name, value):
    with pytest.raises(ValueError, match=f"{name} must be"):
        solve(X, Y, **{name: value})


@pytest.mark.parametrize(
    ("shape", "kernel", "tool"),
    [
        ((10**12, 2), Linear(), "LinearSVC"),
        ((10**5, 10**6), Linear(), "LinearSVC"),
        ((5_001, 2), RBF(1), "SVC"),
    ],
)
def test_too_much_data_is_refused_before_it_is_copied(shape, kernel, tool):
    with pytest.raises(ValueError, match=f"at most.*{tool}"):
        solve(np.broadcast_to(0.0, shape), np.broadcast_to(1, shape[0]), kernel=kernel)
