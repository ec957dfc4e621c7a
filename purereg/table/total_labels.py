"""This module recognises a totals row by a label such as "Subtotal", anywhere in a file.

A total fitted as an observation would silently spoil the fit, so totals.py refuses it.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..data.column import Numbers, rows_where
from ..errors import PureregError
from ..support.caller import option
from ..support.formatting import quoted
from .total_sums import is_about

_TOTAL = r"total[est]?|totaal|合计|合計"
_STEMS = ("tota", "合")
_SURE = re.compile(rf"\W*(?:grand ?|sub[- ]?)(?:{_TOTAL})\W*", re.IGNORECASE)
_ALONE = re.compile(rf"\W*(?:{_TOTAL})\W*(?:\(.*\))?", re.IGNORECASE)
_PHRASE = re.compile(r"(?i:(?:sub-?)?total)\b.{1,60}|.{1,60} (?:Total|TOTAL|(?i:sub-?total))\W*")
"""Matches labels such as "North Total" and "Total sales", but also the innocent "Total Recall"."""
_GROUP_ROWS = 3


class LoneLabels(NamedTuple):
    """The cells that hold just the word "Total".

    Such a row is a total, unless some chunk has the word more than once in that column. It may then
    be a level, as in a column of total and partial eclipses.
    """

    lines: Mapping[int, tuple[int, str]]
    """For each column position, the first line with the word and its spelling there."""
    repeated: frozenset[int]
    """The positions of the columns that have the word more than once in a chunk."""

    def then(self, later: LoneLabels) -> LoneLabels:
        """The labels of these rows, merged with those of the rows that follow."""
        return LoneLabels({**later.lines, **self.lines}, self.repeated | later.repeated)

    def refuse(self, among: Collection[int] | None = None) -> None:
        """Refuse a "Total" that no chunk repeats in its column.

        If `among` is given, only those lines are considered.
        """
        for position, (line, label) in self.lines.items():
            if position not in self.repeated and (among is None or line in among):
                raise totals_row([line], f"it is labelled {quoted(label)}")


def check_labels(
    columns: Mapping[int, Sequence[str]], lines: Sequence[int], summed: Collection[Numbers]
) -> LoneLabels:
    """Refuse a row that this chunk shows to be a total, and return the labels to judge later."""
    lone, repeated = {}, set()
    for position, column in columns.items():
        text = "".join(column).lower()
        if not any(stem in text for stem in _STEMS):
            continue
        labels = [cell.strip() for cell in column]
        alone = _rows_matching(_ALONE, labels)
        suspects = sorted({*alone, *_rows_matching(_PHRASE, labels)})
        sure = {*_rows_matching(_SURE, labels), *_subtotals(suspects, summed)}
        sure.update(_closing_their_groups(suspects, labels))
        if sure:
            # Name them all at once, since skipping one can hide the evidence against the rest.
            evidence = f"it is labelled {quoted(labels[min(sure)])}"
            raise totals_row([lines[row] for row in sorted(sure)], evidence)
        if alone:
            lone[position] = lines[alone[0]], labels[alone[0]]
        if len(alone) > 1:
            repeated.add(position)
    return LoneLabels(lone, frozenset(repeated))


def totals_row(lines: list[int], evidence: str, is_footer: bool = False) -> PureregError:
    """The error for totals rows, which says how to skip them and how to keep them.

    The evidence is for the first of the lines. `is_footer` says that a few rows follow that one.
    """
    purpose = "to leave it out" if len(lines) == 1 else "to leave out the totals rows found so far"
    remedies = f"Give {option('skip', lines)} {purpose}"
    if is_footer:
        remedies += f", {option('skip', [f'{lines[0]}-'])} if the rows below are summaries too"
    return PureregError(
        f"line {lines[0]} seems to be a totals row: {evidence}. {remedies}, or "
        f"{option('all_rows', True)} if it is an observation"
    )


def _rows_matching(pattern: re.Pattern[str], labels: Sequence[str]) -> list[int]:
    return rows_where([pattern.fullmatch(label) for label in labels])


def _closing_their_groups(suspects: Sequence[int], labels: Sequence[str]) -> list[int]:
    """The suspect rows with a unique label such as "North Total" just below rows of "North".

    Their sums are not checked, because the group may begin in an earlier chunk.
    """
    counts = Counter(labels)

    def closes_group(row: int) -> bool:
        group = labels[row].removesuffix(" Total")
        above = labels[max(0, row - _GROUP_ROWS) : row]
        return counts[labels[row]] == 1 and above == [group] * _GROUP_ROWS

    return list(filter(closes_group, suspects))


def _subtotals(suspects: Sequence[int], columns: Collection[Numbers]) -> list[int]:
    """The suspect rows that sum their neighbours in some column, if most of the suspects do."""
    by_column = [_sums_of_neighbours(column, suspects) for column in columns]
    if sum(map(len, by_column)) < 2:  # One agreement could be chance.
        return []
    best = max(by_column, key=len)
    return best if 2 * len(best) > len(suspects) else []


def _sums_of_neighbours(column: Numbers, suspects: Sequence[int]) -> list[int]:
    """The suspect rows that sum the rows since the previous suspect, or up to the next one."""
    bounds = [-1, *suspects, len(column)]
    runs = [column.numerators[start + 1 : stop] for start, stop in zip(bounds, bounds[1:])]

    def is_sum(row: int, run: Sequence[int]) -> bool:
        parts = Fraction(sum(run), column.denominator)
        return len(run) - run.count(0) > 1 and is_about(column[row], parts, len(run), column)

    after_their_rows = [row for row, run in zip(suspects, runs) if is_sum(row, run)]
    before_their_rows = [row for row, run in zip(suspects, runs[1:]) if is_sum(row, run)]
    return max(after_their_rows, before_their_rows, key=len)
