"""The coefficients, and the statistics of each. All are computed on first use.

Whatever is rational, or the root of a rational, is rounded once. What is undefined is None.
"""

from __future__ import annotations

from collections.abc import Callable
from fractions import Fraction
from functools import partial
from itertools import count
from math import inf, isinf
from typing import Optional

from ..errors import PureregError
from ..exact.interval import Interval, root, rounded, sign
from ..formula.terms import ONE
from ..support.caching import cached
from ..support.formatting import quoted
from ..support.progress import report
from ..textbook.distributions import t_quantile, t_two_sided
from .covariance import Covariance
from .estimate import Estimate

PerTerm = tuple[Optional[float], ...]
Intervals = tuple[Optional[tuple[float, float]], ...]


def critical_t(level: float, df: int) -> float:
    """How many standard errors an interval of that confidence reaches on each side."""
    if not isinstance(level, (float, Fraction)) or not 0 < level < 1:
        raise PureregError(f"level must lie between 0 and 1, such as 0.95, not {quoted(level)}")
    return t_quantile((1 + Fraction(level)) / 2, df) if df else inf


class TermStatistics:
    def __init__(self, estimate: Estimate, covariance: Covariance) -> None:
        self._estimate = estimate
        self._covariance = covariance
        self._positions = range(len(estimate.terms))
        self.names = tuple(estimate.state.coding.names.values())
        self.coefficients = tuple(map(self._rounded_coefficient, self._positions))
        self.dropped = set() if estimate.minimum_norm else estimate.undetermined
        """The positions of the terms that were left out."""

    def _coefficient(self, j: int, stage: int) -> Interval:
        return self._estimate.coefficients(stage).entry(j)

    def _rounded_coefficient(self, j: int) -> float:
        value = rounded(partial(self._coefficient, j))
        if isinf(value):
            raise PureregError(
                f"the coefficient of {quoted(self.names[j])} is beyond the float range; "
                "change the units of that column or of y"
            )
        return value

    @cached
    def exact_coefficients(self) -> tuple[Fraction, ...]:
        found = next(each for each in map(self._estimate.coefficients, count()) if each.is_exact)
        return tuple(Fraction(centre, found.scale) for centre in found.centres)

    def _per_term(self, statistic: Callable[[int], float | None]) -> PerTerm | None:
        if not self._estimate.residual_df:
            return None
        undetermined = self._estimate.undetermined
        return tuple(None if j in undetermined else statistic(j) for j in self._positions)

    @cached
    def standard_errors(self) -> PerTerm | None:
        """√Vⱼⱼ."""
        return self._per_term(lambda j: rounded(partial(self._covariance.entry, j, j), root))

    @cached
    def t_values(self) -> PerTerm | None:
        """wⱼ / √Vⱼⱼ."""
        return self._per_term(self._t_value)

    def _t_value(self, j: int) -> float | None:
        w = partial(self._coefficient, j)
        variance = partial(self._covariance.entry, j, j)
        if self._estimate.is_perfect:
            return {1: inf, 0: None, -1: -inf}[sign(w)]
        if sign(variance) == 0:
            return None
        return rounded(lambda stage: w(stage).signed_square() / variance(stage), root)

    @cached
    def p_values(self) -> PerTerm | None:
        """Two-sided."""
        if self.t_values is None:
            return None
        df = self._covariance.df
        return tuple(None if t is None else t_two_sided(t, df) for t in self.t_values)

    def confidence_intervals(self, level: float) -> Intervals | None:
        reach = critical_t(level, self._covariance.df)
        if self.standard_errors is None:
            return None
        return tuple(
            None if error is None else (w - reach * error, w + reach * error)
            for w, error in zip(self.coefficients, self.standard_errors)
        )

    @cached
    def covariance(self) -> tuple[PerTerm, ...] | None:
        """V, by rows."""
        blank = (None,) * len(self.names)

        def row(i: int) -> PerTerm:
            report(f"covariances, term {i + 1:,} of {len(self.names):,}")
            if i in self._estimate.undetermined:
                return blank
            return self._per_term(lambda j: rounded(partial(self._covariance.entry, i, j))) or blank

        return tuple(map(row, self._positions)) if self._estimate.residual_df else None

    @cached
    def variance_inflation_factors(self) -> PerTerm:
        """For each slope, 1 / (1 − R²) of its column on the others."""
        estimate = self._estimate

        def factor(j: int) -> float | None:
            if j in estimate.undetermined:
                return None
            squares = Interval.at(estimate.total_squares(estimate.terms[j]))
            return rounded(lambda stage: squares * estimate.inverse(j, j, stage))

        return tuple(factor(j) for j, term in enumerate(estimate.terms) if term != ONE)
