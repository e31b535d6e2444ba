"""The demo's widgets. This runs in the kernel, once for each visit to the page."""

from pathlib import Path

import ipywidgets as widgets

from svmviz._widgets.explorer import Explorer
from svmviz.views import DualityGame, Lift


def demo_page(file: str | None) -> widgets.Tab:
    try:
        explorer = Explorer() if file is None else explorer_on(Path(file))
    except ValueError as error:  # the file has changed since the demo started
        explorer = Explorer()
        with explorer._changing():
            explorer._notice = str(error)
    views = {"Explorer": explorer, "Lift": Lift(), "Duality game": DualityGame()}
    for view in list(views.values())[1:]:
        widgets.jslink((explorer._board, "large_type"), (view._board, "large_type"))
    return widgets.Tab(list(views.values()), titles=list(views)).add_class("svmviz-demo")


def explorer_on(file: Path) -> Explorer:
    explorer = Explorer()
    try:
        explorer.load(file)
    except OSError as error:
        raise ValueError(
            f"Cannot open {file}: {error.strerror}. Name a data file or a saved scene."
        ) from error
    return explorer
