"""This module picks the rows to plot: an even sample of bounded size, and the extreme rows."""

from __future__ import annotations

from collections.abc import Iterator
from heapq import nlargest, nsmallest
from math import sqrt
from operator import attrgetter
from typing import NamedTuple

from ..data.column import Numbers
from ..exact.real import rounded
from ..linalg.rounding import nearest
from ..textbook import statistics
from .batch_statistics import BatchStatistics
from .rows import Rows
from .solution import Solution

SPREAD_ROWS = 1500
TAIL_ROWS = 100
"""This many rows are kept in each tail of the standardised residuals, so their ranks are exact."""


class Dot(NamedTuple):
    """A dot is one plotted row. `standardised` is 0 if `has_standardised` is false."""

    position: int
    x: float
    y: float
    fitted: float
    residual: float
    """This is the residual times √weight, so that all rows should have the same variance."""
    leverage: float
    standardised: float
    has_standardised: bool

    @property
    def influence(self) -> float:
        """Return Cook's distance, up to a factor that all rows share."""
        return self.standardised**2 * self.leverage / max(1 - self.leverage, 1e-16)


def _priority(dot: Dot) -> int:
    """Return a sampling key. Multiples of the golden ratio spread evenly and have no period."""
    return dot.position * 0x9E3779B97F4A7C15 % 2**64


_KEPT_AT_BOTH_ENDS = {"standardised": TAIL_ROWS, "residual": 10, "x": 1, "y": 1, "fitted": 1}
_KEPT_AT_THE_TOP = {"leverage": 50, "influence": 50}


class PlotSample:
    def __init__(self, solution: Solution) -> None:
        self.rows = 0
        self.standardised_rows = 0
        self.position_word = "row"
        self._spread: list[Dot] = []
        self._extremes: list[Dot] = []
        self._sigma = rounded(statistics.residual_standard_error(solution.variance))

    def add(self, rows: Rows) -> None:
        dots = list(self._dots(rows))
        self.rows += len(dots)
        self.standardised_rows += sum(dot.has_standardised for dot in dots)
        self.position_word = rows.batch.places.row_word
        self._spread = nsmallest(SPREAD_ROWS, self._spread + dots, key=_priority)
        candidates = self._extremes + dots
        extremes = set()
        for field, count in {**_KEPT_AT_BOTH_ENDS, **_KEPT_AT_THE_TOP}.items():
            extremes.update(nlargest(count, candidates, key=attrgetter(field)))
        for field, count in _KEPT_AT_BOTH_ENDS.items():
            extremes.update(nsmallest(count, candidates, key=attrgetter(field)))
        self._extremes = sorted(extremes)

    def dots(self) -> list[Dot]:
        return sorted({*self._spread, *self._extremes})

    def ranked(self) -> list[tuple[float, Dot]]:
        """Return the dots with their ranks, from 1, among all rows' standardised residuals.

        The ranks in the tails are exact. The sampled rows between them get evenly spaced ranks.
        """
        by_size = attrgetter("standardised", "position")
        defined = sorted((dot for dot in self.dots() if dot.has_standardised), key=by_size)
        total = self.standardised_rows
        if len(defined) == total or len(defined) <= 2 * TAIL_ROWS:
            return list(enumerate(defined, 1))
        spread = set(self._spread)
        middle = [dot for dot in defined[TAIL_ROWS:-TAIL_ROWS] if dot in spread]
        step = (total - 2 * TAIL_ROWS) / max(1, len(middle))
        return [
            *enumerate(defined[:TAIL_ROWS], 1),
            *((TAIL_ROWS + 0.5 + (k + 0.5) * step, dot) for k, dot in enumerate(middle)),
            *enumerate(defined[-TAIL_ROWS:], total - TAIL_ROWS + 1),
        ]

    def _dots(self, rows: Rows) -> Iterator[Dot]:
        batch = rows.batch
        assert batch.target is not None
        ys, fitted = _floats(batch.target), rows.fitted()
        first = next((batch.columns[name] for name in rows.solution.state.design.names), None)
        xs = _floats(first) if isinstance(first, Numbers) else fitted
        pearson = _floats(rows.pearson_residuals())
        leverages = BatchStatistics(rows).leverages()
        for i, residual in enumerate(pearson):
            leverage = leverages[i] or 0.0
            is_defined = self._sigma > 0 and leverage < 1
            standardised = residual / self._sigma / sqrt(1 - leverage) if is_defined else 0.0
            position = batch.positions[i]
            yield Dot(
                position, xs[i], ys[i], fitted[i], residual, leverage, standardised, is_defined
            )


def _floats(column: Numbers) -> list[float]:
    return [nearest(top, column.denominator) for top in column.numerators]
