"""The small quadratic programme."""

import numpy as np

from svmviz._scene.hand_line import HandLine
from svmviz._scene.shapes import Scene
from svmviz._scene.viewport import Viewport
from svmviz._scene.views.qp import qp_scene, solve_qp
from svmviz._validation import Array
from svmviz._widgets.view import Edit, View

_START = [((-0.4, -1.9), -0.25), ((2.4, -0.4), -1.45), ((3.2, -2.3), 2.2)]  # pivots and angles


class SmallQP(View):
    """Minimise a quadratic over three half-planes, and see the gradients balance.

    Parameters
    ----------
    large_type : bool
        Start with large type, for a projector.

    Examples
    --------
    >>> (SmallQP().multipliers > 0).tolist()
    [True, True, False]
    """

    _hint = "Drag the minimum ●, or move ■ and turn ◆ a constraint. Which multipliers are zero?"

    def __init__(self, *, large_type: bool = False) -> None:
        super().__init__(large_type=large_type)
        self._board.editable = False
        self._viewport = Viewport()
        self._minimum = np.array([-1.9, 1.4])
        self._constraints = [
            HandLine(np.array(pivot), np.array([np.cos(angle), np.sin(angle)]))
            for pivot, angle in _START
        ]
        self._optimum = solve_qp(self._minimum, self._constraints)
        self._open()

    @property
    def x(self) -> Array | None:
        """The constrained minimum, or None when no point satisfies all the constraints."""
        return self._optimum.x.copy() if self._optimum else None

    @property
    def multipliers(self) -> Array | None:
        """The multiplier λₖ of each constraint, or None when no point satisfies them all."""
        return self._optimum.multipliers.copy() if self._optimum else None

    def _scene(self) -> Scene:
        return qp_scene(self._viewport, self._minimum, self._constraints, self._optimum)

    def _apply(self, edit: Edit) -> None:
        match edit:
            case {"kind": "view", "bounds": bounds}:
                self._viewport = Viewport(*bounds)
            case {"kind": "fit"}:
                self._viewport = Viewport()
            case {"handle": "minimum", "position": position}:
                self._minimum = np.array(position, float)
            case {"handle": handle, "position": position}:
                k, part = int(handle.split()[0]), handle.split()[1]
                self._constraints[k] = self._constraints[k].dragged(part, np.array(position, float))
        self._optimum = solve_qp(self._minimum, self._constraints)
