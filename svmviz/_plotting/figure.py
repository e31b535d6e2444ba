"""A whole scene as a figure: for slides, and for readers who have no kernel."""

import io
import textwrap

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.gridspec import SubplotSpec

from svmviz._plotting.artists import draw_legend, draw_panel, draw_space, literal
from svmviz._scene.shapes import Panel, Scene, Space


def picture(scene: Scene, file_format: str, *, dpi: int, readouts: bool) -> bytes:
    """The scene as the content of an SVG, PDF or PNG file."""
    figure = Figure(
        figsize=(10.5 if scene.side else 9 if readouts else 7, 5.3), layout="constrained"
    )
    if scene.side or readouts:
        columns = figure.add_gridspec(1, 2, width_ratios=(3, 2 if scene.side else 1.1))
        _draw_side(figure, columns[1], scene, readouts=readouts)
    else:
        columns = figure.add_gridspec(1, 1)
    ax = figure.add_subplot(columns[0])
    draw_panel(ax, scene.plane)
    below = {"loc": "upper center", "bbox_to_anchor": (0.5, -0.13)}
    draw_legend(ax, scene.legend, ncols=4, frameon=False, columnspacing=1.2, **below)
    if scene.message:
        lines = [*textwrap.wrap(scene.message, 75), scene.plane.title]
        literal(ax.set_title("\n".join(lines).strip(), size="small"))
    content = io.BytesIO()
    with mpl.rc_context({"svg.fonttype": "none"}):  # an SVG's text stays text, in any script
        figure.savefig(content, format=file_format, dpi=dpi, bbox_inches="tight")
    return content.getvalue()


def _draw_side(figure: Figure, place: SubplotSpec, scene: Scene, *, readouts: bool) -> None:
    rows: list[list[Panel | Space]] = []
    for panel in scene.side:
        if _is_half(panel) and rows and len(rows[-1]) == 1 and _is_half(rows[-1][0]):
            rows[-1].append(panel)
        else:
            rows.append([panel])
    heights = [1 / (len(row) * getattr(row[0], "aspect", 1)) for row in rows]
    heights += [0.055 * len(scene.readouts)] * readouts
    grid = place.subgridspec(len(heights), 2, height_ratios=heights)
    for r, row in enumerate(rows):
        for c, panel in enumerate(row):
            cell = grid[r, c] if _is_half(panel) else grid[r, :]
            if isinstance(panel, Space):
                draw_space(figure.add_subplot(cell, projection="3d"), panel)
            else:
                draw_panel(figure.add_subplot(cell), panel)
    if readouts:
        ax = figure.add_subplot(grid[-1, :])
        ax.set_axis_off()
        for x, align, column in zip(
            (0, 1), ("left", "right"), zip(*scene.readouts, strict=True), strict=True
        ):
            literal(
                ax.text(
                    x, 0.5, "\n".join(column), ha=align, va="center", size="small", linespacing=1.6
                )
            )


def _is_half(panel: Panel | Space) -> bool:
    return isinstance(panel, Panel) and panel.half_width
