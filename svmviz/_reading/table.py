"""A file's columns, and the choice of features, label and classes among them."""

import warnings
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from numbers import Integral

import numpy as np

from svmviz._points import Points
from svmviz._reading.cells import as_spreadsheet_text, loosely, quote, to_name
from svmviz._reading.columns import Column
from svmviz._reading.features import default_features
from svmviz._reading.labels import Labels

Key = str | int

_MOST_CLASSES_IN_A_MENU = 20


@contextmanager
def naming_the_file(name: str) -> Iterator[None]:
    """Start the message of any ValueError with the file's name."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from error.__cause__


class Table:
    """The contents of a data file, before any columns are chosen.

    Attributes
    ----------
    name : str
        The file's name.
    columns : tuple of str
        The columns' names, all different.
    default_label : str
        The name of the last column.
    """

    def __init__(self, name: str, columns: Sequence[Column], notes: Sequence[str] = ()) -> None:
        self.name = name
        self.columns = tuple(column.name for column in columns)
        self.default_label = self.columns[-1]
        self._columns = {column.name: column for column in columns}
        self._notes = notes

    def label_choices(self) -> list[str]:
        """Return the columns that have from 2 to 20 classes."""
        return [
            column.name
            for column in self._columns.values()
            # The first test is quick, and spares the second a column of measurements.
            if len(np.unique(column.values)) <= _MOST_CLASSES_IN_A_MENU + 1
            and 2 <= len(Labels(column).names) <= _MOST_CLASSES_IN_A_MENU
        ]

    def feature_choices(self, label: Key | None = None) -> list[str]:
        """Return the numeric columns, less the label and a row index."""
        with naming_the_file(self.name):
            return default_features(self._columns.values(), self._label(label), [])

    def class_names(self, label: Key | None = None) -> list[str]:
        """Return the label's classes in order, so that of two the last is +1."""
        with naming_the_file(self.name):
            return Labels(self._label(label)).names

    def points(
        self,
        *,
        features: Iterable[Key] | Key | None = None,
        label: Key | None = None,
        classes: Iterable[object] | None = None,
    ) -> Points:
        """Return the chosen points. The options are those of `load_points`."""
        notes = list(self._notes)  # Each becomes a warning, but only if there is no error.
        with naming_the_file(self.name):
            label_column = self._label(label)
            labels = Labels(label_column)
            class_names = labels.choose(classes, notes)
            names, columns = self._features(features, label_column, notes)

            signs = labels.signs(*class_names)
            used = signs != 0
            X = np.column_stack([column.numbers(used, notes) for column in columns])
            y = signs[used]

            gaps = np.isnan(np.column_stack([X, y]))
            complete = ~gaps.any(axis=1)
            with_gaps = quote(np.compress(gaps.any(axis=0), [*names, label_column.name]).tolist())
            for sign, class_name in zip((-1, 1), class_names, strict=True):
                if sign not in y[complete]:
                    raise ValueError(
                        f"every row of class {class_name!r} lacks a value in {with_gaps}. "
                        "Fill them in, or choose other columns with features=[...]."
                    )
        if not complete.all():
            notes.append(_dropped(label_column.rows[used][~complete].tolist(), len(y), with_gaps))
        for note in notes:
            warnings.warn(f"{self.name}: {note}", stacklevel=3)
        return Points(X[complete], y[complete], tuple(names), class_names)

    def _label(self, key: Key | None) -> Column:
        return self._find(self.default_label if key is None else key)

    def _features(
        self, keys: Iterable[Key] | Key | None, label: Column, notes: list[str]
    ) -> tuple[list[str], list[Column]]:
        if keys is None:
            keys = default_features(self._columns.values(), label, notes)
        keys = list(keys) if isinstance(keys, Iterable) and not isinstance(keys, str) else [keys]
        columns = [self._find(key) for key in keys]
        if not columns:
            raise ValueError(
                f"no numeric feature was found or chosen among {quote(self.columns)}. "
                "Give the file a column of numbers beside the label, or name one with features=."
            )
        if label in columns:
            raise ValueError(
                f"column {label.name!r} is both the label and a feature. "
                "Choose another label with label=, or other features."
            )
        # A name that was matched loosely keeps the caller's spelling.
        pairs = zip(keys, columns, strict=True)
        return [str(key) if isinstance(key, str) else col.name for key, col in pairs], columns

    def _find(self, key: object) -> Column:
        if isinstance(key, str):
            # An exported name comes back trimmed, and less a leading #, which marks a comment.
            read_back = to_name(as_spreadsheet_text(key))
            for spelling in (key, read_back, read_back.removeprefix("#").strip()):
                if spelling in self._columns:
                    return self._columns[spelling]
            matches = [name for name in self.columns if loosely(name) == loosely(key)]
            if len(matches) == 1:
                return self._columns[matches[0]]
        if isinstance(key, Integral) and not isinstance(key, bool):
            with suppress(IndexError):
                return self._columns[self.columns[int(key)]]
        raise ValueError(
            f"there is no column {key!r}. Use one of the names {quote(self.columns)}, "
            f"or a position from 0 to {len(self.columns) - 1}."
        )


def _dropped(rows: list[int], total: int, columns: str) -> str:
    listed = ", ".join(map(str, rows[:5])) + (", …" if len(rows) > 5 else "")
    noun = "row" if len(rows) == 1 else "rows"
    return f"dropped {len(rows)} {noun} of {total} with no value in {columns} ({noun} {listed})."
