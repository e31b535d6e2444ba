"""The course as web pages that need no Python and no network.

Usage: python -m svmviz._cli.book FOLDER
"""

import re
import shutil
import sys
from collections.abc import Sequence
from importlib.resources import files
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbconvert import HTMLExporter
from nbformat import NotebookNode

from svmviz._cli.kernel import ThisPython
from svmviz._cli.lessons import notebooks

_TEMPLATE = Path(__file__).parent / "templates" / "book.html.j2"
_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
_LINK_TO_NOTEBOOK = re.compile(r"(\]\([\w-]+)\.ipynb(?=[)#])")


def build_book(sources: Sequence[Path], folder: Path) -> None:
    """Run each notebook, and write its page and an index to `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    contents = ["# Support vector machines, by dragging points", ""]
    for source in sources:
        print(f"Rendering {source.name}", flush=True)
        notebook = nbformat.read(source, as_version=4)
        _execute(notebook)
        _make_static(notebook)
        _write_page(notebook, folder / f"{source.stem}.html")
        contents.append(f"- [{_title(notebook)}]({source.stem}.html)")
    contents += ["", "These pages hold still pictures. To move the points, run `svmviz lab`."]
    index = nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell("\n".join(contents))])
    _write_page(index, folder / "index.html")
    shutil.copytree(
        str(files("jupyter_server_mathjax") / "static"),
        folder / "mathjax",
        ignore=shutil.ignore_patterns("mathmaps", "localization", "SVG"),
        dirs_exist_ok=True,
    )


def _execute(notebook: NotebookNode) -> None:
    kernel = AsyncKernelManager(kernel_spec_manager=ThisPython())
    with TemporaryDirectory() as scratch:
        client = NotebookClient(notebook, km=kernel, store_widget_state=False, timeout=600)
        client.execute(cwd=scratch, cleanup_kc=True)


def _make_static(notebook: NotebookNode) -> None:
    """Point links at pages, leave each widget its picture, and drop progress bars."""
    notebook.metadata.pop("widgets", None)
    for cell in notebook.cells:
        if cell.cell_type == "markdown":
            cell.source = _LINK_TO_NOTEBOOK.sub(r"\1.html", cell.source)
        for output in list(cell.get("outputs", [])):
            data = output.get("data", {})
            is_widget = data.pop(_WIDGET_VIEW, None) is not None
            if "image/png" in data:
                output.metadata["alt"] = data.get("text/plain", "").strip("<>")
            elif is_widget and re.match(r"(Int|Float)Progress\(", data["text/plain"]):
                cell.outputs.remove(output)
            elif is_widget:
                raise ValueError(
                    f"This cell's widget has no picture. Show each view on its own.\n{cell.source}"
                )


def _title(notebook: NotebookNode) -> str:
    return notebook.cells[0].source.partition("\n")[0].lstrip("# ")


def _write_page(notebook: NotebookNode, path: Path) -> None:
    notebook.metadata.title = _title(notebook)
    exporter = HTMLExporter(
        template_file=str(_TEMPLATE), exclude_input_prompt=True, exclude_output_prompt=True
    )
    page, _ = exporter.from_notebook_node(notebook, {"is_index": path.stem == "index"})
    path.write_text(page, encoding="utf-8")


if __name__ == "__main__":
    build_book(notebooks(), Path(sys.argv[1]))
    print(f"Open {Path(sys.argv[1], 'index.html').resolve().as_uri()}")
