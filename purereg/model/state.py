"""This module defines the state that a fit is made from: the design, the sums and counts."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from ..data.arithmetic import total
from ..data.batch import Batch
from ..data.column import Numbers
from ..data.conventions import Conventions
from ..data.input_rounding import TOLERANCES, Rounding
from ..data.levels import in_order
from ..data.numbers import to_numbers
from ..errors import PureregError
from ..exact.definite import gram_rank
from ..exact.sums import Sums, add_up
from ..formula.coding import Coding, fixed_coding
from ..formula.columns import TermColumns, term_columns
from ..formula.design import Design
from ..formula.error_bounds import ErrorSums, error_sums_of
from ..formula.expression import Name
from ..formula.terms import ONE, TARGET, KnownLevels, Term, power_of
from ..linalg.rounding import logarithm
from ..support.caching import cached
from .decimals import FLOATS_FOR_DECIMALS, are_floats_for_decimals

_NO_LOGS = Fraction(0)


class Counts(NamedTuple):
    """These are counts and totals over rows. Unlike flags, they stay right if rows are removed."""

    observations: int = 0
    zero_weight_rows: int = 0
    weighted_rows: int = 0
    """This counts the rows whose weight is neither 0 nor 1."""
    rounded: Mapping[tuple[int, Rounding], int] = {}
    """This maps (base, float type) to the number of rows that may have been rounded to that type.

    A base is the index of a variable or expression in `Design.bases`. Counts of 0 are left out.
    """
    log_weights: Fraction | None = _NO_LOGS
    """This is the exact sum of the weights' rounded logarithms, or None if it is unknown."""

    error_sums: Mapping[int, ErrorSums] = {}
    """This maps each computed base, such as log(x), to its `ErrorSums`, unless those are 0."""

    def plus(self, other: Counts, sign: int = 1) -> Counts:
        rounded = dict(self.rounded)
        for key, count in other.rounded.items():
            rounded[key] = rounded.get(key, 0) + sign * count
        log_weights = self.log_weights
        if log_weights is None or other.log_weights is None:
            log_weights = None
        elif other.log_weights:
            log_weights += sign * other.log_weights
        error_sums = dict(self.error_sums)
        for base, squares in other.error_sums.items():
            error_sums[base] = error_sums.get(base, ErrorSums()).plus(squares, sign)
        return Counts(
            self.observations + sign * other.observations,
            self.zero_weight_rows + sign * other.zero_weight_rows,
            self.weighted_rows + sign * other.weighted_rows,
            {key: count for key, count in rounded.items() if count},
            log_weights,
            {base: squares for base, squares in error_sums.items() if any(squares)},
        )

    def capped(self) -> Counts:
        """Cap the counts at `observations`. A saved model of version 1 gives only upper bounds."""
        most = self.observations
        rounded = {key: min(count, most) for key, count in self.rounded.items() if most}
        weighted_rows = min(self.weighted_rows, most)
        # If every remaining weight is 1, the logarithms sum to 0, even if that sum was unknown.
        logs = self.log_weights if weighted_rows else _NO_LOGS
        return Counts(most, self.zero_weight_rows, weighted_rows, rounded, logs, self.error_sums)


@dataclass
class State:
    """A state holds all that is kept of some rows. It is never changed once made."""

    design: Design
    sums: Sums[Term] = field(default_factory=Sums)
    counts: Counts = field(default_factory=Counts)
    notes: tuple[str, ...] = ()
    """The summary prints these notes on the data, such as which rows were dropped."""
    conventions: Conventions = field(default_factory=Conventions)
    """The conventions are the reading options of the first data, which later data share."""

    @staticmethod
    def of(design: Design, batch: Batch) -> State:
        """Return the state of one batch."""
        counted = batch.counted()
        zero_weight_rows = len(batch) - len(counted)
        if not len(counted):
            return State(design, counts=Counts(zero_weight_rows=zero_weight_rows))
        columns = term_columns(design, counted)
        weights = counted.weights
        weighted_rows = 0
        if weights is not None:
            weighted_rows = len(weights) - weights.numerators.count(weights.denominator)
        rounded = _count_rounded(columns.numbers)
        error_sums = {
            base: error_sums_of(design.expressions[base], counted.columns, columns.numbers[base])
            for base in design.computed
        }
        error_sums = {base: squares for base, squares in error_sums.items() if any(squares)}
        logs = _sum_of_logs(weights) if weights and weighted_rows else _NO_LOGS
        counts = Counts(len(counted), zero_weight_rows, weighted_rows, rounded, logs, error_sums)
        return State(design, sums_of(counted, columns), counts)

    def __add__(self, other: State) -> State:
        design = self.design.merged(other.design, "add")
        sums, counts = self.sums + other.sums, self.counts.plus(other.counts)
        both = State(design, sums, counts, self.notes + other.notes, self.conventions)
        if design.categorical:
            design.require_small({base: len(levels) for base, levels in both.levels.items()})
        return both

    def __sub__(self, other: State) -> State:
        design = self.design.merged(other.design, "subtract")
        if are_floats_for_decimals(other.sums, self.sums):
            raise PureregError(f"cannot subtract floats from these moments{FLOATS_FOR_DECIMALS}")
        sums, counts = self.sums - other.sums, self.counts.plus(other.counts, -1).capped()
        rest = State(design, sums, counts, self.notes, self.conventions)
        if not rest.is_possible():
            raise PureregError(
                "cannot subtract these moments: no rows could give what would be left, "
                "so they hold rows that were never added"
            )
        return rest

    def is_possible(self) -> bool:
        """Tell whether these sums and counts pass checks that those of any real rows would pass."""
        counts, sums = self.counts, self.sums
        tallies = (counts.observations, counts.zero_weight_rows, counts.weighted_rows)
        if min(*tallies, *counts.rounded.values()) < 0:
            return False
        if any(min(squares) < 0 for squares in counts.error_sums.values()):
            return False
        total_weight = sums.value(ONE, ONE)
        unit_weights = counts.observations - counts.weighted_rows
        other_weight = total_weight - unit_weights
        if not (other_weight > 0 if counts.weighted_rows else other_weight == 0):
            return False
        rank = gram_rank(sums.matrix(sorted(sums.keys())))
        return rank is not None and rank <= counts.observations

    def require_rows(self) -> None:
        if not self.counts.observations:
            has_rows = self.counts.zero_weight_rows
            raise PureregError("all weights are zero" if has_rows else "there are no rows")

    def has_same_rows(self, other: State) -> bool:
        """Tell whether both are the same sums of the same model."""
        is_alike = self.design.difference(other.design) is None
        return is_alike and (self.sums, self.counts) == (other.sums, other.counts)

    @cached
    def levels(self) -> KnownLevels:
        """Return the levels of each categorical base that some observation still has."""
        orders = self.design.categorical
        found: dict[int, set[str]] = {base: set() for base in orders}
        if not orders:
            return {}
        for first, term in self.sums.products:
            if first == ONE and not term.powers and len(term.levels) == 1:
                ((base, level),) = term.levels
                found[base].add(level)
        return {base: in_order(levels, orders[base]) for base, levels in found.items()}

    @cached
    def labels(self) -> dict[str, Sequence[str]]:
        """Return the levels of each column of text that is a factor, by the column's name."""
        bases = self.design.bases
        text = (variable.name for variable in self.design.variables if variable.kind == "text")
        return {name: self.levels[bases[Name(name)]] for name in text if Name(name) in bases}

    @cached
    def coding(self) -> Coding:
        """Return the terms and their names."""
        factors = self.design.factors()
        bases = {self.design.base_of(factor) for factor in factors if factor.is_from_degree}
        if not bases and not self.design.categorical:
            return fixed_coding(self.design)
        return Coding(self.design, self.levels, set(filter(self._has_two_values, bases)))

    def _has_two_values(self, base: int) -> bool:
        """Tell whether the base has at most two distinct values, which makes x² a line in x."""
        (a, b, c), (_, d, e), (_, _, f) = self.sums.matrix([ONE, power_of(base), power_of(base, 2)])
        return a * (d * f - e * e) - b * (b * f - c * e) + c * (b * e - c * d) == 0


def require_state(state: State | None) -> State:
    """Return the state, or refuse None, which means that no row has been given."""
    if state is None:
        raise PureregError("there are no rows")
    return state


def sums_of(batch: Batch, columns: TermColumns) -> Sums[Term]:
    """Return the weighted sums of products among the column of ones, the terms and y."""
    assert batch.target is not None
    numeric = {**columns.numeric, TARGET: batch.target}
    return add_up(ONE, numeric, columns.splits, batch.weights)


def _count_rounded(numbers: Mapping[int, Numbers]) -> dict[tuple[int, Rounding], int]:
    return {
        (base, rounding): column.roundings.count(rounding)
        for base, column in numbers.items()
        for rounding in TOLERANCES
        if rounding in column.roundings
    }


def _sum_of_logs(weights: Numbers) -> Fraction:
    return total(to_numbers([logarithm(top, weights.denominator) for top in weights.numerators]))
