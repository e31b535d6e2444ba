"""The JavaScript and CSS, as the page needs them."""

import re
from importlib.resources import files

_IMPORT = re.compile(r'^import [^;]+ from "\./(\w+\.js)";\n', re.MULTILINE)


def read(name: str) -> str:
    return (files(__package__) / "js" / name).read_text(encoding="utf-8")


def bundle(entry: str) -> str:
    """Join a module and all that it imports, since anywidget takes a single file.

    The modules end up in one scope, so their top-level names must differ.
    """
    modules: dict[str, str] = {}

    def add(name: str) -> None:
        source = read(name)
        for imported in _IMPORT.findall(source):
            if imported not in modules:
                add(imported)
        modules[name] = _IMPORT.sub("", source)

    add(entry)
    return "\n".join(modules.values())
