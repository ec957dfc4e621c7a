"""This module turns a batch of data into rows of X, with their predictions and residuals."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import isinf, lcm
from typing import TypeVar

from ..data.arithmetic import times
from ..data.batch import Batch
from ..data.column import Numbers, Split, rows_where
from ..data.numbers import to_numbers
from ..errors import CellError
from ..exact.fast.combination import Combination, combine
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
        self.constant = positions.get(ONE)
        unsplit = self.columns.numeric
        self.unsplit = {
            positions[term]: each for term, each in unsplit.items() if term in positions
        }
        # A baseline has no position.
        self.splits = [
            Split([positions.get(term) for term in split.keys], split.codes, split.values)
            for split in self.columns.splits
        ]

    def __len__(self) -> int:
        return len(self.batch)

    def __iter__(self) -> Iterator[RowStatistics]:
        return map(self.row, range(len(self)))

    @cached
    def denominator(self) -> int:
        """Return the common denominator of all the columns."""
        columns = [*self.unsplit.values(), *(split.values for split in self.splits)]
        return lcm(*(column.denominator for column in columns))

    @cached
    def _lifted(self) -> list[tuple[Sequence[int | None], Sequence[int]]]:
        """Return the entries of X as a pair of lists for each column or `Split`.

        For each row, the first list has the term's position, and the second has the value's
        numerator over the common `denominator`.
        """
        unit = self.denominator
        unsplit = [([j] * len(self), column.over(unit)) for j, column in self.unsplit.items()]
        splits = [
            ([split.keys[code] for code in split.codes], split.values.over(unit))
            for split in self.splits
        ]
        return [([self.constant] * len(self), [unit] * len(self)), *unsplit, *splits]

    def vector(self, i: int) -> dict[int, int]:
        """Return row i of X, times `denominator`."""
        entries = ((positions[i], values[i]) for positions, values in self._lifted)
        return {j: value for j, value in entries if j is not None and value}

    @cached
    def vectors(self) -> list[dict[int, int]]:
        """Return every row's `vector`. Building them column by column is quicker."""
        vectors: list[dict[int, int]] = [{} for _ in range(len(self))]
        for positions, values in self._lifted:
            for vector, j, value in zip(vectors, positions, values):
                if j is not None and value:
                    vector[j] = value
        return vectors

    def column(self, j: int) -> list[int]:
        """Return the column of X at a position that is in no split, times `denominator`."""
        unit = self.denominator
        return [unit] * len(self) if j == self.constant else self.unsplit[j].over(unit)

    def row(self, i: int) -> RowStatistics:
        y = _value(self.batch.target, i, otherwise=_ZERO)
        weight = _value(self.batch.weights, i, otherwise=_ONE)
        return RowStatistics(self.solution, self.vector(i), self.denominator, y, weight)

    @cached
    def undetermined(self) -> list[int]:
        """List the rows whose prediction depends on which least-squares solution was taken."""
        if not self.solution.not_kept:
            return []
        determines = self.solution.determines_row
        return rows_where([not determines(x, self.denominator) for x in self.vectors])

    def fitted(self) -> list[float]:
        """Return the predictions (equation M1), each rounded once."""

        def settle(i: int) -> float:
            value = rounded(self.row(i).prediction)
            if isinf(value):
                error = CellError(i, "the prediction is beyond the float range")
                raise self.batch.located(error, "x")
            return value

        w = self.solution.coefficients
        return combine(w, len(self), self.constant, self.unsplit, self.splits).rounded(settle)

    @cached
    def residual_bounds(self) -> Combination:
        """Bound y − Xw."""
        target = self.batch.target
        assert target is not None
        factors = self.solution.coefficients.residual_factors()
        unsplit = {**self.unsplit, len(self.solution.terms): target}
        return combine(factors, len(self), self.constant, unsplit, self.splits)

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
    """Return an answer for each row of the source, with `blank` for the rows that were dropped."""
    return batch.with_blanks(answer(Rows(solution, batch)) if len(batch) else (), blank)


def column_of(values: Sequence[float | Fraction]) -> Numbers:
    """Make a column of computed values. If all are floats, use the faster `to_numbers`."""
    if set(map(type, values)) == {float}:
        return replace(to_numbers(values), roundings=b"")
    return Numbers.exactly(values)


def _value(column: Numbers | None, i: int, otherwise: Real) -> Real:
    return otherwise if column is None else Real.of(column.numerators[i], column.denominator)
