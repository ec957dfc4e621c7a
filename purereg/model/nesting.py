"""This module checks that one model is nested in another, for `compare`.

It proves from the larger model's sums that a term of the smaller is a linear combination of the
larger's terms.
"""

from __future__ import annotations

from collections.abc import Sequence

from ..exact.integers import sparse
from ..exact.rank import leading_basis
from ..exact.solver import Solver
from ..formula.design import Design
from ..formula.spanning import is_made_of
from ..formula.terms import Term
from ..support.caching import cached
from .state import State


class Span:
    """The span of a model is the set of all linear combinations of its columns of X."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._summed = sorted(state.sums.keys())

    def holds(self, design: Design, term: Term) -> bool:
        """Tell whether a term of another model, fitted to the same rows, lies in this span.

        The term's expression shows which of this model's columns must be added together to make it.
        Some may be the baselines' dummy columns, which are not in X. So the stored sums of products
        must confirm that each column made in this way lies in the span.
        """
        return is_made_of(self._state.design, self._summed, design, term, self._holds_total)

    def _holds_total(self, columns: Sequence[Term]) -> bool:
        """Tell whether the sum of these columns lies in the span: X fits it with no residual."""
        state = self._state
        if all(column in state.coding.names for column in columns):
            return True
        kept, solver = self._independent
        b = [sum(state.sums.of(term, column) for column in columns) for term in kept]
        squares = sum(state.sums.of(first, second) for first in columns for second in columns)
        return solver.solve(b).dot(sparse(b)) == squares

    @cached
    def _independent(self) -> tuple[list[Term], Solver]:
        terms = self._state.coding.terms
        basis = leading_basis(self._state.sums.matrix(terms), rounded=(), most=len(terms))
        return [terms[j] for j in basis.kept], basis.solver
