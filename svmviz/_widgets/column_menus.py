"""Menus that choose two features and two classes from an opened data file."""

import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

import ipywidgets as widgets

from svmviz._points import Points
from svmviz._widgets.view import row

if TYPE_CHECKING:
    from svmviz._reading import Table


class Choice(NamedTuple):
    label: str
    features: tuple[str, ...]
    classes: tuple[str, ...]


class ColumnMenus:
    def __init__(self, on_change: Callable[..., None]) -> None:
        captions = ("across", "up", "label", "class ●", "class ▲")
        self._menus = [widgets.Dropdown(description=caption) for caption in captions]
        for menu in self._menus:
            menu.observe(on_change, "value")
        self.row = row(*self._menus)
        self._table: Table | None = None
        self._choice: Choice | None = None
        # Edits keep the tuple of feature names, so it tells which choice an undo has returned to.
        self._choices: list[tuple[tuple[str, ...], Choice]] = []
        self._just_chosen = False

    def open(self, table: "Table") -> None:
        """Start on the likeliest label: the last column if it has two classes, or else words."""
        labels = table.label_choices()
        if not labels:
            raise ValueError(
                f"{table.name} has no column of class labels. Add one, with two values."
            )
        if table.default_label in labels and len(table.class_names(table.default_label)) == 2:
            label = table.default_label
        else:
            numeric = table.feature_choices(table.default_label) + [table.default_label]
            label = next((name for name in labels if name not in numeric), labels[-1])
        self._choice = _settled(table, Choice(label, (), ()), None)
        self._table, self._choices, self._just_chosen = table, [], True

    def read(self) -> None:
        assert self._table is not None
        across, up, label, *classes = (menu.value for menu in self._menus)
        self._just_chosen = True
        self._choice = _settled(self._table, Choice(label, (across, up), (*classes,)), self._choice)

    def points(self) -> tuple[Points, str]:
        """The chosen points, and whatever the reader warned of."""
        assert self._table is not None
        assert self._choice is not None
        with warnings.catch_warnings(record=True, action="always") as caught:
            points = self._table.points(**self._choice._asdict())
        return points, " ".join(str(warning.message) for warning in caught or [])

    def show_for(self, points: Points) -> None:
        """Show the choice that these points came from, or nothing if they came from elsewhere."""
        if self._just_chosen and self._choice:
            self._choices.insert(0, (points.feature_names, self._choice))
        choice = next((c for names, c in self._choices if names is points.feature_names), None)
        self.row.layout.display = None if choice else "none"
        if self._table and choice and (self._just_chosen or choice != self._choice):
            features = self._table.feature_choices(choice.label)
            classes = self._table.class_names(choice.label)
            options = features, features, self._table.label_choices(), classes, classes
            values = *choice.features, choice.label, *choice.classes
            for menu, offered, value in zip(self._menus, options, values, strict=True):
                menu.options, menu.value = offered, value
        self._choice, self._just_chosen = choice, False


def _settled(table: "Table", wanted: Choice, before: Choice | None) -> Choice:
    features = table.feature_choices(wanted.label)
    if len(features) < 2:
        raise ValueError(
            f"{table.name} needs two numeric columns beside the label {wanted.label!r}, and has "
            f"{len(features)}. Check that those columns hold only numbers."
        )
    classes = table.class_names(wanted.label)
    return Choice(
        wanted.label,
        _two_of(features, wanted.features, before.features if before else ()),
        _two_of(classes, wanted.classes, before.classes if before else ()),
    )


def _two_of(
    offered: list[str], wanted: tuple[str, ...], before: tuple[str, ...]
) -> tuple[str, ...]:
    """Two different names. Choosing what the other menu shows swaps the two."""
    if len(set(wanted)) == 1:
        wanted = before[::-1]
    return tuple(dict.fromkeys(name for name in (*wanted, *offered) if name in offered))[:2]
