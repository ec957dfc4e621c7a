"""The picture of `fit --plot`, from a sample of bounded size."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from heapq import nsmallest
from itertools import compress
from typing import NamedTuple

from ..errors import PureregError
from ..model import Fit
from ..plot import Axis, Panel, PlotRangeError, figure
from ..table import Batch, Numbers

MOST_POINTS = 2000
_CURVE_POINTS = 120


class _Row(NamedTuple):
    priority: int
    line: int
    y: Fraction
    x: Sequence[Fraction | str]


def _priority(line: int) -> int:
    """Multiples of the golden ratio spread evenly, and keep step with no period in the data."""
    return line * 0x9E3779B97F4A7C15 % 2**64


class Sample:
    """Rows spread over the whole file, and those with the extreme values, which set the axes."""

    def __init__(self) -> None:
        self._spread: list[_Row] = []
        self._extremes: list[_Row] = []

    def add(self, batch: Batch) -> None:
        columns = list(batch.x.values())
        counted = range(len(batch.lines))
        indices = list(compress(counted, batch.weights.numerators) if batch.weights else counted)
        if not indices:
            return

        def row(i: int) -> _Row:
            line = batch.lines[i]
            return _Row(_priority(line), line, batch.y[i], [column[i] for column in columns])

        bar = self._spread[-1].priority if len(self._spread) == MOST_POINTS else 2**64
        better = [row(i) for i in indices if _priority(batch.lines[i]) < bar]
        self._spread = nsmallest(MOST_POINTS, self._spread + better)
        rows = self._extremes + [
            row(pick(indices, key=column.numerators.__getitem__))
            for column in (batch.y, columns[0])
            if isinstance(column, Numbers)
            for pick in (min, max)
        ]
        by_y, by_x = sorted(rows, key=lambda r: r.y), sorted(rows, key=lambda r: r.x[0])
        self._extremes = [by_y[0], by_y[-1], by_x[0], by_x[-1]]

    def rows(self) -> list[_Row]:
        return sorted({row.line: row for row in self._spread + self._extremes}.values())


def draw(result: Fit, sample: Sample) -> str:
    try:
        return figure(_panels(result, sample.rows()))
    except (OverflowError, PlotRangeError):
        raise PureregError("--plot: some values are too large to draw") from None


def _panels(result: Fit, rows: Sequence[_Row]) -> list[Panel]:
    x = {name: [row.x[j] for row in rows] for j, (name, _) in enumerate(result.variables)}
    fitted, observed = result.predict(x), [float(row.y) for row in rows]
    residuals = result.residuals(x, [row.y for row in rows])
    across = Axis(f"fitted {result.source.target}", fitted)
    if len(x) == 1 and result.variables[0].kind != "text":
        first = _curve(result, [float(row.x[0]) for row in rows], observed)
    else:
        up = Axis(f"observed {result.source.target}", observed)
        first = Panel("Observed against fitted", across, up).dots(list(zip(fitted, observed)))
        first.line([(across.low, across.low), (across.high, across.high)])
    shown = f" ({len(rows):,} of {result.observations:,})" * (len(rows) < result.observations)
    second = Panel(f"Residuals against fitted{shown}", across, Axis("residual", [0, *residuals]))
    second.dots(list(zip(fitted, residuals))).line([(across.low, 0), (across.high, 0)])
    return [first, second]


def _curve(result: Fit, xs: Sequence[float], ys: Sequence[float]) -> Panel:
    ((name, kind),) = result.variables
    low, high = Fraction(min(xs)), Fraction(max(xs))
    grid = [float(low + (high - low) * k / _CURVE_POINTS) for k in range(_CURVE_POINTS + 1)]
    curve = result.predict(grid)
    band = result.predict_intervals(grid) if result.residual_df else []
    lower, upper = [p.lower for p in band], [p.upper for p in band]
    panel = Panel(
        "Fit with 95% confidence band" if band else "Fit",
        Axis(name, xs, is_date=kind == "date"),
        Axis(result.source.target, [*ys, *curve, *lower, *upper]),
    )
    if band:
        panel.band(list(zip(grid, lower)), list(zip(grid, upper)))
    return panel.dots(list(zip(xs, ys))).line(zip(grid, curve))
