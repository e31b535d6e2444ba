"""Find the table in a grid of text: its names, its rows of data and its columns."""

import re
from collections import Counter

import numpy as np

from svmviz._reading.cells import is_missing, is_number, quote, to_name
from svmviz._reading.columns import Column, proven_decimal_marks
from svmviz._reading.features import ROW_NAMES
from svmviz._reading.header import Pattern, Row, split_at_header
from svmviz._reading.table import Table

_TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average|median|std|count):?", re.IGNORECASE)


def find_table(name: str, rows: list[Row], *, separator: str | None = None) -> Table:
    """Build a table from rows of cells. A worksheet's rows have no `separator`."""
    comments = [row for row in rows if _is_comment(row)]
    rows = [row for row in rows if any(row.cells) and not _is_comment(row)]
    pattern = Pattern(rows)
    header, body = split_at_header(rows, pattern)
    header = header or _commented_header(comments, body[0], pattern)
    notes: list[str] = []
    body = _without_remarks(body, pattern, notes)

    names = _names(header, body, pattern, separator, notes) if header else []
    width = len(names) if names else pattern.width
    grid = np.array([_exactly(width, row) for row in body], dtype=object)
    row_numbers = np.array([row.number for row in body])

    kept = [at for at in range(width) if (names and names[at]) or any(grid[:, at])]
    names = [names[at] if names else "" for at in kept]
    grid = grid[:, kept]
    if not names[0] and all(names[1:]):
        names[0] = ROW_NAMES

    mark = _usual_decimal_mark(grid.ravel().tolist(), separator)
    columns = [
        Column(unique_name, grid[:, at], row_numbers, mark)
        for at, unique_name in enumerate(_made_unique(names))
    ]
    return Table(name, columns, notes)


def _is_comment(row: Row) -> bool:
    first = row.cells[0] if row.cells else ""
    if not first.startswith(("#", "%")) or is_missing(first):
        return False
    # Beside numbers, "#12" or "#N/A" is a cell of data.
    return bool(re.match(r"[#%]+(\s|$)", first)) or not any(map(is_number, row.cells))


def _commented_header(comments: list[Row], first_row: Row, pattern: Pattern) -> Row | None:
    """Find a header such as NumPy's "# x,y,label"."""
    for number, (first, *others) in reversed(comments):
        cells = [re.sub(r"^#\s*(?=\w)", "", first), *others]
        if len(cells) > pattern.width and not cells[0].strip("#%"):
            cells = others
        row = Row(number, cells)
        fits = len(cells) == pattern.width and len(row.filled) > 1
        if number < first_row.number and fits and pattern.is_text(row):
            return row
    return None


def _without_remarks(body: list[Row], pattern: Pattern, notes: list[str]) -> list[Row]:
    """Take off units above the data, and totals or a footnote below them."""

    def is_footer(row: Row) -> bool:
        first = row.filled[0]
        if _TOTAL.fullmatch(first):
            return sum(first in other.cells for other in body) == 1 and not has_a_class(row)
        is_sentence = len(row.cells) != pattern.width and first[0] not in "+-−.0123456789"
        return pattern.is_text(row) or (is_sentence and not pattern.has_numbers(row))

    def has_a_class(row: Row) -> bool:
        return row.filled[0] != row.cells[-1] and row.cells[-1].isalpha()

    start, end = 0, len(body)
    while start < end - 1 and pattern.is_text(body[start]):
        start += 1
    while end > start + 1 and is_footer(body[end - 1]):
        end -= 1
    if not body:
        raise ValueError("there is a header but no rows of data. Add a row for each point.")
    if remarks := body[:start] + body[end:]:
        number, text = remarks[0].number, quote([" ".join(remarks[0].filled)])
        others = f", and {len(remarks) - 1} more like it" if remarks[1:] else ""
        notes.append(f"skipped row {number} ({text}) as not data{others}.")
    return body[start:end]


def _names(
    header: Row, body: list[Row], pattern: Pattern, separator: str | None, notes: list[str]
) -> list[str]:
    """Return a name, perhaps empty, for each column, or nothing if the header is a title."""
    names = [to_name(cell) for cell in header.cells]
    if len(names) >= pattern.width and not any(names[pattern.width :]):
        return names[: pattern.width]
    if len(names) < pattern.width and not any(any(row[len(names) :]) for row in pattern.sample):
        return names

    # R writes no cell in the header above its row names.
    is_one_short = len(names) == pattern.width - 1
    first_cells = [row.cells[0] for row in body]
    if is_one_short and first_cells in (_counting(0, len(body)), _counting(1, len(body))):
        return ["", *names]
    if header.number + 1 < body[0].number:
        return []
    if is_one_short and _could_be_row_names(first_cells):
        if any(map(is_number, first_cells)):
            notes.append("the header is one name short, so the first column is read as row names.")
        return ["", *names]

    misfit = f"row {header.number} has {len(names)} names for {pattern.width} columns of data"
    has_points = any("." in cell for cells in pattern.sample for cell in cells)
    if separator == "," and len(names) < pattern.width and not has_points:
        raise ValueError(
            f"{misfit}. Put quotes around numbers with a decimal comma, give each column a name, "
            "or leave an empty row below a title."
        )
    notes.append(
        f"{misfit}, so it is read as a title. If it is the header, give each column one name, "
        "in quotes if it contains the separator."
    )
    return []


def _counting(start: int, length: int) -> list[str]:
    return [str(number) for number in range(start, start + length)]


def _could_be_row_names(cells: list[str]) -> bool:
    return len(set(cells)) == len(cells) and all(c.isdecimal() or not is_number(c) for c in cells)


def _exactly(width: int, row: Row) -> list[str]:
    """Return the row's cells. With too few or too many, nobody can say which is which."""
    if len(row.cells) < width or any(row.cells[width:]):
        raise ValueError(
            f"row {row.number} has {len(row.cells)} cells where the table has {width}: "
            f"{quote(row.cells, at_most=6)}. Write NA for a missing value, put quotes around "
            "a cell that contains the separator, or delete the row."
        )
    return row.cells[:width]


def _usual_decimal_mark(cells: list[str], separator: str | None) -> str | None:
    marks = proven_decimal_marks(cells)
    if len(marks) == 1:
        return marks.pop()
    if marks or separator == ";":
        return None
    # Nothing proves either mark. 1.234 then has its everyday meaning, but 1,234 stays in doubt.
    return None if any("," in cell and is_number(cell) for cell in cells) else "."


def _made_unique(names: list[str]) -> list[str]:
    names = [name or f"column {at}" for at, name in enumerate(names)]
    while len(counts := Counter(names)) < len(names):
        names = [n if counts[n] == 1 else f"{n} (column {at})" for at, n in enumerate(names)]
    return names
