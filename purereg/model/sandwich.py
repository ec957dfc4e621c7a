"""A robust covariance, V = A⁻¹MA⁻¹, from the middle M that a second pass has summed."""

from __future__ import annotations

from fractions import Fraction
from functools import partial
from itertools import count
from typing import NamedTuple

from ..data.rounding import TOLERANCES, Rounding
from ..exact.fast.packed import dot
from ..exact.interval import Bounds, Interval, rounded, sign
from ..exact.outer import SparseMatrix, inner
from ..exact.rank import Dependence, RoundedVariable, whole_basis
from ..exact.restriction import Echelon, in_integers
from ..exact.solution import Enclosure
from ..support.progress import report
from .covariance import Classical
from .estimate import Estimate, TermVector
from .recipe import RobustSums

# M is made of rounded residuals. A variance or a direction this much smaller than its natural size
# is their rounding error, where the true value is 0.
_TOLERANCE = Fraction(TOLERANCES[Rounding.DOUBLE])
# A Wald statistic magnifies an error by 1/_TOLERANCE = 2⁴⁷ at most, which leaves over 53 bits.
_WALD_BITS = 120


class _Direction(NamedTuple):
    """c = A⁻¹x and Mc, for a combination x of the terms."""

    c: Enclosure
    product: Enclosure


class Sandwich:
    def __init__(self, estimate: Estimate, robust: RobustSums) -> None:
        self._estimate = estimate
        self._classical = Classical(estimate)
        self._middle = SparseMatrix(robust.middle, estimate.kept)
        self._unit = Fraction(estimate.state.sums.denominator**2, robust.middle.denominator)
        self._is_clustered = robust.clusters is not None
        self.df = estimate.residual_df if robust.clusters is None else robust.clusters - 1
        self._columns: dict[tuple[int, int], _Direction] = {}
        self._vanishes: dict[int, bool] = {}

    def _direction(self, x: TermVector, stage: int) -> _Direction:
        c = self._estimate.solve(x).at(stage)
        return _Direction(c, self._middle.times(c))

    def _column(self, j: int, stage: int) -> _Direction:
        if (j, stage) not in self._columns:
            report(f"robust errors, term {j + 1:,} of {len(self._estimate.terms):,}")
            self._columns[j, stage] = self._direction({j: 1}, stage)
        return self._columns[j, stage]

    def _between(self, first: _Direction, second: _Direction) -> Interval:
        return inner(first.c, second.product) * Interval.at(self._unit)

    def _entry(self, i: int, j: int, stage: int) -> Interval:
        return self._between(self._column(i, stage), self._column(j, stage))

    def _form(self, x: TermVector, stage: int) -> Interval:
        direction = self._direction(x, stage)
        return self._between(direction, direction)

    def _is_noise(self, x: TermVector, variance: Bounds) -> bool:
        """A cluster's residuals add up to exactly 0 if it has a level to itself, until rounded."""
        if not self._is_clustered:
            return False
        floor = Interval.at(_TOLERANCE**2)
        return sign(lambda k: variance(k) - floor * self._classical.of_combination(x, k)) <= 0

    def entry(self, i: int, j: int, stage: int) -> Interval:
        for k in {i, j} - self._vanishes.keys():
            self._vanishes[k] = self._is_noise({k: 1}, partial(self._entry, k, k))
        if self._vanishes[i] or self._vanishes[j]:
            return Interval.at(0)
        return self._entry(i, j, stage)

    def of_combination(self, x: TermVector, stage: int) -> Interval:
        return Interval.at(0) if self._is_noise(x, partial(self._form, x)) else self._form(x, stage)

    def f_statistic(self, equations: Echelon) -> float | None:
        """None if RVRᵀ is singular."""
        rows = [in_integers(equation)[0] for equation in equations.values()]
        constants = [row.pop(len(self._estimate.terms), 0) for row in rows]
        if self._estimate.is_perfect:
            return self._classical.f_statistic(equations)
        if self._is_clustered and len(rows) > self.df:
            return None
        for x in rows:
            report("robust test")
            if sign(partial(self.of_combination, x)) == 0:
                return None
        directions, misses = zip(*map(self._settled, rows, constants))
        # Multiplying a restriction by a number leaves F as it is. Each is multiplied by the
        # scale of its direction. RVRᵀ is then the integers `gram` times `_unit`, and Rw − c is d.
        gram = []
        for k, own in enumerate(directions):
            report(f"robust test, restriction {k + 1:,} of {len(rows):,}")
            gram.append([dot(own.c.centres, other.product.centres) for other in directions])
        d, denominator = in_integers(
            {k: misses[k] * directions[k].c.scale for k in range(len(rows))}
        )
        basis = whole_basis(gram, [RoundedVariable({k: 1}, _TOLERANCE) for k in range(len(rows))])
        if isinstance(basis, Dependence):
            return None
        divisor = Interval.at(self._unit * denominator**2 * len(rows))
        return rounded(lambda stage: basis.system.quadratic(d, stage) / divisor)

    def _settled(self, x: TermVector, constant: int) -> tuple[_Direction, Fraction]:
        """The direction of x, and x·w − constant, both far finer than their standard error."""
        report("robust test")
        for stage in count(1):
            direction = self._direction(x, stage)
            miss = self._estimate.of_kept(x, stage) - Interval.at(constant)
            variance = self._between(direction, direction)
            # All three are squares: of the error allowed, and of those in x·w and in the direction.
            allowed = Fraction(variance.low, variance.scale << 2 * _WALD_BITS)
            in_miss = Fraction(miss.high - miss.low, miss.scale) ** 2
            in_direction = Fraction(dot(direction.c.radii, direction.product.radii))
            in_direction *= self._unit / direction.c.scale**2
            if max(in_miss, in_direction) <= allowed:
                break
        return direction, Fraction(miss.low + miss.high, 2 * miss.scale)
