"""This module draws a fit with its data, and three diagnostic plots of its residuals."""

from __future__ import annotations

from contextlib import suppress
from fractions import Fraction
from heapq import nlargest
from math import floor
from statistics import NormalDist

from ..data.column import Dates
from ..data.numbers import to_numbers
from ..errors import PureregError
from ..plot import Axis, Panel, PlotRangeError, Point, Svg, figure
from .batch_statistics import BatchStatistics
from .covariance import Covariance
from .intake import Given, read
from .plot_sample import Dot, PlotSample
from .rows import Rows
from .second_pass import counted_rows
from .solution import Solution

_CURVE_POINTS = 120
_NAMED = 3
_STANDARDISED = "standardised residual"


def draw(covariance: Covariance, given: Given) -> Svg:
    solution = covariance.solution
    sample = PlotSample(solution)
    try:
        for rows in counted_rows(solution, given):
            sample.add(rows)
        if not sample.rows:
            raise PureregError("there are no rows to plot")
        return Svg(figure(_Pictures(solution, covariance, sample).panels(), columns=2))
    except (OverflowError, PlotRangeError):
        raise PureregError("some values are too large to draw") from None


class _Pictures:
    def __init__(self, solution: Solution, covariance: Covariance, sample: PlotSample) -> None:
        self._solution = solution
        self._covariance = covariance
        self._design = solution.state.design
        self._sample = sample
        self._dots = sample.dots()
        self._fitted = Axis(f"fitted {self._design.target_name}", (d.fitted for d in self._dots))

    def panels(self) -> list[Panel]:
        panels = [self._fit(), self._residuals()]
        if self._sample.standardised_rows:
            panels += [self._quantiles(), self._leverage()]
        return panels

    def _fit(self) -> Panel:
        if len(self._design.variables) == 1 and not self._design.categorical:
            # A term such as 1/x may have no value somewhere between the rows.
            with suppress(PureregError):
                return self._curve()
        across = self._fitted
        up = Axis(f"observed {self._design.target_name}", (dot.y for dot in self._dots))
        panel = Panel("Observed against fitted", across, up)
        panel.dots([(dot.fitted, dot.y) for dot in self._dots])
        return panel.line([(across.low, across.low), (across.high, across.high)])

    def _curve(self) -> Panel:
        (variable,) = self._design.variables
        xs, ys = [dot.x for dot in self._dots], [dot.y for dot in self._dots]
        low, high = Fraction(min(xs)), Fraction(max(xs))
        grid = [float(low + (high - low) * k / _CURVE_POINTS) for k in range(_CURVE_POINTS + 1)]
        column = to_numbers(grid)
        if variable.kind == "date":
            column = Dates.at(column, list(map(floor, grid)))
        on_grid = Given({variable.name: column})
        (batch,) = read(self._solution.state, on_grid, with_target=False, with_weights=False)
        rows = Rows(self._solution, batch)
        curve = rows.fitted()
        lower: list[Point] = []
        upper: list[Point] = []
        if self._solution.residual_df:
            intervals = BatchStatistics(rows).intervals(self._covariance, "confidence", 0.95)
            band = list(zip(grid, intervals))
            lower = [(x, each.lower) for x, each in band if each.lower is not None]
            upper = [(x, each.upper) for x, each in band if each.upper is not None]
        panel = Panel(
            "Fit with 95% confidence band" if lower else "Fit",
            Axis(variable.name, xs, is_date=variable.kind == "date"),
            Axis(self._design.target_name, [*ys, *curve, *(y for _, y in lower + upper)]),
        )
        if lower:
            panel.band(lower, upper)
        return panel.dots(list(zip(xs, ys))).line(zip(grid, curve))

    def _residuals(self) -> Panel:
        title = "Residuals against fitted"
        if len(self._dots) < self._sample.rows:
            title += f" ({len(self._dots):,} of {self._sample.rows:,})"
        label = "residual × √weight" if self._solution.state.counts.weighted_rows else "residual"
        points = {dot: (dot.fitted, dot.residual) for dot in self._dots}
        across = self._fitted
        panel = Panel(title, across, Axis(label, [0, *(dot.residual for dot in points)]))
        panel.dots(list(points.values())).line([(across.low, 0), (across.high, 0)])
        return self._naming(panel, points, {dot: abs(dot.residual) for dot in points})

    def _quantiles(self) -> Panel:
        total, normal = self._sample.standardised_rows, NormalDist()
        points = {
            dot: (normal.inv_cdf((rank - 0.5) / total), dot.standardised)
            for rank, dot in self._sample.ranked()
        }
        across = Axis("normal quantile", (x for x, _ in points.values()))
        panel = Panel(
            "Normal quantiles", across, Axis(_STANDARDISED, (y for _, y in points.values()))
        )
        panel.dots(list(points.values()))
        panel.line([(across.low, across.low), (across.high, across.high)])
        return self._naming(panel, points, {dot: abs(dot.standardised) for dot in points})

    def _leverage(self) -> Panel:
        points = {d: (d.leverage, d.standardised) for d in self._dots if d.has_standardised}
        across = Axis("leverage", [0, *(dot.leverage for dot in points)])
        up = Axis(_STANDARDISED, [0, *(dot.standardised for dot in points)])
        title = "Residuals against leverage"
        if hidden := self._sample.rows - self._sample.standardised_rows:
            title += f" (omits {hidden:,} with leverage ≥ 1)"
        panel = Panel(title, across, up)
        panel.dots(list(points.values())).line([(across.low, 0), (across.high, 0)])
        return self._naming(panel, points, {dot: dot.influence for dot in points})

    def _naming(self, panel: Panel, points: dict[Dot, Point], sizes: dict[Dot, float]) -> Panel:
        """Label the dots that have the largest `sizes` with their row numbers."""
        word = self._sample.position_word
        largest = (dot for dot in nlargest(_NAMED, sizes, key=sizes.__getitem__) if sizes[dot])
        return panel.name_points([(points[dot], f"{word} {dot.position}") for dot in largest])
