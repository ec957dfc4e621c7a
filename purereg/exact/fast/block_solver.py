"""This module solves Aw = B by eliminating a diagonal block of A. block.py has the formulas."""

from __future__ import annotations

from collections.abc import Sequence

from ..integers import Sparse, dense, sparse
from ..interval import Enclosure, Interval
from ..real import RealVector
from ..solver import Solver
from .block import DiagonalBlock
from .bounds import Bounds

# This is well past the accuracy of `first_bounds`, so shortening to this many bits loses little.
_BOUND_BITS = 128


class BlockSolver(Solver):
    """This solver for A is built on a solver for the Schur complement of A's diagonal block."""

    def __init__(self, block: DiagonalBlock, rest: Solver) -> None:
        super().__init__(block.size)
        self._block = block
        self._rest = rest

    def solve(self, b: Sequence[int]) -> RealVector:
        block = self._block
        tops, bottom = block.reduced(sparse(b))
        # The stored complement is Ã times the block's denominator, so scale the right side too.
        lift = block.denominator // bottom
        rest = self._rest.solve([top * lift for top in dense(tops, self._rest.size)])

        def enclose(stage: int) -> Enclosure:
            found = rest.at(stage)
            # The bounds narrow by stages (see real.py). The first, stage 0, decides nearly every
            # rounding, so it skips the costly exact fractions.
            is_last = stage > 0 and found.is_exact
            return block.expanded_exactly(b, found) if is_last else block.expanded(b, found)

        return RealVector(enclose)

    def first_bounds(self, x: Sparse, y: Sparse) -> Interval:
        block = self._block
        left, left_bottom = block.reduced(x)
        right, right_bottom = (left, left_bottom) if y == x else block.reduced(y)
        of_complement = self._rest.first_bounds(left, right) * Interval.at(block.denominator)
        outside = of_complement.over(left_bottom * right_bottom)
        # With weights the denominators have thousands of bits, of which the bounds need few.
        return outside.shortened(_BOUND_BITS) + block.within(x, y).shortened(_BOUND_BITS)

    def first_forms(self, vectors: Sequence[Sparse], unsure: set[int]) -> Bounds:
        """Bound each xᵀA⁻¹x as xₑᵀAₑₑ⁻¹xₑ + x̃ᵀÃ⁻¹x̃."""
        block = self._block

        def exactly(integers: Sequence[int]) -> Bounds:
            return Bounds.of(integers, 1, unsure)

        reduced, bottoms = zip(*map(block.reduced, vectors))
        of_complement = self._rest.first_forms(reduced, unsure)
        outside = of_complement * block.denominator / exactly([each**2 for each in bottoms])
        within = [block.within(x, x) for x in vectors]
        tops, scales = [each.low for each in within], [each.scale for each in within]
        return outside + exactly(tops) / exactly(scales)

    def rough_inflation(self, j: int) -> int:
        bounds = self._first_diagonal(j)
        return self._block.diagonal[j] * bounds.high // bounds.scale
