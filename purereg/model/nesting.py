"""This module proves from a larger model's sums that it spans a term of a smaller model."""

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
    """A span is all the columns that combinations of a model's terms can make on its rows."""

    def __init__(self, state: State) -> None:
        self._state = state
        self._summed = sorted(state.sums.keys())

    def holds(self, design: Design, term: Term) -> bool:
        """Tell whether the span holds this term of another design, which is of the same rows.

        The expressions show which of the summed columns the term is made of. The baselines are
        among those, though they are no terms, so only the sums can show that they are spanned.
        """
        return is_made_of(self._state.design, self._summed, design, term, self._holds_total)

    def _holds_total(self, columns: Sequence[Term]) -> bool:
        """Tell whether the terms fit the total of these summed columns with no residual."""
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
