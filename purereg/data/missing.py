"""The one rule for a missing value."""

from __future__ import annotations

import re
from collections.abc import Collection
from fractions import Fraction

_WORDS = ("NA", "N/A", "NaN", "Null", "#N/A", "<NA>")
MISSING = frozenset(
    ["", "?", ".", r"\N", "NaT", *_WORDS, *map(str.lower, _WORDS), *map(str.upper, _WORDS)]
)
"""The marks that spreadsheets, databases and statistics programs write."""

SPREADSHEET_ERROR = re.compile(r"#(DIV/0|VALUE|REF|NUM|NULL|SPILL|CALC|ERROR)!|#NAME\?|Err:5\d\d")
"""A failed formula's cell is neither a level nor known to be missing, so it is refused."""

_DECIMAL = re.compile(r"[-+]?(\d{1,99}[.,]?\d{0,99}|[.,]\d{1,99})([eE][-+]?\d{1,3})?", re.A)


class Missing:
    """The usual marks and those `added`, less those `kept` as values.

    A mark that is a number stands for that number however it is written.

    >>> missing = Missing(added=["-999"], kept=["NA"])
    >>> [text in missing for text in ("", "-999.0", "NA", "999")]
    [True, True, False, False]
    """

    def __init__(self, added: Collection[str] = (), kept: Collection[str] = ()) -> None:
        self.kept = frozenset(kept)
        self._marks = MISSING.union(added) - self.kept
        self.numbers = _numbers_among(self._marks)

    def __contains__(self, text: str) -> bool:
        if text in self._marks:
            return True
        return bool(self.numbers) and not self.numbers.isdisjoint(_numbers_among([text]))

    def among(self, texts: Collection[str]) -> frozenset[str]:
        """Those of the texts that are missing."""
        if self.numbers:
            return frozenset(filter(self.__contains__, set(texts)))
        return self._marks.intersection(texts)

    def or_usual(self, text: str) -> bool:
        """For numbers and dates. Among them NA is missing, even if it is kept as a level."""
        return text in MISSING or text in self


def _numbers_among(texts: Collection[str]) -> set[Fraction]:
    return {Fraction(text.replace(",", ".")) for text in texts if _DECIMAL.fullmatch(text)}


USUAL = Missing()
