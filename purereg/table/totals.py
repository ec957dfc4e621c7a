"""This module refuses totals rows, which would spoil a fit.

It has total_labels.py check every row's labels, and compares the first and the last rows with the
sums of the others. Each chunk gives a `Tally`. `FileSource` merges them, and judges the result at
the end.
"""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from itertools import islice
from typing import NamedTuple

from ..data.arithmetic import total
from ..data.column import Numbers, joined_numbers
from ..support.formatting import quoted
from .chunk import CellGrid
from .plan import Plan
from .total_labels import LoneLabels, check_labels, totals_row
from .total_sums import Comparison, are_no_accident, bear_out_a_label

_SUMMARY = re.compile(r"\W*(?:sum|summe|gesamt\w*|mean|median|avg)\W*", re.IGNORECASE)
"""Labels that by themselves mark one of the last rows as a summary."""
_HINT = re.compile(
    r"\W*(?:average|overall|all|world|summa|somme|suma)\W*|.{0,60}\btotal\b.{0,60}", re.IGNORECASE
)
"""Labels that suggest a summary but also occur in data, so the numbers must confirm them."""

_FOOT_ROWS = 3
_SAMPLE_ROWS = 100


class Edge(NamedTuple):
    """This row might be a total. It is among the first or last rows with a number other than 0."""

    row: int
    line: int
    values: Sequence[Fraction]
    label: str | None
    """This is the row's label if it suggests a summary, or "" if the label is blank.

    It is None for any other label, and for one that another row of the chunk has in that column.
    """


class Tally(NamedTuple):
    """What is kept of a run of rows to detect a totals row. Sums and samples are by column."""

    rows: int
    sums: Sequence[Fraction]
    samples: Sequence[Numbers]
    """The first values of each column."""
    head: Sequence[Edge]
    foot: Sequence[Edge]
    labels: LoneLabels

    @staticmethod
    def of(plan: Plan, cells: CellGrid, summed: Mapping[int, Numbers]) -> Tally:
        """The tally of one chunk, whose `summed` columns are given by their positions."""
        columns = list(summed.values())
        declared = {field.position for field in plan.fields if field.variable.is_declared}
        others = {
            position: column
            for position, column in enumerate(cells.columns)
            if position not in summed and position not in declared
        }
        labels = check_labels(others, cells.lines, columns)

        def edges(rows: Iterable[int], count: int) -> list[Edge]:
            filled = (row for row in rows if any(column.numerators[row] for column in columns))
            return [
                Edge(
                    row, cells.lines[row], [c[row] for c in columns], _suggestive_label(others, row)
                )
                for row in sorted(islice(filled, count))
            ]

        rows = range(len(cells.lines))
        sums = [total(column) for column in columns]
        samples = [column[:_SAMPLE_ROWS] for column in columns]
        head, foot = edges(rows, 1), edges(reversed(rows), _FOOT_ROWS)
        return Tally(len(rows), sums, samples, head, foot, labels)

    def then(self, later: Tally) -> Tally:
        """The tally of these rows and those that follow."""
        sums = [a + b for a, b in zip(self.sums, later.sums)]
        samples = self.samples
        if self.rows < _SAMPLE_ROWS:
            samples = list(map(joined_numbers, zip(samples, later.samples)))

        def renumbered(edges: Sequence[Edge]) -> list[Edge]:
            return [edge._replace(row=self.rows + edge.row) for edge in edges]

        head = self.head or renumbered(later.head)
        foot = [*self.foot, *renumbered(later.foot)]
        labels = self.labels.then(later.labels)
        return Tally(self.rows + later.rows, sums, samples, head, foot[-_FOOT_ROWS:], labels)

    def refuse_total(self) -> None:
        """Refuse a totals row, allowing for other summaries below it, such as a row of means."""
        self.labels.refuse()
        for k, edge in enumerate(self.foot):
            below = self.foot[k + 1 :]
            if edge.label and _SUMMARY.fullmatch(edge.label):
                raise totals_row([edge.line], f"it is labelled {quoted(edge.label)}", bool(below))
            if evidence := self._evidence(edge, edge.row, below):
                raise totals_row([edge.line], evidence, bool(below))
        for edge in self.head:
            if evidence := self._evidence(edge, self.foot[-1].row - edge.row, []):
                raise totals_row([edge.line], evidence)

    def _evidence(self, edge: Edge, count: int, below: Sequence[Edge]) -> str | None:
        """What shows that the row sums `count` other rows, which exclude those `below` it."""
        if count < 2:
            return None
        excluded = {edge.row, *(each.row for each in below)}
        comparisons = []
        for j, value in enumerate(edge.values):
            others = self.sums[j] - value - sum(each.values[j] for each in below)
            sample = self.samples[j]
            sample = sample.take([row for row in range(len(sample)) if row not in excluded])
            if value:  # A missing value is stored as 0, and is no evidence.
                comparisons.append(Comparison(value, others, count, sample))
        if edge.label is not None and bear_out_a_label(comparisons, edge.label):
            label = f"it is labelled {quoted(edge.label)}" if edge.label else "it has no label"
            return f"{label}, and it holds a sum or a mean of the other rows"
        if are_no_accident(comparisons):
            return f"it holds exact sums of the {count} other rows"
        return None


def _suggestive_label(columns: Mapping[int, Sequence[str]], row: int) -> str | None:
    """The row's label if it is unique in its column and is empty or suggests a summary."""
    found = None
    for column in columns.values():
        label = column[row].strip()
        is_suggestive = not label or _SUMMARY.fullmatch(label) or _HINT.fullmatch(label)
        if is_suggestive and list(map(str.strip, column)).count(label) == 1:
            found = found or label
    return found
