"""This module decides which columns to leave out when the user does not name the predictors.

`FileSource` leaves out empty and constant columns, row labels and free text, and says why.
"""

from __future__ import annotations

import re
from collections.abc import Collection

from ..data.kinds import LabelCounts, kind_of_texts
from ..data.levels import level_of
from ..data.numerals import MAY_BE_THOUSANDS, is_numeral
from ..support.limits import MAX_LEVELS
from .sheet import Sheet

_KEY_NAME = re.compile(
    r"(?i:id|index|idx|row[._ ]?(names?|id|number)|#|.*[._ ]id)"
    r"|(?i:(?:row|obs|observation|case)\.?|(?:.*[._ ])?no\.?|(?:obs|case)[._ ]*(?:number|#))"
    r"|.*[a-z]I[dD]"  # PassengerId, but not acid
)
_INDEX_NAME = re.compile(r"Unnamed: 0(\.\d+)?")  # What pandas calls a nameless first column.
_FEWEST_ROWS = 10
"""With fewer rows than this, even a real categorical column may have mostly distinct values."""
MOST_LABELS = 20 * MAX_LEVELS
"""A column is judged by at most about this many distinct values, which bounds the memory."""


def reasons_to_leave_out(sheet: Sheet, named: Collection[str], intercept: bool) -> dict[int, str]:
    """The reason to leave out each useless column, by position. `named` columns always stay."""
    judge = _Judge(sheet, intercept)
    others = [position for position, name in enumerate(sheet.header.labels) if name not in named]
    reasons = {
        position: judge.reason_to_leave_out(position, counts)
        for position, counts in sheet.survey(others, judge.is_sure)
    }
    return {position: reason for position in others if (reason := reasons[position])}


class _Judge:
    """Judges whether a column can be a predictor, from the values counted so far."""

    def __init__(self, sheet: Sheet, intercept: bool) -> None:
        self._names = sheet.header.names
        self._date_format = sheet.reading.date_format
        self._intercept = intercept

    def reason_to_leave_out(self, position: int, counts: LabelCounts) -> str | None:
        """The reason to leave the column out, or None if it can be a predictor."""
        if not counts:
            return "empty"
        if self._is_index(position):
            return "row labels"
        if _is_constant(counts):
            return None if self._stands_for_intercept(counts) else "constant"
        rows = sum(counts.values())
        all_differ = len(counts) == rows
        if all_differ and _KEY_NAME.fullmatch(self._names[position]) and _are_integers(counts):
            return "row labels"
        mostly_differ = rows >= _FEWEST_ROWS and 2 * len(counts) > rows
        if (all_differ or mostly_differ) and self._is_text(counts):
            return "row labels" if all_differ else "text that mostly differs"
        return None

    def is_sure(self, position: int, counts: LabelCounts) -> bool:
        """Whether to stop reading the column, since it is settled or has reached a limit."""
        if self._is_index(position):
            return bool(counts)
        if self.reason_to_leave_out(position, counts):
            return len(counts) >= MOST_LABELS
        # Beyond this many rows, a column of mostly distinct text would have over MAX_LEVELS
        # levels, and could not be fitted anyway.
        return sum(counts.values()) > 2 * MAX_LEVELS or not self._is_text(counts)

    def _is_index(self, position: int) -> bool:
        name = self._names[position]
        return (position == 0 and not name) or bool(_INDEX_NAME.fullmatch(name))

    def _is_text(self, counts: LabelCounts) -> bool:
        return kind_of_texts(counts, self._date_format) == "text"

    def _stands_for_intercept(self, counts: LabelCounts) -> bool:
        """Whether a constant column is a nonzero number that replaces an absent intercept."""
        value = next(iter(counts))
        return not self._intercept and is_numeral(value) and _canonical(value) != "0"


def _is_constant(counts: LabelCounts) -> bool:
    first = _canonical(next(iter(counts)))
    return all(_canonical(text) == first for text in counts)


def _canonical(text: str) -> str:
    """One spelling for 1, 1.0 and 1,0. The text 1,000 may be a thousand, so it is unchanged."""
    return text if MAY_BE_THOUSANDS.fullmatch(text) else level_of(text.replace(",", "."))


def _are_integers(counts: LabelCounts) -> bool:
    """Whether all values are integers without a sign.

    1.0 counts too, since pandas writes integers that way in a column that has missing values."""
    joined = "\0".join([*counts, ""])
    return joined.replace(".0\0", "").replace("\0", "").isdigit()
