"""This module says what counts as a dependent column, and what is done about one."""

from __future__ import annotations

from fractions import Fraction
from typing import Literal, get_args

from ..data.input_rounding import TOLERANCES, Rounding
from ..errors import PureregError
from ..exact.rank import RoundedVariable
from ..support.formatting import quoted
from .state import State

Dependent = Literal["error", "drop", "min-norm"]

_CHOICES = get_args(Dependent)
_TOLERANCES = {rounding: Fraction(tolerance) for rounding, tolerance in TOLERANCES.items()}


class RankRule:
    """A rank rule holds the options `dependent` and `tolerance` of `fit`.

    If `tolerance` is None, each variable gets the tolerance of its number type, such as float32.
    """

    def __init__(self, dependent: Dependent = "error", tolerance: float | None = None) -> None:
        if dependent not in _CHOICES:
            raise PureregError(f"dependent must be one of {_CHOICES}, not {quoted(dependent)}")
        is_in_range = isinstance(tolerance, (int, float)) and 0 <= tolerance < 1
        if tolerance is not None and not is_in_range:
            raise PureregError(
                f"tolerance must be a float, at least 0 and below 1, not {quoted(tolerance)}"
            )
        self.dependent = dependent
        self.tolerance = tolerance

    def tolerance_for(self, rounding: Rounding) -> Fraction:
        """Return the relative error that values may carry if they were rounded to this type."""
        return _TOLERANCES[rounding] if self.tolerance is None else Fraction(self.tolerance)

    def loosest_tolerance(self, state: State) -> Fraction:
        """Return the tolerance of the state's coarsest variable, or of a float if none is rounded.

        If the user gave a `tolerance`, that is returned instead.
        """
        roundings = (rounding for _, rounding in state.counts.rounded)
        return self.tolerance_for(max(roundings, default=Rounding.DOUBLE))

    def rounded_variables(self, state: State) -> list[RoundedVariable]:
        """Return the variables that may carry rounding, each with the terms that it is part of."""
        # A base is a variable or an expression, such as x or log(z). Its coarsest rounding sorts
        # last, and so is the one that stays.
        coarsest = dict(sorted(state.counts.rounded))
        powers: dict[int, dict[int, int]] = {base: {} for base in coarsest}
        for j, term in enumerate(state.coding.terms):
            for base, power in term.powers:
                if base in powers:
                    powers[base][j] = power
        variables = []
        for base, rounding in coarsest.items():
            tolerance = self.tolerance_for(rounding)
            if squares := state.counts.error_sums.get(base):
                tolerance = squares.magnified(tolerance)
            if tolerance:
                variables.append(RoundedVariable(powers[base], tolerance))
        return variables
