"""The two ways to solve with A: by its inverse, or by eliminating a diagonal block first."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from ..support.caching import cached
from .fast.block import DiagonalBlock
from .fast.packed import IntegerMatrix, Sparse, dense, sparse
from .interval import Interval
from .inverse import Inverse
from .solution import Enclosed, Enclosure, Solution

# Well past the accuracy of the inverse, so that shortening an interval hardly widens it.
_BOUND_BITS = 128

Bilinear = Callable[[Sparse, Sparse], Interval]


class Solver(Protocol):
    """For a positive definite A. Its intervals are good to about 70 bits, and do not narrow."""

    size: int

    def solve(self, b: Sequence[int]) -> Enclosed:
        """A⁻¹b."""

    def entry(self, i: int, j: int) -> Interval:
        """(A⁻¹)ᵢⱼ."""

    def bilinear(self, x: Sparse, y: Sparse) -> Interval:
        """xᵀA⁻¹y."""

    def bilinear_times(self, factor: int) -> Bilinear:
        """The function factor·xᵀA⁻¹y, for a factor about as large as the entries of A.

        With weights, a complement and its denominator have thousands of bits. They cancel here,
        once, so that each call works on short numbers.
        """

    def inflation(self, j: int) -> int:
        """Roughly Aⱼⱼ·(A⁻¹)ⱼⱼ, rounded down."""


def solver_of(a: IntegerMatrix) -> Solver:
    """For a matrix that is known to be positive definite."""
    block = DiagonalBlock.find(a)
    if block is None:
        return DenseSolver(Inverse.of_regular(a))
    # The complement may have a block too, as it does when each level has a slope of its own.
    return BlockSolver(block, solver_of(block.complement))


class DenseSolver:
    """A `Solver` for any matrix, by its approximate inverse."""

    def __init__(self, inverse: Inverse) -> None:
        self._inverse = inverse
        self.size = len(inverse.rows)

    def solve(self, b: Sequence[int]) -> Enclosed:
        return Solution(self._inverse, b)

    def entry(self, i: int, j: int) -> Interval:
        return self._inverse.entry(i, j)

    def bilinear(self, x: Sparse, y: Sparse) -> Interval:
        return self._inverse.bilinear(x, y)

    def bilinear_times(self, factor: int) -> Bilinear:
        unit = Interval.around(factor, 0, self._inverse.scale).shortened(_BOUND_BITS)
        return partial(self._in_units, unit)

    def _in_units(self, unit: Interval, x: Sparse, y: Sparse) -> Interval:
        form = self._inverse.bilinear(x, y)
        return Interval(form.low, form.high) * unit

    def inflation(self, j: int) -> int:
        return self._inverse.inflation(j)


class BlockSolver:
    """A `Solver` for A, from one for the block's complement. The formulas are in block.py."""

    def __init__(self, block: DiagonalBlock, rest: Solver) -> None:
        self._block = block
        self._rest = rest
        self._diagonal: dict[int, Interval] = {}
        self.size = block.size

    def solve(self, b: Sequence[int]) -> Enclosed:
        block = self._block
        tops, bottom = block.reduced(sparse(b))
        # The complement is S times the block's denominator, and so must the right side be.
        lift = block.denominator // bottom
        right_side = [top * lift for top in dense(tops, self._rest.size)]
        return _BlockSolution(block, tuple(b), self._rest.solve(right_side))

    def entry(self, i: int, j: int) -> Interval:
        if i != j:
            return self.bilinear({i: 1}, {j: 1})
        # A summary asks for each of these several times.
        if j not in self._diagonal:
            self._diagonal[j] = self.bilinear({j: 1}, {j: 1})
        return self._diagonal[j]

    def bilinear(self, x: Sparse, y: Sparse) -> Interval:
        return self._unscaled(x, y)

    @cached
    def _unscaled(self) -> Bilinear:
        return self.bilinear_times(1)

    def bilinear_times(self, factor: int) -> Bilinear:
        of_complement = self._rest.bilinear_times(factor * self._block.denominator)
        return partial(self._scaled, Interval.at(factor), of_complement)

    def _scaled(self, factor: Interval, of_complement: Bilinear, x: Sparse, y: Sparse) -> Interval:
        left, left_bottom = self._block.reduced(x)
        right, right_bottom = (left, left_bottom) if y == x else self._block.reduced(y)
        outside = of_complement(left, right).over(left_bottom * right_bottom)
        within = self._block.within(x, y) * factor
        return outside + within.shortened(_BOUND_BITS)

    def inflation(self, j: int) -> int:
        bounds = self.entry(j, j)
        return self._block.diagonal[j] * bounds.high // bounds.scale


class _BlockSolution:
    """A finished stage is published by one assignment, which is safe against Ctrl-C and threads."""

    def __init__(self, block: DiagonalBlock, b: Sequence[int], rest: Enclosed) -> None:
        self._block = block
        self._b = b
        self._rest = rest
        self._stages: dict[int, Enclosure] = {}

    def at(self, stage: int) -> Enclosure:
        if stage not in self._stages:
            rest = self._rest.at(stage)
            # The first stage settles nearly every rounding, so it is spared the long fractions.
            if stage > 0 and rest.is_exact:
                self._stages[stage] = self._block.expanded_exactly(self._b, rest)
            else:
                self._stages[stage] = self._block.expanded(self._b, rest)
        return self._stages[stage]
