"""Finding the course, and giving a student a copy of it."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]


def notebooks() -> list[Path]:
    """The course, in order. A wheel has it inside the package, and a clone beside it."""
    inside = _PACKAGE / "_notebooks"
    return sorted((inside if inside.is_dir() else _PACKAGE.parent / "notebooks").glob("*.ipynb"))


def copy_lessons(folder: Path) -> str:
    """Copy the notebooks that `folder` lacks, and say what was done."""
    course = notebooks()
    try:
        folder.mkdir(parents=True, exist_ok=True)
        copied = sum(_copy_if_absent(notebook, folder / notebook.name) for notebook in course)
    except OSError as error:
        cause = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        raise ValueError(
            f"Cannot put the lessons in {folder}: {cause}. Name a folder that you can write to."
        ) from error
    if copied == len(course):
        return f"Copied {copied} notebooks to {folder}"
    return (
        f"Copied {copied} and kept your {len(course) - copied} in {folder}\n"
        "For a fresh copy of a notebook, rename yours and run this again."
    )


def _copy_if_absent(source: Path, target: Path) -> bool:
    try:
        file = target.open("xb")
    except FileExistsError:
        return False
    try:
        with file:
            file.write(source.read_bytes())
    except BaseException:
        target.unlink()  # or the next run would take the stump for the student's work
        raise
    return True
