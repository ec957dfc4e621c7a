"""What a column of text holds, and whether its words may be taken for levels unasked."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from unicodedata import normalize

from ..errors import CellError
from ..support.formatting import quoted
from .column import Kind
from .date_text import NO_DATES, looks_like_date, moments_of
from .missing import MISSING
from .numerals import is_numeral, unit_of

LabelCounts = Mapping[str, int]
"""The texts of a column, each with the number of rows that hold it."""

_SAMPLE = 100
_MANY_NUMBERS = 10
_SHORT_NUMBERS = re.compile(r"(?:-?[0-9]{1,7}(?:[.,][0-9]+)?\0)+")
"""Each is ended by a NUL, and is too short for a date such as 20241231."""


def kind_of_texts(counts: LabelCounts, date_format: str | None = None) -> Kind:
    """What most of a column is. Its other cells are then mistakes, not levels.

    >>> [kind_of_texts(Counter(texts)) for texts in (
    ...     ["1", "2", "thre"], ["5 kg", "7 kg"], ["1Room", "1Room", "Duplex"], ["20191231"]
    ... )]
    ['number', 'number', 'text', 'date']
    """
    if not date_format and _SHORT_NUMBERS.fullmatch("\0".join(_spaced(counts)) + "\0"):
        return "number"  # The usual case, and the quickest.
    sample = _sample(counts)
    if date_format != NO_DATES:
        if date_format and fits_format(sample, date_format):
            return "date"
        if is_most(sample, looks_like_date):
            return "date"
    return "number" if _is_mostly_numbers(sample) else "text"


def fits_format(counts: LabelCounts, date_format: str) -> bool:
    """Whether most of a column are dates of this format."""
    return is_most(_sample(counts), lambda text: moments_of(text, [date_format]))


def is_most(counts: LabelCounts, test: Callable[[str], object]) -> bool:
    """Whether more than half of the rows pass the test."""
    passed = failed = 0
    rows = sum(counts.values())
    for text, count in counts.items():
        if test(text):
            passed += count
        else:
            failed += count
        if 2 * passed > rows or 2 * failed >= rows:
            break
    return 2 * passed > rows


def _sample(counts: LabelCounts) -> LabelCounts:
    """The counts of some of the texts. Bare signs, such as "-", tell nothing."""
    texts = _spaced(counts)
    telling = (text for text in texts if text not in MISSING and any(map(str.isalnum, text)))
    return {text: counts[text] for text in telling}


def _spaced(texts: Collection[str]) -> list[str]:
    """Up to a hundred of them, evenly spaced."""
    return list(texts)[:: len(texts) // _SAMPLE + 1]


def _is_mostly_numbers(counts: LabelCounts) -> bool:
    """Plain numbers count, and those with the commonest unit, if it stands by different ones."""
    if is_most(counts, is_numeral):
        return True
    units = {text: unit_of(text) for text in counts}
    commonest = Counter(filter(None, units.values())).most_common(1)
    accepted = {"", *(unit for unit, uses in commonest if uses > 1)}
    numbers = {text for text, unit in units.items() if unit in accepted}
    # Measurements stay numbers although one word, such as "<LOD", may fill most of the rows.
    if len(numbers) >= _MANY_NUMBERS and 2 * len(numbers) > len(counts):
        return True
    return is_most(counts, numbers.__contains__)


def near_twins(known: Iterable[str], new: Iterable[str]) -> tuple[str, str] | None:
    """The first new level that may be an earlier one mistyped, and that earlier one.

    They may also be two levels, as the genotypes Aa and aa are, so only the user can tell.

    >>> near_twins(["north"], ["south", "North."])
    ('North.', 'north')
    """
    seen = {_plain_spelling(level): level for level in known}
    for level in new:
        earlier = seen.setdefault(_plain_spelling(level), level)
        if earlier != level:
            return level, earlier
    return None


def _plain_spelling(level: str) -> str:
    return " ".join(normalize("NFKC", level).casefold().rstrip(".").split())


def first_quantity(counts: LabelCounts, kind: Kind) -> str | None:
    """The first text that is a number or a date, as the `kind` says."""
    if kind == "date":
        return next(filter(looks_like_date, counts), None)
    return next((text for text in counts if unit_of(text) is not None), None)


def require_words(labels: Sequence[str], known: Collection[str]) -> None:
    """For Python's strings: refuse numbers, dates and near twins that are not `known` levels."""
    counts = Counter(labels)
    new = {label: count for label, count in counts.items() if label not in known}
    if not new:
        return
    remedy = "list it in categorical=, or in a formula wrap it in factor()"
    counts.update(list(known))
    kind = kind_of_texts(counts)
    if kind != "text" and (label := first_quantity(new, kind)):
        cause = f"{quoted(label)} is text that looks like a {kind}; convert the column, or {remedy}"
        raise CellError(labels.index(label), cause)
    if twins := near_twins(known, new):
        label, other = twins
        cause = f"{quoted(label)} is nearly {quoted(other)}; spell the column one way, or {remedy}"
        raise CellError(labels.index(label), cause)
