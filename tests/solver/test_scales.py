"""Extreme numbers get the right answer, or a plain refusal."""

import math
from decimal import Decimal, localcontext

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from svmviz import RBF, Polynomial, PrecisionError, PrecisionWarning, datasets, solve, solve_dual

pytestmark = pytest.mark.filterwarnings("error")


@pytest.mark.parametrize("scale", [1e-150, 1e-6, 1e6, 1e150])
@pytest.mark.parametrize("C", [1, math.inf])
def test_any_units(scale, C):
    X, y = datasets.separable()
    plain, scaled = solve(X, y, C=C), solve(X * scale, y, C=C / scale**2)
    assert_allclose(scaled.w * scale, plain.w, rtol=1e-12)
    assert_array_equal(scaled.support, plain.support)


@pytest.mark.parametrize("scale", [1e-320, 1e-200, 1e200, 4e307])
@pytest.mark.parametrize("C", [1, math.inf])
def test_units_whose_square_is_not_a_float(scale, C):
    X, y = datasets.separable()
    with pytest.raises(PrecisionError, match="Standardise"):
        solve(X * scale, y, C=C)


def test_a_huge_C_is_the_hard_margin():
    X, y = datasets.separable()
    hard, soft = solve(X * 1e6, y), solve(X * 1e6, y, C=1e9)
    assert_allclose(soft.w, hard.w, rtol=1e-12)
    assert abs(soft.duality_gap) < 1e-12 * soft.primal_objective


def test_a_tiny_C_still_picks_the_right_points():
    # The lone negative is capped, and is balanced by the positive nearest to it.
    s = solve([[0], [5], [2], [3]], [-1, 1, 1, 1], C=1e-30)
    assert_array_equal(s.alpha, [1e-30, 0, 1e-30, 0])
    assert_allclose(s.w, [2e-30])


@pytest.mark.parametrize("gap", [1e-5, 1e-9, 1e-13])
def test_classes_that_almost_touch(gap):
    s = solve([[-gap, 0], [gap, 0], [-1, 2], [-1, -2], [1, 3], [2, -1]], [-1, 1, -1, -1, 1, 1])
    assert_allclose(s.margin, gap, rtol=1e-9)


def exact_decision(solution, formula, points):
    """Solve the hard margin's equations on the solution's support, to 80 digits."""
    exact = np.vectorize(Decimal, otypes=[object])
    with localcontext(prec=80):
        support, y = exact(solution.X[solution.support]), solution.y[solution.support]

        def rows(A):
            return np.array([[*(formula(a, z) for z in support), Decimal(1)] for a in A])

        system = np.column_stack(
            [np.vstack([rows(support), exact([1.0] * len(y) + [0.0])]), exact(np.append(y, 0))]
        )
        for i in range(len(system)):
            pivot = system[i] / system[i, i]
            system -= np.outer(system[:, i], pivot)
            system[i] = pivot
        assert (system[:-1, -1].astype(float) * y > 0).all()
        return (rows(exact(points)) @ system[:, -1]).astype(float)


@pytest.mark.parametrize(
    ("kernel", "formula", "scale", "shift"),
    [
        (Polynomial(5), lambda a, z: (a @ z + 1) ** 5, 100, 400),
        (Polynomial(8), lambda a, z: (a @ z + 1) ** 8, 1, 5),
        (RBF(2**-10), lambda a, z: (-(a - z) @ (a - z) / 1024).exp(), 1, 1e6),
    ],
)
def test_ill_conditioned_kernels_on_old_and_new_points(kernel, formula, scale, shift):
    X, y = datasets.ring(m=24)
    s = solve(X * scale + shift, y, kernel=kernel)
    points = np.vstack([X, datasets.ring(m=10, seed=1).X]) * scale + shift
    exact = exact_decision(s, formula, points)
    assert (y * exact[:24] > 1 - 1e-12).all()
    assert_allclose(s.decision_function(points), exact, rtol=1e-6, atol=1e-6)


@pytest.mark.parametrize("kernel", [RBF(1e-6), lambda A, B: RBF(1e-6)(A, B)])
def test_a_hopelessly_flat_rbf_is_not_called_inseparable(kernel):
    with pytest.raises(PrecisionError):
        solve(*datasets.overlapping(), kernel=kernel)


def test_an_answer_that_rounding_may_have_spoiled_warns():
    X, y = datasets.overlapping()
    with pytest.warns(PrecisionWarning, match="certified=False") as caught:
        s = solve(X + 3e5, y, C=1, kernel=lambda A, B: A @ B.T)
    assert not s.certified
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("C", [1e-3, 1e3])
@pytest.mark.parametrize("kernel", [RBF(0.01), RBF(100), Polynomial(8), Polynomial(1, 0.01, 0)])
@pytest.mark.parametrize("name", datasets.__all__)
def test_every_preset_at_the_ends_of_the_sliders(name, kernel, C):
    assert solve_dual(*getattr(datasets, name)(), C=C, kernel=kernel).certified
