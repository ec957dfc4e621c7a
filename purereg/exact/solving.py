"""This module chooses the solver for a matrix."""

from __future__ import annotations

from .cholesky import Scaled, inverse_factor, precisions
from .fast.block import DiagonalBlock
from .fast.block_solver import BlockSolver
from .integers import IntegerMatrix
from .solver import CholeskySolver, Solver


def solver_of(a: IntegerMatrix) -> Solver:
    """Return the solver for a matrix that is known to be positive definite."""
    block = DiagonalBlock.find(a)
    if block is None:
        return cholesky_solver(a)
    # The Schur complement may have a diagonal block too, as when each level has its own slope.
    return BlockSolver(block, solver_of(block.complement))


def cholesky_solver(a: IntegerMatrix) -> CholeskySolver:
    """Return a Cholesky solver, at the first precision that is enough to factor every column."""
    scaled = Scaled.of(a)
    factors = (inverse_factor(scaled, precision) for precision in precisions())
    return CholeskySolver(next(factor for factor in factors if len(factor.rows) == len(a)))
