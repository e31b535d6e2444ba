"""The public surface is kept for ever. Lines may join public-surface.txt, and none may leave."""

import dataclasses
import inspect
import pkgutil
import re
import subprocess
import sys
from pathlib import Path

import svmviz

HERE = Path(__file__).parent


def public_objects(owner=svmviz, prefix=""):
    for name in sorted(owner.__all__):
        thing = getattr(owner, name)
        yield prefix + name, thing
        if inspect.ismodule(thing):
            yield from public_objects(thing, f"{name}.")
        elif inspect.isclass(thing):
            yield from ((f"{prefix}{name}.{member}", it) for member, it in members(thing))


def members(kind):
    """What svmviz defines, as against what a class inherits from a library."""
    found = {}
    for base in reversed(kind.__mro__):
        if base.__module__.startswith("svmviz"):
            found |= vars(base)
    if dataclasses.is_dataclass(kind):
        found |= {field.name: None for field in dataclasses.fields(kind)}
    ours = {name: it for name, it in found.items() if not re.match(r"_|set_\w+_request", name)}
    return sorted(ours.items())


def describe(name, thing):
    if isinstance(thing, property):
        return f"{name} (read and write)" if thing.fset else name
    is_made_by_svmviz = thing is svmviz.Solution
    if not callable(thing) or is_made_by_svmviz:
        return name
    if inspect.isclass(thing) and issubclass(thing, Exception):
        return f"{name} < {thing.__base__.__name__}"
    parameters = inspect.signature(thing).parameters.values()
    bare = [parameter.replace(annotation=parameter.empty) for parameter in parameters]
    return f"{name}{inspect.Signature(bare)}"


def surface():
    return [describe(name, thing) for name, thing in public_objects()]


def test_names_signatures_and_defaults():
    assert surface() == (HERE / "public-surface.txt").read_text("utf-8").splitlines()


def test_every_other_module_is_private():
    modules = {module.name for module in pkgutil.iter_modules(svmviz.__path__)}
    assert {name for name in modules if not name.startswith("_")} <= set(svmviz.__all__)


def test_everything_is_documented():
    page = (HERE.parent / "docs/api.md").read_text("utf-8")
    for name, thing in public_objects():
        assert thing is None or inspect.getdoc(thing), name
        if not name.startswith("SVMClassifier."):  # those follow scikit-learn
            assert re.search(rf"\b{name.split('.')[-1]}\b", page), name


def test_importing_is_light():
    heavy = {"anywidget", "ipywidgets", "matplotlib", "pandas", "sklearn"}
    code = f"import sys, svmviz; print(*{heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == ""
