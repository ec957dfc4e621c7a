"""Recognising a totals row, by its label or by its numbers, so that it is never fitted."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from ..errors import PureregError, quoted
from .cells import Numbers
from .chunk import Cells
from .plan import Plan

_TOTAL = (
    r"(?:grand |sub-? ?)?total[es]?|totaal|totalt|sum|summe|summa|somme|suma|gesamt\w*|合计|合計"
)
_LABEL = re.compile(rf"\0[^\w\0]*({_TOTAL})[^\w\0]*(?=\0)")
# These are ordinary labels too, so they count only when they stand alone at the foot of a table.
_FOOT_LABEL = re.compile(rf".*\b(?:{_TOTAL})\b.*|\W*(?:average|avg|mean|median|overall|all)\W*")
_FOOT_ROWS = 3


class Edge(NamedTuple):
    """A first or last row: its line, and its values in the numeric columns."""

    line: int
    values: Sequence[Fraction]


class Tally(NamedTuple):
    """What the test on the numbers needs to know of a run of rows."""

    rows: int
    sums: Sequence[Fraction]
    has_negative: Sequence[bool]
    first: Edge
    last: Edge

    @classmethod
    def of(cls, columns: Sequence[Numbers], lines: Sequence[int]) -> Tally:
        return cls(
            len(lines),
            [Fraction(sum(column.numerators), column.denominator) for column in columns],
            [any(top < 0 for top in column.numerators[:100]) for column in columns],
            Edge(lines[0], [column[0] for column in columns]),
            Edge(lines[-1], [column[-1] for column in columns]),
        )

    def then(self, later: Tally) -> Tally:
        sums = [a + b for a, b in zip(self.sums, later.sums)]
        return Tally(self.rows + later.rows, sums, self.has_negative, self.first, later.last)

    def refuse_unlabelled_total(self) -> None:
        for edge in (self.last, self.first):
            if self.rows > 3 and self._is_total(edge.values):
                raise PureregError(
                    f"line {edge.line} seems to be a totals row: its numbers are the sums of the "
                    "other rows. Remove it; or, if it is an observation, move it among the others"
                )

    def _is_total(self, values: Sequence[Fraction]) -> bool:
        """Each value is the sum or the mean of the others, and some sum is no likely accident."""
        convincing = False
        for value, total, has_negative in zip(values, self.sums, self.has_negative):
            others = total - value
            if abs(value - others) <= abs(value) / 10**12:
                convincing |= value != 0 and (not has_negative or abs(value.numerator) >= 100)
            elif abs(value - others / (self.rows - 1)) > abs(value) / 100:
                return False
        return convincing


def refuse_labelled_total(plan: Plan, cells: Cells, parsed: Mapping[int, object]) -> None:
    """Look in every column that has not just been `parsed` as numbers."""
    for position, column in enumerate(cells.columns):
        if position not in parsed and position not in plan.declared:
            text = "\0".join(["", *column, ""]).lower()
            if found := _LABEL.search(text):
                row = text.count("\0", 0, found.start())
                raise _refusal(plan, cells, position, row)


def foot_label(plan: Plan, cells: Cells) -> PureregError | None:
    """The refusal that these rows call for if they turn out to be the last."""
    for position, column in enumerate(cells.columns):
        for row in range(len(column))[-_FOOT_ROWS:] if position not in plan.declared else ():
            if _FOOT_LABEL.fullmatch(column[row].lower()) and column.count(column[row]) == 1:
                return _refusal(plan, cells, position, row)
    return None


def _refusal(plan: Plan, cells: Cells, position: int, row: int) -> PureregError:
    return PureregError(
        f"line {cells.lines[row]} seems to be a totals row, labelled "
        f"{quoted(cells.columns[position][row].strip())}. Remove it; or, if that is an ordinary "
        f"label, name its column, {quoted(plan.header.names[position])}, in --categorical and "
        "choose columns with --features"
    )
