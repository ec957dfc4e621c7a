"""This module turns a batch of data into rows of X, with their predictions and residuals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import isinf
from typing import TypeVar

from ..data.arithmetic import times
from ..data.batch import Batch
from ..data.column import Numbers, Split, rows_where
from ..data.numbers import to_numbers
from ..errors import CellError
from ..exact.fast.batch_matrix import NO_TERM, BatchMatrix
from ..exact.fast.combination import Combination
from ..exact.real import Real, rounded
from ..exact.sums import Sums, pair_of
from ..formula.columns import term_columns
from ..formula.terms import ONE
from ..linalg.rounding import is_normal, root_to_53_bits, to_53_bits
from ..support.caching import cached
from .row_statistics import RowStatistics
from .solution import Solution
from .state import sums_of

Answer = TypeVar("Answer")

_ZERO, _ONE = Real.of(0), Real.of(1)


class Rows:
    """This is one batch as rows of X. A term is identified by its position in the fit."""

    def __init__(self, solution: Solution, batch: Batch) -> None:
        self.solution = solution
        self.batch = batch
        state, positions = solution.state, solution.positions
        self.columns = term_columns(state.design, batch, state.levels)
        unsplit = self.columns.numeric.items()
        splits = [
            Split([positions.get(term, NO_TERM) for term in split.keys], split.codes, split.values)
            for split in self.columns.splits
        ]
        self.X = BatchMatrix(
            len(batch),
            positions.get(ONE, NO_TERM),
            {positions[term]: column for term, column in unsplit if term in positions},
            splits,
        )

    def __len__(self) -> int:
        return len(self.batch)

    def __iter__(self) -> Iterator[RowStatistics]:
        return map(self.row, range(len(self)))

    def row(self, i: int) -> RowStatistics:
        y = _value(self.batch.target, i, otherwise=_ZERO)
        weight = _value(self.batch.weights, i, otherwise=_ONE)
        return RowStatistics(self.solution, self.X.vector(i), self.X.denominator, y, weight)

    @cached
    def undetermined(self) -> list[int]:
        """List the rows whose prediction depends on which least-squares solution was taken."""
        if not self.solution.not_kept:
            return []
        determines = self.solution.determines_row
        return rows_where([not determines(x, self.X.denominator) for x in self.X.vectors])

    def fitted(self) -> list[float]:
        """Return the predictions (equation M1), each rounded once."""

        def settle(i: int) -> float:
            value = rounded(self.row(i).prediction)
            if isinf(value):
                error = CellError(i, "the prediction is beyond the float range")
                raise self.batch.located(error, "x")
            return value

        return self.X.combination(self.solution.coefficients).rounded(settle)

    @cached
    def residual_bounds(self) -> Combination:
        """Bound y − Xw."""
        target = self.batch.target
        assert target is not None
        with_y = replace(self.X, unsplit={**self.X.unsplit, len(self.solution.terms): target})
        return with_y.combination(self.solution.coefficients.residual_factors())

    def residuals(self) -> list[float]:
        """Return y − Xw, each rounded once."""
        return self.residual_bounds.rounded(lambda i: rounded(self.row(i).r))

    @cached
    def short_residuals(self) -> Numbers:
        """Return the residuals rounded to 53 bits, even those outside the float range."""
        residuals = self.residuals()
        sizes = list(map(abs, residuals))
        if is_normal(min(sizes)) and is_normal(max(sizes)):
            return column_of(residuals)
        r = self.residual_bounds
        if not r.radius:
            return Numbers.exactly(to_53_bits(top, r.scale) if top else 0 for top in r.centres)
        return Numbers.exactly(
            value if is_normal(value) else self.row(i).r.rounded_by(to_53_bits)
            for i, value in enumerate(residuals)
        )

    def weighted_residuals(self) -> Numbers:
        """Return each row's weight v times its residual r, which is first rounded to 53 bits."""
        weights = self.batch.weights
        return self.short_residuals if weights is None else times(self.short_residuals, weights)

    def pearson_residuals(self) -> Numbers:
        """Return r·√v, where the residual r and the root of the weight v are rounded to 53 bits."""
        weights = self.batch.weights
        if weights is None:
            return self.short_residuals
        roots = {top: root_to_53_bits(top, weights.denominator) for top in set(weights.numerators)}
        return times(
            self.short_residuals, Numbers.exactly(map(roots.__getitem__, weights.numerators))
        )

    def cross_products(self, weights: Numbers) -> Sums[int]:
        """Return XᵀWX with these weights, by the terms' positions."""
        sums = sums_of(replace(self.batch, weights=weights), self.columns)
        positions = self.solution.positions
        products = {
            pair_of(positions[a], positions[b]): value
            for (a, b), value in sums.products.items()
            if a in positions and b in positions
        }
        return Sums.reduced(products, sums.denominator)


def answers_for(
    solution: Solution, batch: Batch, answer: Callable[[Rows], Iterable[Answer]], blank: Answer
) -> Iterable[Answer]:
    """Return an answer for each row of the batch, with `blank` for each row dropped from it."""
    return batch.with_blanks(answer(Rows(solution, batch)) if len(batch) else (), blank)


def column_of(values: Sequence[float | Fraction]) -> Numbers:
    """Make a column of computed values. If all are floats, use the faster `to_numbers`."""
    if set(map(type, values)) == {float}:
        return replace(to_numbers(values), roundings=b"")
    return Numbers.exactly(values)


def _value(column: Numbers | None, i: int, otherwise: Real) -> Real:
    return otherwise if column is None else Real.of(column.numerators[i], column.denominator)
