"""The lessons' widgets. Each opens on a good example with no arguments.

All but `SmallQP` have an editable plane like the explorer's, and its `X`, `y`, `C`, `kernel`,
`solution`, `set_points`, `undo` and `redo`.

Examples
--------
>>> from svmviz import views
>>> view = views.KKT(C=0.1)
>>> view.solution.certified
True
"""

from svmviz._widgets.views.by_hand import BeatTheSolver
from svmviz._widgets.views.game import DualityGame
from svmviz._widgets.views.gram import KernelTable
from svmviz._widgets.views.lift import Lift
from svmviz._widgets.views.linked import KKT, Hulls
from svmviz._widgets.views.path import CPath
from svmviz._widgets.views.qp import SmallQP

__all__ = [
    "BeatTheSolver",
    "CPath",
    "DualityGame",
    "Hulls",
    "KKT",
    "KernelTable",
    "Lift",
    "SmallQP",
]
