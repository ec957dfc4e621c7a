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
        """Refuse a row with its column's only "Total". `among` limits the lines to consider."""
        for position, (line, label) in self.lines.items():
            if position not in self.repeated and (among is None or line in among):
                raise totals_row(line, f"it is labelled {quoted(label)}")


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
        found = set(_rows_matching(_SURE, labels))
        if _are_subtotals(suspects, summed) or _close_their_groups(suspects, labels):
            found.update(suspects)  # Skipping only one could hide the evidence against the rest.
        if rows := sorted(found):
            evidence = f"it is labelled {quoted(labels[rows[0]])}"
            raise totals_row(lines[rows[0]], evidence, [lines[row] for row in rows[1:]])
        if alone:
            lone[position] = lines[alone[0]], labels[alone[0]]
        if len(alone) > 1:
            repeated.add(position)
    return LoneLabels(lone, frozenset(repeated))


def totals_row(line: int, evidence: str, others: Sequence[int] = ()) -> PureregError:
    """The error for a totals row and any `others` like it, with the ways to skip or keep them."""
    skip, keep = option("skip", [line, *others]), option("all_rows", True)
    remedy = f"Give {skip} to leave it out, or {keep} if it is an observation"
    if others:
        remedy = f"Give {skip} to leave out all the likely summaries, or {keep} to keep them"
    return PureregError(f"line {line} seems to be a totals row: {evidence}. {remedy}")


def _rows_matching(pattern: re.Pattern[str], labels: Sequence[str]) -> list[int]:
    return rows_where([pattern.fullmatch(label) for label in labels])


def _close_their_groups(suspects: Sequence[int], labels: Sequence[str]) -> bool:
    """Whether a suspect row has a unique label such as "North Total" just below rows of "North".

    Their sums are not checked, because the group may begin in an earlier chunk.
    """
    counts = Counter(labels)

    def closes_group(row: int) -> bool:
        group = labels[row].removesuffix(" Total")
        above = labels[max(0, row - _GROUP_ROWS) : row]
        return counts[labels[row]] == 1 and above == [group] * _GROUP_ROWS

    return any(map(closes_group, suspects))


def _are_subtotals(suspects: Sequence[int], columns: Collection[Numbers]) -> bool:
    """Whether most of the suspect rows sum their neighbours in some column."""
    counts = [_count_of_sums(column, suspects) for column in columns]
    return sum(counts) > 1 and 2 * max(counts) > len(suspects)  # One agreement could be chance.


def _count_of_sums(column: Numbers, suspects: Sequence[int]) -> int:
    """Count the suspects that sum the rows since the previous one, or up to the next one."""
    bounds = [-1, *suspects, len(column)]
    runs = [column.numerators[start + 1 : stop] for start, stop in zip(bounds, bounds[1:])]

    def is_sum(row: int, run: Sequence[int]) -> bool:
        parts = Fraction(sum(run), column.denominator)
        return len(run) - run.count(0) > 1 and is_about(column[row], parts, len(run), column)

    return max(sum(map(is_sum, suspects, runs)), sum(map(is_sum, suspects, runs[1:])))
