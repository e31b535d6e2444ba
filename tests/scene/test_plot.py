import matplotlib.pyplot as plt
import numpy as np
import pytest

import svmviz
from svmviz import RBF, datasets, plot, solve


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def drawn(ax, role):
    ax.figure.canvas.draw()
    return [artist for artist in ax.get_children() if artist.get_gid() == role]


def test_a_vertical_boundary_at_equal_aspect_on_the_given_axes():
    _, ax = plt.subplots()
    assert plot(solve([[0, 0], [2, 0]], [-1, 1]), ax=ax) is ax
    assert drawn(ax, "boundary")[0].get_path().vertices[:, 0] == pytest.approx([1, 1])
    assert ax.get_aspect() == 1


def test_a_curved_boundary():
    solution = solve(*datasets.ring(), C=1, kernel=RBF(0.5))
    (boundary,) = drawn(plot(solution), "boundary")
    assert solution.decision_function(boundary.get_path().vertices) == pytest.approx(0, abs=0.02)


def test_w_zero():
    ax = plot(solve([[1, 1], [-1, -1], [1, -1], [-1, 1]], [0, 0, 1, 1], C=1))
    assert drawn(ax, "boundary") == []
    assert "w = 0" in ax.get_title()


@pytest.mark.parametrize("kernel", [svmviz.Linear(), RBF(0.1)])
def test_one_feature(kernel):
    (boundary,) = drawn(plot(solve([[0], [4]], [0, 1], kernel=kernel)), "boundary")
    assert boundary.get_path().vertices[:, 0] == pytest.approx(2, abs=1e-3)


def test_three_features_but_not_four():
    assert len(drawn(plot(solve(np.eye(3), [0, 0, 1])), "separator")) == 1
    with pytest.raises(ValueError, match="Choose two columns"):
        plot(solve(np.eye(4), [0, 0, 1, 1]))


def test_labels_stay_text():
    ax = plot(solve([[0, 0], [2, 0]], [r"$\nonsense{$", "_private"]))
    ax.figure.canvas.draw()
    assert [text.get_text() for text in ax.get_legend().get_texts()][:2] == [
        r"$\nonsense{$",
        "_private",
    ]
