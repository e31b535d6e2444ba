"""Tell a header from a title above it and from the data below it."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress, pairwise
from statistics import median_low
from typing import NamedTuple, TypeVar

from svmviz._reading.cells import is_missing, is_number, is_quantity, is_word, loosely

Item = TypeVar("Item")


class Row(NamedTuple):
    """The cells of one row, and its number in the file, counted from 1."""

    number: int
    cells: list[str]

    @property
    def filled(self) -> list[str]:
        """The cells that are not empty."""
        return [cell for cell in self.cells if cell]


def spread_sample(items: Sequence[Item], size: int = 100) -> Sequence[Item]:
    """Return about `size` items from all over, so that a long preamble cannot dominate."""
    return items[:: max(1, len(items) // size)]


class Pattern:
    """What a typical row of data looks like, against which the first and last rows are judged.

    Attributes
    ----------
    width : int
        The usual number of cells.
    sample : list of list of str
        The cells of some rows of that width.
    """

    def __init__(self, rows: Sequence[Row]) -> None:
        is_wide = bool(rows) and len(rows[len(rows) // 2].cells) > 200
        rows = spread_sample(rows, 10 if is_wide else 100)
        sample = [row.cells for row in rows if len(row.filled) > 1]
        sample = [cells for cells in sample if any(map(is_quantity, cells))]
        if not sample:
            raise ValueError(
                "no rows of data were found. Each row needs at least one number and a label, "
                "separated by commas, semicolons, tabs, pipes or spaces."
            )
        # Of two widths that are as common, the later is the table's and the earlier a title's.
        self.width = Counter(map(len, reversed(sample))).most_common(1)[0][0]
        self.sample = [cells for cells in sample if len(cells) == self.width]
        # A header such as "0,1,label" has slipped into the sample if it is there at all.
        self._columns = list(zip(*(self.sample[1:] or self.sample), strict=True))
        self._numeric = [
            2 * sum(map(is_quantity, cells)) > sum(not is_missing(cell) for cell in cells)
            for cells in self._columns
        ]
        self._usual_numbers = median_low(self._count(cells)[0] for cells in self.sample)
        self._usual_filled = median_low(sum(map(bool, cells)) for cells in self.sample)

    def is_complete(self, row: Row) -> bool:
        """Whether the row is as full of numbers as most, with no word among them."""
        numeric_cells = self._numeric_cells(row.cells)
        return (
            len(row.cells) == self.width
            and len(row.filled) >= self._usual_filled
            and sum(map(is_quantity, row.cells)) >= self._usual_numbers
            and all(is_quantity(cell) or is_missing(cell) for cell in numeric_cells)
            and not self.is_text(row)
        )

    def has_numbers(self, row: Row) -> bool:
        """Whether the row has a number where the data have them."""
        return self._count(row.cells)[0] > 0

    def has_known_label(self, row: Row) -> bool:
        """Whether a row of the usual width has a label that the data have too."""
        if is_number(row.cells[-1]) and row.cells[-1] in self._columns[-1]:
            return True
        return any(
            is_word(cell) and not numeric and loosely(cell) in map(loosely, column)
            for cell, numeric, column in zip(row.cells, self._numeric, self._columns, strict=True)
        )

    def is_text(self, row: Row) -> bool:
        """Whether the row has words where the data have numbers, and is not just a bad row."""
        numbers, words = self._count(row.cells)
        if len(row.cells) != self.width:
            return not any(map(is_number, row.cells))
        return words >= (max(2, numbers) if numbers else 1) and not self.has_known_label(row)

    def is_all_words(self, row: Row) -> bool:
        """Whether the row has plain words in all of two or more numeric columns."""
        cells = self._numeric_cells(row.cells)
        is_plain = all(is_word(cell) and not is_quantity(cell) for cell in cells)
        return len(row.cells) == self.width and len(cells) > 1 and is_plain

    def is_numbered_header(self, row: Row) -> bool:
        """Whether the first row names columns by numbers, as in "0,1,2" or "2019,2020,class"."""
        numbers = [cell for cell in row.cells if is_number(cell)]
        if len(row.cells) != self.width or not numbers or not all(map(str.isdecimal, numbers)):
            return False
        if any(int(left) >= int(right) for left, right in pairwise(numbers)):
            return False
        if words := [at for at, cell in enumerate(row.cells) if is_word(cell)]:
            is_series = len(numbers) > 1 or numbers == ["0"]
            is_out_of_place = any(self._numeric[at] or self._repeats(at) for at in words)
            return is_series and is_out_of_place and not self.has_known_label(row)
        if len(numbers) < 2 or numbers != [str(position) for position in range(len(numbers))]:
            return False
        if any(map(is_missing, row.cells[1:])):
            return False
        whole = [all(cell.lstrip("-+").isdecimal() for cell in cells) for cells in self._columns]
        if row.cells[-1] in self._columns[-1] and all(whole):
            raise ValueError(
                f"row {row.number} ({', '.join(numbers[:5])}) may be column numbers or a point. "
                "Make the first row a header that names the columns in words."
            )
        return row.cells[-1] not in self._columns[-1] or len(numbers) > 2

    def _count(self, cells: list[str]) -> tuple[int, int]:
        """Count the numbers, then the words, in the numeric columns."""
        cells = self._numeric_cells(cells)
        return sum(map(is_number, cells)), sum(map(is_word, cells))

    def _numeric_cells(self, cells: list[str]) -> list[str]:
        return list(compress(cells, self._numeric))

    def _repeats(self, position: int) -> bool:
        return len(set(self._columns[position])) < len(self._columns[position])


def split_at_header(rows: list[Row], pattern: Pattern) -> tuple[Row | None, list[Row]]:
    """Return the header, if there is one, and all the rows below it or below a title."""
    start = next((at for at, row in enumerate(rows) if pattern.is_complete(row)), len(rows) - 1)
    for at in range(max(0, start - 1), start + 1):
        if pattern.is_numbered_header(rows[at]):
            return rows[at], rows[at + 1 :]

    def likeness(at: int) -> tuple[bool, int, int]:
        # Titles, group names and units have gaps, repeats or brackets. Names do not.
        row = rows[at]
        names = {cell for cell in row.filled if cell[0] not in "([" and cell.strip("-=:")}
        fits = len(row.filled) <= pattern.width <= len(row.cells) + 1
        # The header of R or pandas has no name over the row names, and that is no flaw.
        unnamed_index = len(row.cells) < pattern.width or not row.cells[0]
        return fits, len(names) + (unnamed_index and len(names) == len(row.filled)), at

    candidates = [at for at in range(start) if pattern.is_text(rows[at]) and rows[at].filled[1:]]
    # A label column may share its name with a class, as "spam" does.
    candidates = candidates or [at for at in range(start) if pattern.is_all_words(rows[at])]
    if candidates:
        at = max(candidates, key=likeness)
        return rows[at], rows[at + 1 :]
    first = next(at for at, row in enumerate(rows) if at == start or _is_data(row, pattern))
    return None, rows[first:]


def _is_data(row: Row, pattern: Pattern) -> bool:
    """Whether a row above the first complete one is a faulty point, rather than a title."""
    if len(row.cells) == pattern.width:
        return len(row.filled) > 1 or pattern.has_numbers(row) or pattern.has_known_label(row)
    return len(row.filled) > 1 and 2 * sum(map(is_number, row.cells)) > len(row.filled)
