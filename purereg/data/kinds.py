"""This module decides whether a column holds numbers, dates or text, which is its kind.

The kind is usually that of most of its cells, unless the model's use of the column requires
another. In a column of numbers or dates, cells of any other kind are later refused as mistakes.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from typing import Literal

from .column import Dates, Kind, Variable
from .date_text import NO_DATES, instants_of, looks_like_date
from .dates import is_date
from .missing import MISSING
from .numerals import TRUTH, is_numeral, is_truth, unit_of

Use = Literal["levels", "anything", "quantity", "number"]
"""A use is what a model requires of a column. A quantity is a number or a date."""

LabelCounts = Mapping[str, int]
"""This maps each text of a column to the number of rows that hold it."""

# Any column can give levels, so one that is also needed as numbers is read as numbers.
_BY_STRICTNESS: tuple[Use, ...] = ("levels", "anything", "quantity", "number")
_TRUTHS = {*TRUTH, "0", "1"}
_SAMPLE = 100
_MANY_NUMBERS = 10
_SHORT_NUMBERS = re.compile(r"(?:-?[0-9]{1,7}(?:[.,][0-9]+)?\0)+")
"""This matches a series of numbers, each followed by a NUL as a separator.

Each has at most seven digits before the decimal mark, so none is a date like 20241231.
"""


def strictest(needs: Iterable[tuple[str, Use]]) -> dict[str, Use]:
    """Map each column to the strictest of its uses, which serves them all.

    >>> strictest([("a", "levels"), ("b", "anything"), ("a", "number")])
    {'a': 'number', 'b': 'anything'}
    """
    uses: dict[str, Use] = {}
    for name, use in needs:
        uses[name] = max(uses[name], use, key=_BY_STRICTNESS.index) if name in uses else use
    return uses


def variable_of_texts(
    name: str, use: Use, counts: LabelCounts, date_format: str | None
) -> Variable:
    """Return the `Variable` that describes a file's column, given the counts of its texts."""
    if use == "levels":
        return Variable(name, "text", is_declared=True, is_by_value=are_numerals(counts))
    kind = "number" if use == "number" else kind_of_texts(counts, date_format)
    return Variable(name, "number" if kind == "text" and use == "quantity" else kind)


def variable_of_values(name: str, use: Use, cells: Sequence[object]) -> Variable:
    """Return the `Variable` that describes a column of Python values, none of them missing."""
    if use == "levels":
        has_text = any(isinstance(cell, str) for cell in cells)
        return Variable(name, "text", is_declared=True, is_by_value=not has_text)
    return Variable(name, "number" if use == "number" else _kind_of_values(cells, use))


def _kind_of_values(cells: Sequence[object], use: Use) -> Kind:
    """Return the kind of Python values. A string is text, whatever it spells."""
    if type(cells) is Dates or (cells and is_date(cells[0])):
        return "date"
    if use == "quantity":
        return "number"
    sample = cells[:_SAMPLE]
    texts = [cell for cell in sample if isinstance(cell, str)]
    return "text" if 2 * len(texts) > len(sample) else "number"


def kind_of_texts(counts: LabelCounts, date_format: str | None = None) -> Kind:
    """Return the kind of value that most of the texts spell.

    >>> [kind_of_texts(Counter(texts)) for texts in (
    ...     ["1", "2", "thre"], ["5 kg", "7 kg"], ["1Story", "2Story", "SLvl"], ["20191231"]
    ... )]
    ['number', 'number', 'text', 'date']
    """
    if not date_format and _SHORT_NUMBERS.fullmatch("\0".join(_spaced(counts)) + "\0"):
        return "number"  # This is the usual case.
    sample = _sample(counts)
    if date_format != NO_DATES:
        if date_format and fits_format(sample, date_format):
            return "date"
        if is_most(sample, looks_like_date):
            return "date"
    distinct = list(filter(_is_telling, _spaced(counts)))
    return "number" if _is_mostly_numbers(sample, distinct) else "text"


def are_numerals(texts: Collection[str]) -> bool:
    """Tell whether every text is a plain number, or TRUE or FALSE, which stand for 1 and 0."""
    return "".join(texts).isdigit() or all(is_numeral(text) or is_truth(text) for text in texts)


def holds_truths(counts: LabelCounts) -> bool:
    """Tell whether most cells are TRUE or FALSE, written so or as 1 and 0."""
    truths = [count for text, count in counts.items() if text.lower() in _TRUTHS]
    return 2 * sum(truths) > sum(counts.values())


def fits_format(counts: LabelCounts, date_format: str) -> bool:
    """Tell whether most of a column are dates of this format."""
    return is_most(_sample(counts), lambda text: instants_of(text, [date_format]))


def is_most(counts: LabelCounts, test: Callable[[str], object]) -> bool:
    """Tell whether more than half of the rows pass the test."""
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
    """Return the counts of a sample of the texts, except those missing or with no letter or digit.

    So a lone "-" is left out, and "-5" is kept. Every repeated text is kept with its count. Of the
    texts that occur once, up to a hundred are kept, and each also counts for those passed over.
    """
    single = [text for text, count in counts.items() if count == 1]
    sample = {text: count for text, count in counts.items() if count > 1}
    sample.update(dict.fromkeys(_spaced(single), _stride(single)))
    return {text: count for text, count in sample.items() if _is_telling(text)}


def _is_telling(text: str) -> bool:
    return text not in MISSING and any(map(str.isalnum, text))


def _spaced(texts: Collection[str]) -> list[str]:
    """Return up to a hundred of the texts, evenly spaced."""
    return list(texts)[:: _stride(texts)]


def _stride(texts: Collection[str]) -> int:
    return len(texts) // _SAMPLE + 1


def _is_mostly_numbers(counts: LabelCounts, distinct: Sequence[str]) -> bool:
    """Tell whether the column is read as numbers, by the rules of docs/reading.md.

    Usually that is whether most cells are numbers, or amounts in a unit that several of them share.
    `distinct` is a sample of the texts that disregards how often each occurs.
    """
    if is_most(counts, is_numeral) or (counts and are_numerals(counts)):
        return True
    units = {text: unit_of(text) for text in distinct}
    commonest = Counter(filter(None, units.values())).most_common(1)
    accepted = {"", *(unit for unit, uses in commonest if uses > 1)}
    numbers = {text for text, unit in units.items() if unit in accepted}
    # Measurements stay numbers although one word, such as "<LOD", may fill most of the rows.
    if len(numbers) >= _MANY_NUMBERS and 2 * len(numbers) > len(distinct):
        return True
    # Words such as 1Story and 2Story look like numbers with a unit. They count as labels if the
    # column has at least half as many other labels.
    other_labels = len(distinct) - len(numbers)
    if len(numbers) <= 2 * other_labels and all(map(_is_one_word, numbers)):
        return False
    return is_most(counts, lambda text: unit_of(text) in accepted)


def _is_one_word(text: str) -> bool:
    return text[-1].isalpha() and text.replace(".", "").isalnum()
