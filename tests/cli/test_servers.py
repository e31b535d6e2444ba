"""`svmviz lab` and `svmviz demo`, from start to stop. Starting is slow, so each test goes far."""

import shlex
import signal
import socket
import sys

import pytest
from playwright.sync_api import expect as eventually

from tests.cli.running import offline_page, serving

PLANE = ".svmviz-plane:visible"


def count(page, role, number):
    eventually(page.locator(f"{PLANE} [data-role={role}]")).to_have_count(number, timeout=60_000)


def assert_clicks_draw_a_boundary(page):
    page.get_by_role("button", name="Clear all points").click()
    count(page, "point", 0)
    count(page, "boundary", 0)
    box = page.locator(PLANE).bounding_box()
    for share, button in ((0.3, "left"), (0.7, "right")):
        position = {"x": share * box["width"], "y": 0.5 * box["height"]}
        page.locator(PLANE).click(position=position, button=button)
    count(page, "point", 2)
    count(page, "boundary", 1)


def assert_stops_cleanly(server, number):
    kernels = server.kernels()
    assert kernels
    assert "Traceback" not in server.stop(number)
    assert not any(kernel.is_running() for kernel in kernels)


@pytest.fixture
def taken_port():
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        yield squatter.getsockname()[1]


def test_lab_opens_the_playground_offline_and_stops_on_ctrl_c(browser, tmp_path, taken_port):
    arguments = ("lab", "my course é", "--no-browser", "--port", str(taken_port))
    with serving(tmp_path, *arguments) as server, offline_page(browser) as page:
        assert len(list((tmp_path / "my course é").glob("*.ipynb"))) == 8
        assert f"Port {taken_port} is not free" in server.output
        assert server.addresses() == {"127.0.0.1"}
        (tmp_path / "my course é/marks.svg").write_text("top marks")
        assert server.fetch("/api/contents")[0] == 403
        for path in ("/files/marks.svg", "/voila/files/marks.svg"):
            assert "top marks" not in server.fetch(path)[1]

        page.goto(server.url)
        page.get_by_text("| Idle").wait_for()
        page.locator(".jp-CodeCell .cm-content").click()
        page.keyboard.press("Shift+Enter")
        count(page, "boundary", 1)
        assert_clicks_draw_a_boundary(page)
        assert page.get_by_text("Jupyter news").count() == 0
        assert_stops_cleanly(server, signal.SIGINT)


def test_demo_shows_a_file_and_three_tabs_offline_and_stops_on_sigterm(browser, tmp_path):
    name = 'it\'s "mine" é.csv'
    (tmp_path / name).write_text("height,weight,kind\n1,2,cat\n2,1,cat\n6,7,dog\n")
    arguments = ("demo", name, "--no-browser", "--port", "0")
    with serving(tmp_path, *arguments) as server, offline_page(browser) as page:
        page.goto(server.url)
        count(page, "point", 3)
        count(page, "boundary", 1)
        assert "height" in page.locator(PLANE).text_content()
        assert "import" not in page.locator("body").inner_text()
        assert_clicks_draw_a_boundary(page)

        page.get_by_role("button", name="Large type").click()
        page.get_by_role("tab", name="Lift").click()
        page.locator(".svmviz-large [data-panel=lift]:visible").wait_for()
        page.get_by_role("tab", name="Duality game").click()
        page.get_by_role("button", name="hint").wait_for()
        page.get_by_role("tab", name="Explorer").click()
        count(page, "point", 2)
        assert_stops_cleanly(server, signal.SIGTERM)


def test_demo_opens_the_browser_and_gives_strangers_nothing(tmp_path, taken_port):
    (tmp_path / "marks.svg").write_text("top marks")
    (tmp_path / "voila.json").write_text('{"VoilaConfiguration": {"file_allowlist": [".*"]}}')
    mock_browser = shlex.join([sys.executable, "-c", "import sys; print(sys.argv[1])"])
    arguments = ("demo", "--port", str(taken_port))
    with serving(tmp_path, *arguments, BROWSER=f"{mock_browser} %s") as server:
        assert server.process.stdout.readline().strip() == server.url
        assert server.port != taken_port
        assert server.addresses() == {"127.0.0.1"}
        for path in ("/", "/?token=guess"):
            assert 'type="password"' in server.fetch(path)[1]
        assert server.kernels() == []
        token = server.url.partition("?")[2]
        for path in ("marks.svg", "svmviz.ipynb"):
            assert server.fetch(f"/voila/files/{path}?{token}")[0] == 403
        assert "Traceback" not in server.stop(signal.SIGINT)
