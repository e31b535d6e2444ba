import math

import numpy as np
import pytest

from svmviz import datasets, views
from svmviz._widgets import assets
from tests.widgets.page import frame, roles, send

WITH_POINTS = [name for name in views.__all__ if name != "SmallQP"]
X, y = datasets.separable(m=6)
AWKWARD = {
    "empty": ([], []),
    "one point": ([[1, 1]], [1]),
    "one class": ([[0, 0], [1, 1], [2, 0]], [-1, -1, -1]),
    "one spot": ([[1, 1], [1, 1]], [-1, 1]),
    "in a line": ([[0, 0], [1, 0], [2, 0]], [1, -1, 1]),
    "w is zero": ([[1, 1], [-1, -1], [1, -1], [-1, 1]], [-1, -1, 1, 1]),
    "tiny": (1e-7 * X, y),
    "far and lopsided": (X * [1, 1e5] + 1e6, y),
}


@pytest.mark.parametrize("name", views.__all__)
def test_each_view_opens_with_a_hint_and_a_picture(name):
    view = getattr(views, name)()
    assert frame(view)["notice"] == frame(view)["scene"]["message"] == ""
    assert view._board.hint
    assert view._repr_mimebundle_()["image/png"].startswith(b"\x89PNG")


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", WITH_POINTS)
def test_each_view_copes_with_awkward_points(name):
    view = getattr(views, name)()
    for case, points in AWKWARD.items():
        view.set_points(*points)
        for C in (math.inf, 1) if view._takes_C else ():
            view.C = C
            assert frame(view)["notice"] == "", case
        if name == "DualityGame":
            view._step()
        shown = send(view, {"kind": "rest"})
        assert shown["notice"] == "", case
        assert view.solution or shown["scene"]["message"], case
        assert "Cannot solve" not in shown["scene"]["message"], case


def test_the_game_s_multipliers_stay_feasible_when_c_falls_or_points_change():
    game = views.DualityGame()
    send(game, {"kind": "handle", "handle": "alpha 4", "position": [0, 0.5]})
    game.C = 0.01
    alpha = game._multipliers(game._document)
    assert (alpha.max(), alpha @ game.y) == pytest.approx((0.01, 0))
    send(game, {"kind": "add", "position": [3, 0], "sign": 1})
    assert game._multipliers(game._document).tolist() == [*alpha, 0]
    assert "start again" in send(game, {"kind": "flip", "index": 4})["notice"]
    assert not game._multipliers(game._document).any()


def test_a_scene_that_cannot_be_drawn_leaves_only_the_points():
    table = views.KernelTable()
    table.kernel = lambda A, B: np.where(len(A) > 99, np.nan, A @ B.T)
    assert "NaN" in frame(table)["scene"]["message"]
    assert (roles(table), frame(table)["scene"]["side"]) == ({"point"}, [])


def test_held_out_points_stay_with_the_points_that_they_belong_to():
    table = views.KernelTable(X, y, held_out=(X, -y))
    table.set_points(X[:4], y[:4])
    assert dict(frame(table)["scene"]["readouts"])["held-out errors"].endswith("of 6 (100%)")
    preset = views.KernelTable()
    send(preset, {"kind": "clear"})
    assert roles(preset) == set()


def test_lifts():
    assert views.Lift(datasets.xor()).solution is None
    assert views.Lift(datasets.xor(), lift="x₁x₂").solution.certified
    partial = views.Lift([[1, 1], [2, 2], [3, 1]], [1, -1, 1], lift=lambda x1, x2: np.log(x1 - 0.9))
    assert "boundary" in roles(partial)
    shown = send(partial, {"kind": "move", "index": 0, "position": [0.8, 1]})
    assert "no value at point 0" in shown["scene"]["message"]
    for lift in ("cubic", lambda x: x, max, lambda x1, x2: 3.0):
        with pytest.raises(ValueError, match="lift"):
            views.Lift(lift=lift)


def test_a_bundle_has_each_module_once_and_no_imports_left():
    bundle = assets.bundle("widget.js")
    assert "\nimport " not in bundle
    assert bundle.count("export class Figure ") == 1
    assert bundle.index("class Figure ") < bundle.index("class FlatFigure ")
