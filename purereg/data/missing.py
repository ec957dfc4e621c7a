"""This module holds the one rule for what counts as a missing value."""

from __future__ import annotations

import re
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from numbers import Real

from .dates import is_date
from .numerals import short_value

_WORDS = ("NA", "N/A", "NaN", "Null", "#N/A", "<NA>")
MISSING = frozenset(
    ["", "?", ".", r"\N", "NaT", *_WORDS, *map(str.lower, _WORDS), *map(str.upper, _WORDS)]
)
"""Spreadsheets, databases and statistics programs write these marks for a missing value."""

SPREADSHEET_ERROR = re.compile(r"#(DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC|ERROR)!|#NAME\?|Err:5\d\d")
"""A failed formula's cell is neither a level nor known to be missing, so it is refused."""

# These are the types of None, of pandas' NA and of NumPy's masked value.
_MISSING_TYPES = ("NoneType", "NAType", "MaskedConstant")


def is_missing(cell: object, known: Collection[str] = ()) -> bool:
    """Tell whether a Python value is missing. A `known` level never is.

    >>> [is_missing(cell) for cell in (None, float("nan"), "NA", 0, "none")]
    [True, True, True, False, False]
    """
    if isinstance(cell, str):
        return cell.strip() in MISSING and cell.strip() not in known
    if isinstance(cell, (float, Real)) or is_date(cell):
        return bool(cell != cell)  # NaN and NaT equal nothing.
    return cell.is_nan() if isinstance(cell, Decimal) else type(cell).__name__ in _MISSING_TYPES


class Missing:
    """This set holds a file's marks for missing values.

    They are the usual marks and those `added`, except those that are `kept` as levels. A mark that
    is a number stands for that number however it is written.

    >>> missing = Missing(added=["-999"], kept=["NA"])
    >>> [text in missing for text in ("", "-999.0", "NA", "999")]
    [True, True, False, False]
    """

    def __init__(self, added: Collection[str] = (), kept: Collection[str] = ()) -> None:
        self.kept = frozenset(kept)
        self._marks = MISSING.union(added) - self.kept
        self.numbers = {value for value in map(_value, self._marks) if value is not None}

    def __contains__(self, text: str) -> bool:
        return text in self._marks or (bool(self.numbers) and _value(text) in self.numbers)

    def among(self, texts: Collection[str]) -> frozenset[str]:
        """Return the texts that mark a missing value."""
        if self.numbers:
            return frozenset(filter(self.__contains__, set(texts)))
        return self._marks.intersection(texts)

    def or_usual(self, text: str) -> bool:
        """Tell whether a cell in a column of numbers or dates is missing.

        There the usual marks, such as NA, always count, even those that `kept` allows as levels.
        """
        return text in MISSING or text in self


def _value(text: str) -> Fraction | None:
    return short_value(text, "," if "," in text else ".")


USUAL = Missing()
