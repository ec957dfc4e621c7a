"""This module computes quadratic forms in the robust covariance V = A⁻¹ΩA⁻¹.

The middle matrix Ω is positive semidefinite, and is given as exact sums.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import count
from math import isqrt
from typing import NamedTuple

from ..support.progress import report
from .echelon import in_integers
from .integers import Sparse, dense, dot, sparse_dot
from .interval import Enclosure, Interval
from .rank import Dependence, RoundedVariable, full_basis
from .real import Real, RealVector
from .solver import Solver
from .solving import solver_of
from .sums import Key, Sums

# RVRᵀ is tested for being singular once the columns of A⁻¹Rᵀ are known to this many bits.
_DECIDING_BITS = 80


class SparseMatrix:
    """This symmetric matrix Ω holds the numerators of some sums. `places` maps keys to rows."""

    def __init__(self, sums: Sums[Key], places: Mapping[Key, int]) -> None:
        rows: list[dict[int, int]] = [{} for _ in places]
        for (a, b), value in sums.products.items():
            if a in places and b in places:
                rows[places[a]][places[b]] = rows[places[b]][places[a]] = value
        self._rows = rows
        self._roots = [isqrt(row[i] - 1) + 1 if row else 0 for i, row in enumerate(rows)]

    def times(self, x: RealVector) -> RealVector:
        """Return Ωx."""
        return x.mapped(self._times)

    def _times(self, x: Enclosure) -> Enclosure:
        centres = [sparse_dot(x.centres, row) for row in self._rows]
        error = self.error_length(x)
        return Enclosure(centres, [root * error for root in self._roots], x.scale)

    def error_length(self, x: Enclosure) -> int:
        """Return a bound on √(δᵀΩδ) for the error δ of x's centres, since |Ωᵢⱼ| ≤ √Ωᵢᵢ·√Ωⱼⱼ."""
        return dot(self._roots, x.radii)


class _Direction(NamedTuple):
    """This holds z = A⁻¹x and Ωz, for some vector x."""

    z: RealVector
    product: RealVector


class Sandwich:
    """This is the matrix V = A⁻¹ΩA⁻¹. Its entries are computed only on demand."""

    def __init__(self, solver: Solver, middle: SparseMatrix) -> None:
        self._solver = solver
        self._middle = middle
        self._directions: dict[frozenset[tuple[int, int]], _Direction] = {}

    def _direction(self, x: Sparse) -> _Direction:
        """Return A⁻¹x and ΩA⁻¹x. They are cached for unit vectors, which every statistic uses."""
        key = frozenset(x.items())
        if key in self._directions:
            return self._directions[key]
        z = self._solver.solve(dense(x, self._solver.size))
        direction = _Direction(z, self._middle.times(z))
        if list(x.values()) == [1]:
            report(f"robust errors, term {min(x) + 1:,} of {self._solver.size:,}")
            self._directions[key] = direction
        return direction

    def between(self, x: Sparse, y: Sparse) -> Real:
        """Return xᵀVy."""
        left = self._direction(x)
        right = left if y == x else self._direction(y)
        return left.z @ right.product

    def inverse_form(
        self, rows: Sequence[Sparse], discrepancies: Sequence[Real], tolerance: Fraction
    ) -> Real | None:
        """Return W = (Rw − b)ᵀ(RVRᵀ)⁻¹(Rw − b), which tests the restrictions Rw = b.

        The `discrepancies` are Rw − b, and `rows` are the rows of R. For each such row x, the
        variance xᵀVx must not be 0.

        It is None if RVRᵀ is singular to within the tolerance, by the rule of rank.py.
        """
        directions = list(map(self._direction, rows))
        first = next(stage for stage in count() if self._are_narrow(directions, stage))
        uncertain = [RoundedVariable({k: 1}, tolerance) for k in range(len(rows))]
        basis = full_basis(_gram(directions, first), uncertain)
        if isinstance(basis, Dependence):
            return None

        def bounds(later: int) -> Interval:
            stage = first + later
            solver = solver_of(_gram(directions, stage)) if later else basis.solver
            columns = [direction.z.at(stage) for direction in directions]
            errors = list(map(self._middle.error_length, columns))
            # `_gram` uses each column's integer centres without dividing by its scale, which in
            # effect multiplies that row of R by the scale. Scaling Rw − b alike preserves W.
            scaled = [
                each.at(stage) * Interval.at(z.scale) for each, z in zip(discrepancies, columns)
            ]
            return _inverse_form_bounds(solver, errors, scaled, later) or bounds(later + 1)

        return Real(bounds)

    def _are_narrow(self, directions: Sequence[_Direction], stage: int) -> bool:
        for direction in directions:
            report("robust test")
            z, product = direction.z.at(stage), direction.product.at(stage)
            error = self._middle.error_length(z) << _DECIDING_BITS
            if error**2 > dot(z.centres, product.centres):
                return False
        return True


def _gram(directions: Sequence[_Direction], stage: int) -> list[list[int]]:
    """Return Λ°, which is (A⁻¹Rᵀ)ᵀΩ(A⁻¹Rᵀ) with the directions' centres as the columns of A⁻¹Rᵀ."""
    products = [direction.product.at(stage).centres for direction in directions]
    rows = []
    for k, direction in enumerate(directions):
        report(f"robust test, restriction {k + 1:,} of {len(directions):,}")
        rows.append([dot(direction.z.at(stage).centres, product) for product in products])
    return rows


def _inverse_form_bounds(
    solver: Solver, errors: Sequence[int], discrepancies: Sequence[Interval], stage: int
) -> Interval | None:
    """Return bounds on W = (Rw − b)ᵀΛ⁻¹(Rw − b), from a solver for the Λ° of the centres.

    Let W° be that form for the centres. √W lies between (√W° − μ)/(1 + ζ) and (√W° + μ)/(1 − ζ),
    where ζ comes from the `errors` of the columns of A⁻¹Rᵀ, and μ from the radii of Rw − b; see
    docs/rounding.md. If ζ is 1 or more, that gives no upper bound, and the result is None.
    """
    centres = {
        k: Fraction(each.low + each.high, 2 * each.scale) for k, each in enumerate(discrepancies)
    }
    radii = [Fraction(each.high - each.low, 2 * each.scale) for each in discrepancies]
    x, denominator = in_integers(centres)
    central = solver.form(x).at(stage).over(denominator**2)

    g = [_above_root(solver.entry(k, k).at(0)) for k in range(len(discrepancies))]
    zeta = sum(error * g_k for error, g_k in zip(errors, g))
    mu = sum(radius * g_k for radius, g_k in zip(radii, g))
    if zeta >= 1:
        return None
    shift = 2 * mu * _above_root(central) + mu**2
    return (central + _between(-shift, shift)) / _between((1 - zeta) ** 2, (1 + zeta) ** 2)


def _above_root(bounds: Interval) -> Fraction:
    """Return a power of two above the root of every number within the bounds."""
    return Fraction(2) ** ((bounds.high.bit_length() - bounds.scale.bit_length()) // 2 + 1)


def _between(low: Fraction | int, high: Fraction | int) -> Interval:
    return Interval(
        low.numerator * high.denominator,
        high.numerator * low.denominator,
        low.denominator * high.denominator,
    )
