"""Problems small enough to solve on paper."""

import math

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

import svmviz
from svmviz import RBF, NotSeparableError, Polynomial, datasets

pytestmark = [
    pytest.mark.filterwarnings("error"),
    pytest.mark.parametrize("solve", [svmviz.solve, svmviz.solve_primal, svmviz.solve_dual]),
]

XOR = np.array([[-1.0, -1], [-1, 1], [1, -1], [1, 1]]), np.array([-1, 1, 1, -1])


def test_three_points(solve):
    s = solve([[3, 3], [4, 3], [1, 1]], [1, 1, -1])
    assert_allclose([*s.w, s.b, s.margin], [0.5, 0.5, -2, math.sqrt(2)], rtol=1e-14)
    assert_allclose(s.alpha, [0.25, 0, 0.25], rtol=1e-14)
    assert_allclose([s.primal_objective, s.dual_objective], 0.25, rtol=1e-14)
    assert_array_equal(s.support, [0, 2])


def test_a_point_on_the_margin_can_have_no_weight(solve):
    s = solve([[0, 0], [2, 0], [2, 1]], [-1, 1, 1])
    assert_array_equal(s.support, [0, 1])


def test_with_every_multiplier_capped_b_is_an_interval(solve):
    s = solve([[0], [2]], [-1, 1], C=0.1)
    assert_array_equal(s.alpha, [0.1, 0.1])
    assert_allclose([*s.w, *s.b_interval, s.b], [0.2, -1, 0.6, -0.2])
    assert_allclose(s.slacks, [0.8, 0.8])


@pytest.mark.parametrize("C", [1e-9, 1, 1e12])
def test_a_line_on_xor_has_w_exactly_zero(solve, C):
    s = solve(*XOR, C=C)
    assert_array_equal(s.w, [0, 0])
    assert (s.margin, s.b_interval) == (math.inf, (-1, 1))
    assert s.hyperplane is None
    assert s.supporting_hyperplanes is None


def test_a_quadratic_on_xor(solve):
    s = solve(*XOR, kernel=Polynomial(2))
    assert_allclose(s.alpha, 1 / 8)
    assert_allclose(s.decision_function([[2, 3], [-0.5, 4]]), [-6, 2])


@pytest.mark.parametrize("gamma", [1e-12, 0.5, 1e6])
def test_an_rbf_on_two_points(solve, gamma):
    s = solve([[0], [1]], [-1, 1], kernel=RBF(gamma))
    alpha = -1 / math.expm1(-gamma)
    assert_allclose(s.alpha, alpha, rtol=1e-12)
    at_three = alpha * (math.expm1(-4 * gamma) - math.expm1(-9 * gamma))
    assert_allclose(s.decision_function([[3]]), at_three, atol=1e-12)


def test_equal_claims_get_equal_multipliers(solve):
    assert_allclose(solve(*datasets.square()).alpha, 0.25)
    assert_allclose(solve([[0], [0], [2]], [-1, -1, 1]).alpha, [0.25, 0.25, 0.5])


def test_one_spot_with_both_labels(solve):
    X, y = [[0], [0], [2]], [-1, 1, 1]
    s = solve(X, y, C=1)
    assert_allclose([*s.w, s.b, s.dual_objective], [0, 1, 2])
    with pytest.raises(NotSeparableError, match="both labels"):
        solve(X, y, kernel=RBF(1))


@pytest.mark.parametrize(
    ("X", "y", "kernel"),
    [
        (*XOR, svmviz.Linear()),
        (*XOR, lambda A, B: A @ B.T),
        (XOR[0] * 1e-9 + 5, XOR[1], svmviz.Linear()),
        ([[0.1, 0.3], [0.2, 0.6], [0.3, 0.9]], [1, -1, 1], svmviz.Linear()),
        ([[2000], [2001], [2002], [2003]], [1, -1, 1, -1], Polynomial(2)),
        (*datasets.overlapping(m=500), Polynomial(3)),
    ],
)
def test_overlapping_classes_have_no_hard_margin(solve, X, y, kernel):
    with pytest.raises(NotSeparableError, match="finite C.*kernel"):
        solve(X, y, kernel=kernel)
