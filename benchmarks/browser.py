"""How closely the boundary follows the hand in JupyterLab, beside the usual recipe.

Run with ``python -m benchmarks.browser``. docs/performance.md gives the method.
"""

import os
import sys
import tempfile
from pathlib import Path

import numpy as np
from playwright.sync_api import Page, expect

from svmviz._cli.connection import PROMPT_CONNECTION
from tests.browser.lab import Notebook, chromium, find_chromium, lab_server
from tests.browser.plane import Plane

MOVES, ROUNDS = 200, 3
LOOP = np.array([[50, 10], [40, -40], [-10, -50], [0, 0]])
EDITS = 5_000
SERVERS = {
    "svmviz lab": [f"--ServerApp.kernel_websocket_connection_class={PROMPT_CONNECTION}"],
    "jupyter lab": [],
}

SETUP = """
import gc, json, psutil
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import FloatLogSlider, interact
from sklearn.svm import SVC
from svmviz import RBF, Explorer, datasets, views
X, y = datasets.overlapping(m=100)
"""
# Each picture's width records its C, which tells which pointer move it answers.
RECIPE = """
@interact(C=FloatLogSlider(1, min=-3, max=3, step=0.05, layout={"width": "420px"}))
def recipe(C):
    model = SVC(kernel="linear", C=C).fit(X, y)
    xs, ys = np.meshgrid(np.linspace(-5, 5, 50), np.linspace(-3.5, 3.5, 50))
    f = model.decision_function(np.c_[xs.ravel(), ys.ravel()]).reshape(xs.shape)
    figure, ax = plt.subplots()
    ax.scatter(*X.T, c=y)
    ax.contour(xs, ys, f, levels=[-1, 0, 1], colors="k", linestyles=["--", "-", "--"])
    display(figure, metadata={"image/png": {"width": 460 + round(20 * np.log10(C))}})
    plt.close(figure)
"""
RECORDER = Path(__file__).with_name("recorder.js").read_text(encoding="utf-8")


def sweep(page: Page, start: np.ndarray, corners: np.ndarray, kind: str) -> tuple[float, float]:
    """Drag through some corners, a move a frame. Return redraws a second and median delay in ms."""
    page.mouse.move(*start)
    page.mouse.down()
    page.evaluate(RECORDER, kind)
    # Playwright's own mouse waits two frames a move, which would halve every rate.
    devtools = page.context.new_cdp_session(page)
    legs = np.linspace([[0, 0], *corners[:-1]], corners, MOVES // len(corners), axis=1)
    for x, y in start + legs.reshape(-1, 2):
        move = {"type": "mouseMoved", "x": x, "y": y, "button": "left", "buttons": 1}
        devtools.send("Input.dispatchMouseEvent", move)
    seconds, delays = page.evaluate("window.stopRecording()")
    page.mouse.up()
    page.wait_for_timeout(1500)
    return len(delays) / seconds, float(np.median(delays))


def slide(page: Page, kind: str) -> tuple[float, float]:
    """Sweep the slider from its middle to one end, to the other, and back."""
    handle, track = (
        page.locator(part).first.bounding_box() for part in (".noUi-handle", ".noUi-base")
    )
    assert handle
    assert track
    start = np.array([handle["x"] + handle["width"] / 2, handle["y"] + handle["height"] / 2])
    return sweep(page, start, np.outer([1, 0, -1, 0], [0.49 * track["width"], 0]), kind)


def show(notebook: Notebook, code: str) -> None:
    notebook.command("notebook:clear-all-cell-outputs")
    notebook.run(code)
    notebook.command("notebook:hide-all-cell-code")


def drag(notebook: Notebook, explorer: str) -> tuple[float, float]:
    """Loop with the worst-placed point, which stays a support vector."""
    show(notebook, f"w = {explorer}; w")
    plane = Plane(notebook.page)
    start = plane.pixels("point")[notebook.value("np.argmax(w.solution.slacks)")]
    return sweep(notebook.page, start, LOOP, "drag")


def one_round(notebook: Notebook) -> dict[str, tuple[float, float]]:
    page, found = notebook.page, {}
    show(notebook, RECIPE)
    expect(page.locator(".jp-RenderedImage img")).to_be_visible(timeout=60_000)
    found["recipe"] = slide(page, "recipe")
    found["drag"] = drag(notebook, "Explorer(X, y)")
    page.mouse.move(0, 0)
    expect(Plane(page).board).to_have_attribute("data-prepared", "121", timeout=120_000)
    found["slide C"] = slide(page, "slider")
    found["drag, RBF, 200 points"] = drag(
        notebook, "Explorer(datasets.overlapping(m=200), kernel=RBF(0.5))"
    )
    show(notebook, "views.Lift(datasets.ring(m=100))")
    box = Plane(page).panel("lift").bounding_box()
    assert box
    found["rotate the lift"] = sweep(page, np.array([box["x"] + 150, box["y"] + 90]), LOOP, "turn")
    return found


def memory(notebook: Notebook) -> None:
    """Edit from the keyboard, each edit answered before the next, and weigh both sides."""
    show(notebook, "w = Explorer(X, y); w")
    plane = Plane(notebook.page)
    devtools = notebook.page.context.new_cdp_session(notebook.page)
    edit = """async (svg, count) => {
        const press = key => svg.dispatchEvent(new KeyboardEvent("keydown", {key}));
        const board = svg.closest(".svmviz-board");
        for (let k = 0; k < count; k++) {
            press("n");
            press(k % 200 < 100 ? "ArrowUp" : "ArrowDown");
            while (board.ariaBusy === "true") await new Promise(done => setTimeout(done, 2));
        }
    }"""
    print(f"\n{'edits':>6}{'kernel, MB':>12}{'page heap, MB':>15}")
    for done in range(1000, EDITS + 1, 1000):
        plane.svg.evaluate(edit, 1000)
        devtools.send("HeapProfiler.collectGarbage")
        heap = devtools.send("Runtime.getHeapUsage")["usedSize"]
        kernel = notebook.value("gc.collect() * 0 + psutil.Process().memory_info().rss")
        print(f"{done:>6}{kernel / 1e6:>12.0f}{heap / 1e6:>15.0f}", flush=True)


def report(rounds: list[dict[str, tuple[float, float]]]) -> None:
    found = {name: np.median([one[name] for one in rounds], axis=0) for name in rounds[0]}
    targets = {"drag": "≥ 3, ≤ 0.5", "slide C": "≥ 8, ≤ 0.15"}
    print(f"{'':24}{'redraws/s':>10}{'÷ recipe':>10}{'delay, ms':>11}{'÷ recipe':>10}   target")
    for name, (rate, delay) in found.items():
        rate_ratio, delay_ratio = found[name] / found["recipe"]
        figures = f"{rate:>10.1f}{rate_ratio:>10.1f}{delay:>11.0f}{delay_ratio:>10.2f}"
        figures = figures.replace("nan", "  –")  # only slacks tell which move a scene answers
        print(f"{name:24}{figures}   {targets.get(name, '')}")
    share = found["drag, RBF, 200 points"][0] / found["drag"][0]
    print(f"RBF keeps {share:.2f} of the linear drag rate (target ≥ 0.5).", flush=True)


def main() -> None:
    if find_chromium() is None:
        sys.exit("The browser benchmark needs Chromium: install one, or set CHROMIUM to its path.")
    os.environ.update(OMP_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")
    for server, options in SERVERS.items():
        with (
            tempfile.TemporaryDirectory() as name,
            lab_server(Path(name), *options) as lab,
            chromium() as browser,
        ):
            page = browser.new_page(viewport={"width": 1366, "height": 768})
            notebook = Notebook(page, Path(name), lab)
            notebook.execute(SETUP)
            print(f"\nJupyterLab as `{server}` starts it")
            report([one_round(notebook) for _ in range(ROUNDS)])
            if not options:
                memory(notebook)


if __name__ == "__main__":
    main()
