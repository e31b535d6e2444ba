import itertools
import math

import numpy as np
import pandas as pd
import pytest

from svmviz import RBF, Explorer, Linear, Polynomial, Tanh, datasets, solve
from svmviz._widgets.points_view import PRESETS
from tests.widgets.page import frame, roles, send


def test_it_starts_empty_and_helpful():
    explorer = Explorer()
    assert (explorer.X.shape, explorer.y.shape, explorer.solution) == ((0, 2), (0,), None)
    assert "Click" in frame(explorer)["scene"]["message"]


def test_python_sets_points_c_and_kernel():
    explorer = Explorer()
    explorer.set_points(pd.DataFrame({"age": [0, 2], "pay": [0, 0]}), ["no", "yes"])
    explorer.C = math.inf
    assert explorer.solution.w == pytest.approx([1, 0])
    explorer.X = [[0, 0], [40, 0]]
    explorer.y = [1, -1]
    assert explorer.solution.w == pytest.approx([-0.05, 0])
    scene = frame(explorer)["scene"]
    assert scene["plane"]["labels"] == ["age", "pay"]
    assert scene["plane"]["viewport"][1] > 40
    assert [caption for _, caption in scene["legend"][:2]] == ["no", "yes"]
    explorer.kernel = RBF(0.123)
    assert explorer.solution.kernel == explorer._kernel_control.kernel == RBF(0.123)


@pytest.mark.parametrize(
    ("name", "value", "reason"),
    [
        ("C", 0, "positive"),
        ("kernel", "rbf", "callable"),
        ("X", [[0, 0]], "set_points"),
        ("X", np.full((4, 2), np.nan), "NaN"),
        ("X", np.zeros((4, 3)), "two features"),
        ("X", np.full((4, 2), 1e300), "Rescale"),
        ("y", [0, 1, 2, 2], "3 classes"),
    ],
)
def test_bad_input_is_refused_and_nothing_is_lost(name, value, reason):
    explorer = Explorer(datasets.square())
    before = frame(explorer)["scene"]
    with pytest.raises(ValueError, match=reason):
        setattr(explorer, name, value)
    assert frame(explorer)["scene"] == before


def test_labels_can_be_assigned_by_class_name():
    explorer = Explorer([[0, 0], [1, 1]], ["cat", "dog"])
    explorer.y = ["cat", "cat"]
    assert explorer.y.tolist() == [-1, -1]


def test_too_many_points_are_refused():
    with pytest.raises(ValueError, match="at most 2,000"):
        Explorer(datasets.ring(m=2001))


@pytest.mark.parametrize(("C", "ends"), [(1, (1e-3, 1e3)), (3e7, (1e-3, 1e8)), (1e-5, (1e-5, 1e3))])
def test_the_slider_widens_with_twenty_stops_a_decade(C, ends):
    slider = Explorer(C=C)._penalty.slider
    assert slider.value == C
    assert (slider.stops[0], slider.stops[-1]) == pytest.approx(ends)
    assert len(slider.stops) == round(20 * math.log10(ends[1] / ends[0])) + 1


def test_a_drag_is_one_step_to_undo_and_undo_leaves_c_alone():
    explorer = Explorer(datasets.square())
    for x in (2, 3, 4):
        send(
            explorer,
            {"kind": "move", "index": 3, "position": [x, 1], "gesture": "a", "dragging": True},
        )
    explorer.C = 7
    explorer.undo()
    assert (explorer.X[3].tolist(), explorer.C) == ([1, 1], 7)
    explorer.redo()
    assert explorer.X[3].tolist() == [4, 1]


def test_a_preset_over_clicked_points_can_be_undone():
    explorer = Explorer()
    before = send(explorer, {"kind": "add", "position": [1, 2], "sign": 1})["scene"]
    explorer._preset_menu.value = "iris"
    assert frame(explorer)["scene"]["plane"]["labels"][0] == "petal length (cm)"
    explorer.undo()
    assert frame(explorer)["scene"] == before
    assert explorer._preset_menu.value == "your points"


def test_standardising_solves_scaled_points_and_edits_stay_in_own_units():
    X, y = datasets.overlapping()
    X = X * [10, 3e4] + [40, 6e4]
    explorer = Explorer(X, y)
    explorer.standardise = True
    assert explorer.solution.w == pytest.approx(solve((X - X.mean(0)) / X.std(0), y, C=1).w)
    send(explorer, {"kind": "add", "position": [1, 0], "sign": 1})
    assert pytest.approx(np.vstack([X, X.mean(0) + [X[:, 0].std(), 0]])) == explorer.X


def test_lopsided_units_bring_the_offer_to_standardise():
    X, y = datasets.overlapping()
    explorer = Explorer(X, y, controls=())
    assert explorer._standardise.layout.display == "none"
    explorer.set_points(X * [1, 1000], y)
    assert "Standardise" in frame(explorer)["scene"]["plane"]["title"]
    assert explorer._standardise.layout.display is None


def test_errors_show_on_the_plane_with_no_stale_boundary():
    def broken(A, B):
        raise KeyError("oops")

    explorer = Explorer(datasets.square())
    assert "no longer" in send(explorer, {"kind": "delete", "index": 9})["notice"]
    explorer.kernel = broken
    assert "oops" in frame(explorer)["scene"]["message"]
    assert roles(explorer) == {"point"}
    explorer._kernel_control.menu.value = "linear"
    assert "boundary" in roles(explorer)


EXTREME_KERNELS = [
    Linear(),
    *(RBF(gamma) for gamma in (0.01, 100)),
    *itertools.starmap(Polynomial, itertools.product((1, 8), (0.01, 100), (0, 3))),
    *itertools.starmap(Tanh, itertools.product((0.01, 100), (-3, 3))),
]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_with_every_kernel_at_the_ends_of_every_slider(preset):
    explorer = Explorer(PRESETS[preset]())
    for kernel, C in itertools.product(EXTREME_KERNELS, (1e-3, 1e3, math.inf)):
        with explorer._changing():
            explorer.kernel, explorer.C = kernel, C
        shown, solution = frame(explorer), explorer.solution
        message = shown["scene"]["message"]
        assert shown["notice"] == "", (kernel, C)
        assert "Cannot solve" not in message, (kernel, C)
        assert (solution and solution.certified) or message, (kernel, C)
