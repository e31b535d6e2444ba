"""Which columns are the features when the caller names none."""

import re
from collections.abc import Iterable

import numpy as np

from svmviz._reading.columns import Column

ROW_NAMES = "row name"

_IDENTIFIER = re.compile(
    r"(?i:(.*[ _.])?id|index|idx|level_0|unnamed: 0.*|row[ _.]?(names?|number)|#)|.*[a-z]I[dD]"
)
_COUNTER = re.compile(r"X|column 0|(?i:row|obs|observation|n|n[or]\.?|number|sample|case|point)")


def default_features(columns: Iterable[Column], label: Column, notes: list[str]) -> list[str]:
    """Name the numeric columns, less the label and a row index, and note any doubtful case."""
    features = []
    for column in columns:
        if column is label or _holds_identifiers(column):
            continue
        if column.name == ROW_NAMES:
            notes.append(_left_out(column, "it comes first, and has no name in the header"))
        elif column.is_numeric:
            features.append(column)
        elif column.missing.all():
            notes.append(f"column {column.name!r} is left out: it has no values.")
        elif not np.isnan(column.values).all():
            notes.append(f"column {column.name!r} is left out: it has more words than numbers.")
    if len(features) > 2 and _counts_the_rows(features[0]):
        notes.append(_left_out(features.pop(0), "it only counts the rows"))
    return [column.name for column in features]


def _holds_identifiers(column: Column) -> bool:
    """Go by the name, but spare a measurement that happens to be called "index"."""
    if not _IDENTIFIER.fullmatch(column.name):
        return False
    numbers = column.values[~np.isnan(column.values)]
    if column.name.lower() == "index" and len(np.unique(numbers)) < len(numbers):
        return False
    return bool(np.all(numbers == np.round(numbers)))


def _counts_the_rows(column: Column) -> bool:
    # A few made-up points may well have x₁ = 1, 2, 3, so an ordinary name needs a longer run.
    values = column.values
    if not column.is_text or len(values) < (4 if _COUNTER.fullmatch(column.name) else 10):
        return False
    return values[0] in (0, 1) and np.array_equal(values, values[0] + np.arange(len(values)))


def _left_out(column: Column, reason: str) -> str:
    return f"column {column.name!r} is left out: {reason}. To use it, name it in features=[...]."
