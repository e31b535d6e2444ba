"""``svmviz demo``: Voilà, serving one page and nothing else."""

from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from tornado.ioloop import IOLoop
from traitlets.config import Config
from voila.app import Voila

from svmviz._cli.connection import PromptConnection
from svmviz._cli.kernel import ThisPython
from svmviz._cli.serving import LOOPBACK, free_port, go_live, new_token


def serve_demo(file: Path | None, *, port: int, open_browser: bool) -> None:
    if file is not None:
        from svmviz._cli.demo_page import explorer_on

        explorer_on(file)  # a bad file is refused here, and not in front of the class
    token = new_token()
    # Voilà serves files from the notebook's folder, so the notebook has one to itself.
    with TemporaryDirectory(prefix="svmviz-", ignore_cleanup_errors=True) as folder:
        server = Voila(
            config=_page_settings(),
            config_file_paths=[],
            notebook_path=str(_write_notebook(Path(folder), file)),
            root_dir=folder,
            ip=LOOPBACK,
            port=free_port(port),
            token=token,
            open_browser=False,
            log_level="ERROR",
            tornado_settings={
                "allow_remote_access": False,
                "kernel_websocket_connection_class": PromptConnection,
            },
        )
        server.initialize([])
        server.template_paths.append(str(Path(__file__).parent / "templates"))
        loop = IOLoop.current()

        def announce() -> None:
            url = f"{server.connection_url}?token={token}"
            go_live("The demo", url, stop=loop.stop, open_browser=open_browser)

        loop.add_callback(announce)
        server.start()


def _page_settings() -> Config:
    return Config(
        VoilaExporter={"template_file": "demo.html.j2"},
        VoilaConfiguration={
            "allow_template_override": "NO",
            "file_allowlist": [],
            "kernel_spec_manager_class": ThisPython,
        },
    )


def _write_notebook(folder: Path, file: Path | None) -> Path:
    argument = ascii(file and str(file))
    cell = f"from svmviz._cli.demo_page import demo_page\ndemo_page({argument})"
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = nbformat.v4.new_notebook(
        cells=[nbformat.v4.new_code_cell(cell)], metadata={"kernelspec": kernel, "title": "svmviz"}
    )
    path = folder / "svmviz.ipynb"
    nbformat.write(notebook, path)
    return path
