"""The refusals that every layer shares: the errors, and the input that draws them."""

from __future__ import annotations

import re
from unicodedata import normalize

MAX_TERMS = 2000
MAX_LEVELS = 1000
MAX_DEGREE = 50
MAX_DIGITS = 1000
MAX_EXPONENT = 1000
NUMBER_LIMITS = (
    f"a number may have {MAX_DIGITS} digits and a size from 1e-{MAX_EXPONENT} to 1e{MAX_EXPONENT}"
)

MISSING = frozenset(
    spelling
    for word in ("", "NA", "N/A", "NaN", "Null", "?", "#N/A")
    for spelling in (word, word.lower(), word.upper())
)

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_CURRENCY = (
    r"(?:usd|eur|gbp|chf|jpy|cny|inr|cad|aud|nzd|brl|mxn|sek|nok|dkk|pln|czk|rub|zar"
    r"|hkd|sgd|twd|krw|thb|myr|idr|php|vnd|pkr|try|huf|ron|uah|ils|aed|sar|egp|ngn|kes|ars|clp|cop"
    r"|rs|rp|rm|kr|fr|[a-z]{1,2}\$|r(?=\s))\.?"
)
_QUANTITY = re.compile(
    rf"""(?!\d+(?:st|nd|rd|th)$)                           # 1st and 2nd are labels
    (?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{{0,6}},?\s)?   # a weekday
    [\W_]{{0,4}} (?:(?:{_CURRENCY}|{_MONTH})[\W_]{{0,3}})? # a sign, currency or month
    \d (?:[\d\W_]|[eTx](?=[-+\d])|{_MONTH}|(?:st|nd|rd|th)\b)*  # digits and their punctuation
    (?:[^\W\d]{{1,12}} (?:[\W\d]{{1,2}}[^\W\d]{{0,4}}|/[^\W\d]{{5,9}}){{0,2}})?  # a unit
    | \d\d?\.?\s[^\d]{{3,20}}\s\d{{4}} | .*\d:\d\d:\d\d.*    # a date in any language; a time
    """,
    re.IGNORECASE | re.VERBOSE,
)


class PureregError(ValueError):
    """Input that purereg refuses. The message names the cause and the place."""


class CellError(PureregError):
    """One value that cannot be used. Rows count from 0."""

    def __init__(self, row: int, cause: str, column: str = "values") -> None:
        super().__init__(row, cause, column)
        self.row, self.cause, self.column = row, cause, column

    def __str__(self) -> str:
        return f"{self.column}, row {self.row}: {self.cause}"


class ShapeError(PureregError):
    """Vectors or matrices whose sizes do not go together."""


class SingularMatrixError(PureregError):
    """A matrix with no inverse. `column` depends on the columns before it."""

    def __init__(self, column: int) -> None:
        super().__init__(column)
        self.column = column

    def __str__(self) -> str:
        return f"the matrix is singular: column {self.column} depends on the columns before it"


class DependentColumnsError(PureregError):
    """Data that do not determine every coefficient."""


class ConvergenceError(PureregError):
    """A gradient descent that diverged or ran out of steps."""


def looks_like_quantity(text: str) -> bool:
    """Whether text is probably a number or a date, and so must not become a category unasked.

    >>> [looks_like_quantity(text) for text in ("$1,200", "5 kg", "3 Jan 2024", "Q1", "2nd")]
    [True, True, True, False, False]
    """
    return len(text) <= 60 and _QUANTITY.fullmatch(text) is not None


def plain_spelling(level: str) -> str:
    """Levels that share this may be one level mistyped, or two, as the genotypes Aa and aa are."""
    return " ".join(normalize("NFKC", level).casefold().rstrip(".").split())


def quoted(value: object) -> str:
    """A user's value for a message: escaped, and cut when long."""
    text = repr(value)
    return text if len(text) <= 60 else f"{text[:45]}…{text[-10:]}"
