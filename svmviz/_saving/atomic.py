"""Writing a file whole or not at all."""

import shutil
from pathlib import Path
from tempfile import TemporaryDirectory


def write_atomically(path: Path, content: bytes) -> None:
    path = path.expanduser().resolve()
    if not path.parent.is_dir():
        raise ValueError(f"Cannot write {path.name}: there is no folder {path.parent}.")
    # A rename is atomic only within one file system, so draft beside the target.
    with TemporaryDirectory(dir=path.parent, prefix=".svmviz-") as folder:
        draft = Path(folder, path.name)
        draft.write_bytes(content)
        if path.is_file():
            shutil.copymode(path, draft)
        draft.replace(path)
