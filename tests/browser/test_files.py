import json

import numpy as np
import pytest
from playwright.sync_api import expect

import svmviz
from tests.browser.plane import Plane

MARKUP = "<img src=x onerror=alert(1)></script>$a$"


def upload(plane, path):
    with plane.page.expect_file_chooser() as chooser:
        plane.root.get_by_role("button", name="open…").click()
    chooser.value.set_files(path)


def download(plane, button, path):
    with plane.page.expect_download() as started:
        plane.root.get_by_role("button", name=button).click()
    started.value.save_as(path)
    return path


def test_upload_edit_save_and_reopen(notebook, tmp_path):
    rng = np.random.default_rng(0)
    kinds = ["cat", MARKUP, "owl"]
    rows = [
        f"{20 + 9 * rng.random() + i % 3:.1f};{rng.integers(2e4, 9e4)};{i % 7};{kinds[i % 3]}"
        for i in range(30)
    ]
    table = tmp_path / "pets.csv"
    table.write_text("\n".join([f"age;income;{MARKUP};kind", *rows]).replace(".", ","))
    plane = notebook.show("Explorer()")
    plane.click((0, 0))
    upload(plane, table)
    expect(plane.shapes("point")).to_have_count(20)
    expect(plane.svg).to_contain_text("income")
    expect(plane.text("title").first).to_contain_text("Unequal scales")
    plane.press("Undo")
    assert len(plane.marks()) == 1
    plane.press("Redo")

    plane.choose("up", MARKUP)
    plane.choose("class ▲", "owl")
    expect(plane.svg).to_contain_text(MARKUP)
    expect(plane.text("legend")).to_contain_text(f"{MARKUP}owl")
    expect(plane.root.locator("img")).to_have_count(0)
    plane.tick("standardise")
    assert plane.marks().std(axis=0) == pytest.approx([1, 1], abs=1e-3)
    plane.click((2.2, 0.25))
    saved_points = notebook.value("w.X")
    assert len(saved_points) == 21

    scene = download(plane, "save", tmp_path / "scene.json")
    assert json.loads(scene.read_text())["X"] == saved_points
    plane.root.get_by_text("export ▾").click()
    exported = download(plane, "points (CSV)", tmp_path / "points.csv")
    assert svmviz.load_points(exported, features=[0, 1], label="class").X.tolist() == saved_points

    drawn = plane.marks()
    plane = notebook.show("Explorer()")
    upload(plane, scene)
    expect(plane.shapes("point")).to_have_count(21)
    assert plane.marks() == pytest.approx(drawn, abs=1e-3)
    assert notebook.value("w.X") == saved_points


def test_a_failed_upload_explains_itself_and_keeps_the_points(notebook, tmp_path):
    plane = notebook.show("Explorer(datasets.separable())")
    for name, content, reason in (
        ("words.csv", b"just some words\n", "words.csv"),
        ("cut.json", b'{"format": "svmviz-scene", "X": [[1', "damaged"),
        ("huge.csv", b"1,2,1\n" * 2_000_000, "upload limit"),
    ):
        (tmp_path / name).write_bytes(content)
        upload(plane, tmp_path / name)
        expect(plane.text("notice")).to_contain_text(reason)
    assert len(plane.marks()) == 20
    notebook.assert_draws_solution(plane)


def test_the_exported_page_works_offline(browser, tmp_path):
    X, y = svmviz.datasets.overlapping(m=14)
    svmviz.Explorer(X, np.where(y > 0, "yes", MARKUP)).export(tmp_path / "svm.html")
    page, requests, errors = browser.new_page(offline=True), [], []
    page.on("request", lambda request: requests.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    page.goto((tmp_path / "svm.html").as_uri())
    plane = Plane(page)
    expect(plane.text("legend")).to_contain_text(MARKUP)
    for stop, C in ((40, 0.1), (80, 10)):
        page.get_by_label("C", exact=True).fill(str(stop))
        solution = svmviz.solve(X, y, C=C)
        assert solution.decision_function(plane.outline("boundary")) == pytest.approx(0, abs=1e-3)
    page.mouse.move(*plane.pixels("point")[solution.support[0]])
    expect(plane.text("tooltip")).to_contain_text(f"α = {solution.alpha[solution.support[0]]:.4g}")
    assert (len(requests), errors) == (1, [])
    page.close()
