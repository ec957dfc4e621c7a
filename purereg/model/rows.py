"""The caller's rows beside a fit, a batch at a time."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from math import isinf, lcm

from ..data.arithmetic import ones, times, to_floats
from ..data.column import Numbers, Split
from ..data.numbers import to_numbers
from ..errors import CellError, PureregError
from ..exact.fast.combination import combine
from ..exact.interval import Interval, root, rounded
from ..exact.sums import Sums, pair_of
from ..formula.columns import term_columns
from ..formula.observations import Observations
from ..formula.request import Request
from ..formula.terms import ONE
from ..support.caching import cached
from ..support.formatting import quoted
from .covariance import Covariance
from .estimate import Estimate
from .row import IntervalKind, Prediction, Row
from .state import sums_of
from .term_statistics import critical_t


class Rows:
    """One batch, as rows of X. A term is known by its position in the fit."""

    def __init__(self, estimate: Estimate, observations: Observations) -> None:
        self.estimate = estimate
        self.observations = observations
        state, positions = estimate.state, estimate.positions
        self.columns = term_columns(state.design, observations, state.levels)
        self.constant = positions.get(ONE)
        whole = self.columns.whole
        self.whole = {positions[term]: each for term, each in whole.items() if term in positions}
        # A baseline has no position.
        self.splits = [
            Split([positions.get(term) for term in split.keys], split.codes, split.values)
            for split in self.columns.splits
        ]

    def __len__(self) -> int:
        return len(self.observations)

    def __iter__(self) -> Iterator[Row]:
        return map(self.row, range(len(self)))

    @cached
    def denominator(self) -> int:
        """One that serves every column."""
        columns = [*self.whole.values(), *(split.values for split in self.splits)]
        return lcm(*(column.denominator for column in columns))

    @cached
    def _lifted(self) -> list[tuple[Sequence[int | None], Sequence[int]]]:
        """For each column or split, every row's position and numerator."""
        unit = self.denominator
        whole = [([j] * len(self), column.over(unit)) for j, column in self.whole.items()]
        splits = [
            ([split.keys[code] for code in split.codes], split.values.over(unit))
            for split in self.splits
        ]
        return [([self.constant] * len(self), [unit] * len(self)), *whole, *splits]

    def vector(self, i: int) -> dict[int, int]:
        """Row i of X, times `denominator`."""
        entries = ((positions[i], values[i]) for positions, values in self._lifted)
        return {j: value for j, value in entries if j is not None and value}

    def row(self, i: int) -> Row:
        y = _value(self.observations.target, i, otherwise=0)
        weight = _value(self.observations.weights, i, otherwise=1)
        return Row(self.estimate, self.vector(i), self.denominator, y, weight)

    def count_undetermined(self) -> int:
        """The rows whose prediction depends on which of the least-squares solutions was taken."""
        if not self.estimate.undetermined:
            return 0
        return sum(not row.is_determined() for row in self)

    def fitted(self) -> list[float]:
        """Equation M1."""

        def settle(i: int) -> float:
            value = rounded(self.row(i).fitted)
            if isinf(value):
                error = CellError(i, "the prediction is beyond the float range")
                raise self.observations.batch.located(error, "x")
            return value

        w = self.estimate.coefficients(0)
        return combine(w, len(self), self.constant, self.whole, self.splits).rounded(settle)

    def residuals(self, unit: Fraction = Fraction(1)) -> list[float]:
        """(y − Xw) / unit. A unit near their size keeps them within the float range."""
        target = self.observations.target
        assert target is not None
        factors = self.estimate.residual_factors(0)
        whole = {**self.whole, len(self.estimate.terms): target}
        found = combine(factors, len(self), self.constant, whole, self.splits)

        def settle(i: int) -> float:
            row = self.row(i)
            return rounded(lambda stage: row.residual(stage) / Interval.at(unit))

        return found.divided_by(unit).rounded(settle)

    @cached
    def scaled_residuals(self) -> Numbers:
        """Each rounded once, in the fit's `residual_unit`."""
        try:
            return to_numbers(self.residuals(self.estimate.residual_unit))
        except CellError as error:
            too_large = CellError(error.row, "the residual is beyond the float range")
            raise self.observations.batch.located(too_large, "y") from None

    def weighted_residuals(self) -> Numbers:
        """weight·r, in the same unit."""
        weights = self.observations.weights
        return self.scaled_residuals if weights is None else times(self.scaled_residuals, weights)

    def pearson_residuals(self) -> list[float]:
        """r·√weight, in the same unit, and with the fit's mean weight counting as 1."""
        weights = self.observations.weights or ones(len(self))
        top, bottom = (self.estimate.mean_weight * weights.denominator).as_integer_ratio()
        roots = {weight: root(weight * bottom, top) for weight in set(weights.numerators)}
        return [
            r * roots[weight]
            for r, weight in zip(to_floats(self.scaled_residuals), weights.numerators)
        ]

    def cross_products(self, weights: Numbers) -> Sums[int]:
        """XᵀWX with these weights, by the terms' positions."""
        sums = sums_of(replace(self.observations, weights=weights), self.columns)
        positions = self.estimate.positions
        products = {
            pair_of(positions[a], positions[b]): value
            for (a, b), value in sums.products.items()
            if a in positions and b in positions
        }
        return Sums.reduced(products, sums.denominator)

    def intervals(
        self, covariance: Covariance, kind: IntervalKind, reach: float
    ) -> list[Prediction]:
        """`reach` is the number of standard errors on each side."""
        weights = self.observations.weights
        if kind == "prediction" and weights is not None and not all(weights.numerators):
            cause = "a prediction interval needs a weight above 0"
            error = CellError(weights.numerators.index(0), cause)
            raise self.observations.batch.located(error, "weights")
        errors = [row.standard_error(covariance, kind) for row in self]
        return [
            Prediction(fitted, None, None)
            if error is None
            else Prediction(fitted, fitted - reach * error, fitted + reach * error)
            for fitted, error in zip(self.fitted(), errors)
        ]


def read_rows(estimate: Estimate, request: Request) -> Iterator[Rows]:
    state = estimate.state
    for observations in request.read(state.design, state.levels):
        yield Rows(estimate, observations)


def interval_reach(estimate: Estimate, covariance: Covariance, kind: str, level: float) -> float:
    """How many standard errors an interval reaches, if the fit has such intervals."""
    if kind not in ("confidence", "prediction"):
        raise PureregError(f"kind must be 'confidence' or 'prediction', not {quoted(kind)}")
    reach = critical_t(level, covariance.df)
    if not estimate.residual_df:
        raise PureregError("there are no intervals: the fit has no residual degrees of freedom")
    return reach


def _value(column: Numbers | None, i: int, otherwise: int) -> Interval:
    if column is None:
        return Interval.at(otherwise)
    return Interval.around(column.numerators[i], 0, column.denominator)
