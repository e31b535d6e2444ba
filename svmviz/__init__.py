"""Learn and teach support vector machines by dragging points.

Examples
--------
>>> import svmviz
>>> solution = svmviz.solve([[0, 0], [2, 0]], [-1, 1])
>>> print(f"margin {solution.margin:g}, certified {solution.certified}")
margin 1, certified True
"""

from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING
from typing import Any as _Any

_HOMES = {
    "IndefiniteKernelError": "_errors",
    "NotSeparableError": "_errors",
    "PrecisionError": "_errors",
    "PrecisionWarning": "_errors",
    "Linear": "_kernels",
    "Polynomial": "_kernels",
    "RBF": "_kernels",
    "Tanh": "_kernels",
    "repair_kernel": "_kernels",
    "Points": "_points",
    "load_points": "_reading",
    "Solution": "_solution",
    "solve": "_solver",
    "solve_dual": "_solver",
    "solve_primal": "_solver",
    "SVMClassifier": "_estimator",
    "plot": "_plotting",
    "Explorer": "_widgets.explorer",
}


def __getattr__(name: str) -> _Any:
    if name in _HOMES:
        return getattr(_import_module(f"svmviz.{_HOMES[name]}"), name)
    if name in ("datasets", "exercises", "figures", "formulations", "views"):
        return _import_module(f"svmviz.{name}")
    raise AttributeError(f"module 'svmviz' has no attribute {name!r}")
