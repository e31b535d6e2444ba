import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from matplotlib.path import Path

from svmviz import RBF, Tanh, datasets
from svmviz._scene.hand_line import HandLine
from svmviz._scene.outcome import attempt
from svmviz._scene.viewport import Viewport
from svmviz._scene.views import game_rules as rules
from svmviz._scene.views.by_hand import by_hand_scene
from svmviz._scene.views.game import example, gauge
from svmviz._scene.views.gram import gram_scene, held_out_points
from svmviz._scene.views.hulls import hulls_scene
from svmviz._scene.views.kkt import staircase
from svmviz._scene.views.lift import LIFTS, lift_scene, lifted, stage
from svmviz._scene.views.path import Curves, path_scene
from svmviz._scene.views.qp import K, qp_scene, solve_qp
from tests.scene.shapes import lines, only, solved, vertices

seeds = st.integers(0, 10_000)
penalties = st.sampled_from([0.05, 1, math.inf])
PAIR = [[0, 0], [2, 0]], [-1, 1]


def random_line(rng):
    angle = rng.uniform(0, 7)
    return HandLine(
        rng.normal(size=2), np.array([np.cos(angle), np.sin(angle)]), rng.uniform(0.1, 2)
    )


def test_rescaling_moves_the_levels_but_not_the_line_or_its_margin():
    for reach in (0.2, 0.5):
        line = HandLine(np.array([0.5, 0]), np.array([1.0, 0]), reach)
        scene = by_hand_scene(*solved(*PAIR), line, reveal=True)
        assert vertices(scene.plane, "own-line")[:, 0] == pytest.approx([0.5, 0.5])
        assert vertices(scene.plane, "own-margin")[::2, 0] == pytest.approx(
            [0.5 - reach, 0.5 + reach]
        )
        assert np.linalg.norm(lines(scene.plane, "disc")[0], axis=1) == pytest.approx(0.5)
        assert dict(scene.readouts)["you reach"] == "50.0% of it"


@given(seeds, penalties)
def test_any_play_is_feasible_and_never_crosses_the_optimum(seed, C):
    rng = np.random.default_rng(seed)
    X, y = datasets.separable(m=7, seed=seed)
    optimum = solved(X, y, C)[1].solution.primal_objective
    alpha = np.zeros(7)
    for _ in range(12):
        alpha = rules.with_multiplier(alpha, y, C, rng.integers(7), rng.normal(0.3, 0.5))
        stepped = rules.best_step(X, y, C, alpha)
        assert np.count_nonzero(stepped != alpha) <= 2
        for play in (alpha, stepped):
            assert 0 <= play.min() <= play.max() <= C
            assert play @ y == pytest.approx(0, abs=1e-12)
        assert rules.dual_value(X, y, alpha) <= rules.dual_value(X, y, stepped) + 1e-12
        assert rules.dual_value(X, y, stepped) <= optimum + 1e-12
        assert optimum <= rules.primal_value(X, y, C, random_line(rng))


@pytest.mark.parametrize("C", [0.1, math.inf])
def test_hints_reach_the_solver_s_line(C):
    X, y = example()
    solution, alpha = solved(X, y, C)[1].solution, np.zeros(len(y))
    for _ in range(300):
        alpha = rules.best_step(X, y, C, alpha)
    line = rules.implied_line(X, y, C, alpha, near=np.zeros(2))
    assert [*line.w, line.b] == pytest.approx([*solution.w, solution.b], abs=1e-5)


def test_one_hint_solves_two_points():
    X, y = np.array(PAIR[0], float), np.array(PAIR[1], float)
    assert rules.best_step(X, y, math.inf, np.zeros(2)).tolist() == [0.5, 0.5]


def test_the_gauge_closes_on_the_optimum():
    panel = gauge(primal=3, dual=1 / 3, optimum=1)
    assert vertices(panel, "dual")[:, 0].max() == pytest.approx(0.25)
    assert vertices(panel, "primal")[:, 0].min() == pytest.approx(0.75)
    assert vertices(gauge(math.inf, 0, 1), "primal")[:, 0].min() == 1


@given(seeds, penalties)
def test_every_point_is_on_the_staircase(seed, C):
    _, outcome = solved(*datasets.outlier(m=9, seed=seed), C)
    yf, height = only(staircase(outcome, hard=math.isinf(C)), "twin").positions.T
    on_riser = abs(yf - 1) < 1e-8
    assert np.all(on_riser | ((height == 0) & (yf > 1)) | ((height == 1) & (yf < 1)))


def test_reduced_hulls_have_a_bisector_that_is_only_parallel():
    document, outcome = solved(*datasets.overlapping(), C=0.05)
    scene, solution = hulls_scene(document, outcome), outcome.solution
    f = solution.decision_function(vertices(scene.plane, "bisector"))
    assert f[0] == pytest.approx(f[1])
    assert abs(f[0]) > 0.01
    nearest = only(scene.plane, "nearest").positions
    for sign, hull, point in zip((-1, 1), lines(scene.plane, "reduced-hull"), nearest, strict=True):
        assert (sign * hull @ solution.w).min() == pytest.approx(
            sign * point @ solution.w, abs=1e-4
        )
    place, force = only(scene.side[0], "twin").positions.T
    assert [force.sum(), force @ place] == pytest.approx([0, 0], abs=1e-9)


def test_the_path_of_two_points():
    """Up to C = ½ both multipliers equal C, so the margin is 1/2C and b is an interval."""
    values = np.array([0.01, 0.1, 1, 10])
    curves = Curves([solved(*PAIR, C)[1] for C in values], (-2, 1))
    scene = path_scene(*solved(*PAIR, 0.4), curves)
    margin, _, _, alphas = scene.side
    assert 10 ** vertices(margin, "curve")[:, 1] == pytest.approx([50, 5, 1, 1])
    assert 10 ** lines(alphas, "trace")[0][:, 1] == pytest.approx(np.minimum(values, 0.5))
    assert 10 ** vertices(margin, "cursor")[0, 0] == pytest.approx(0.4)
    assert sorted({*vertices(scene.plane, "b-band")[:, 0].round(9)}) == [0.75, 1.25]


@given(seeds)
def test_the_small_qp_satisfies_kkt(seed):
    rng = np.random.default_rng(seed)
    minimum, constraints = 2 * rng.normal(size=2), [random_line(rng) for _ in range(2)]
    optimum = solve_qp(minimum, constraints)
    slack = np.array([line.normal @ (optimum.x - line.pivot) for line in constraints])
    pushes = optimum.multipliers @ [line.normal for line in constraints]
    assert K @ (optimum.x - minimum) == pytest.approx(pushes, rel=1e-5, abs=1e-4)
    assert slack.min() > -1e-7
    assert optimum.primal == pytest.approx(optimum.dual, rel=1e-7, abs=1e-7)


def test_an_infeasible_qp_says_so():
    right = np.array([1.0, 0])
    constraints = [HandLine(right, right), HandLine(-right, -right), HandLine(right, right)]
    assert solve_qp(np.zeros(2), constraints) is None
    assert "No point satisfies" in qp_scene(Viewport(), np.zeros(2), constraints, None).message


def test_the_table_shows_tanh_s_negative_eigenvalue():
    document, outcome = solved([[1, 0], [2, 0]], [-1, 1], 1, Tanh(1, 0))
    scene = gram_scene(document, outcome, document.points)
    assert dict(scene.readouts)["smallest eigenvalue"].startswith("−0.09")
    assert len(lines(scene.side[1], "negative-eigenvalue")) == 1


def test_held_out_points_are_counted_with_the_training_labels():
    document, outcome = solved(PAIR[0], ["cat", "dog"], 1, RBF(1))
    held_out = held_out_points(([[0, 0.1], [2, 0.1], [1.9, 0]], ["cat"] * 3), ("cat", "dog"))
    assert (
        dict(gram_scene(document, outcome, held_out).readouts)["held-out errors"] == "2 of 3 (67%)"
    )
    assert held_out_points(([[0, 0]], [1.0]), ("1", "2")).y.tolist() == [-1]
    with pytest.raises(ValueError, match="Label the held-out"):
        held_out_points(([[0, 0]], ["owl"]), ("cat", "dog"))


def test_the_cut_lies_on_the_plane_and_the_paraboloid_and_its_shadow_is_a_circle():
    (X, y), height = datasets.ring(), LIFTS["x₁² + x₂²"]
    document, _ = solved(X + [1, 0.5], y, C=1)
    outcome = attempt(lifted(document.X, height), y, math.inf, document.kernel)
    scene = lift_scene(document, outcome, height, "z", stage(document), rough=False)
    solution, (space,) = outcome.solution, scene.side
    cut = vertices(space, "cut")
    assert cut[:, 2] == pytest.approx((cut[:, :2] ** 2).sum(axis=1))
    assert solution.decision_function(cut) == pytest.approx(0, abs=0.01)
    assert solution.decision_function(vertices(space, "separator")) == pytest.approx(0, abs=1e-9)
    assert vertices(space, "shadow")[:, :2] == pytest.approx(cut[:, :2])
    centre = -solution.w[:2] / (2 * solution.w[2])
    (boundary,) = lines(scene.plane, "boundary")
    assert np.ptp(np.linalg.norm(boundary - centre, axis=1)) < 0.01
    assert np.array_equal(Path(boundary).contains_points(document.X), y < 0)
