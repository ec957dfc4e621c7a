"""This module checks the arguments of `gradient_descent`, and sets up the descent they ask for.

The descent runs at the caller's learning rate or, without one, at a safe rate on scaled columns.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import Generic

from ..errors import PureregError, ShapeError
from ..linalg import Matrix, Scalar, Vector
from ..linalg.scalar import Number, checked, convert
from .descent import AnyStep, Descent, Step, StoppingRule, UnfinishedDescentError
from .equations import gradient, mean_squared_error
from .observations import GivenData, Predictors, read_observations, values_in_order
from .ones import refuse_own_ones
from .scaling import Units, curvature, safe_rate, standardise


@dataclass(frozen=True)
class DescentRequest(Generic[Scalar]):
    """The checked arguments of a descent. `rate` and `start` are None if they were not given."""

    data: GivenData[Scalar]
    rate: Number | None
    start: Vector[Scalar] | None

    def as_given(self, rate: Number) -> Descent[Scalar]:
        """The descent at this rate on the caller's columns, without scaling."""
        X, y = self.data.X, self.data.y
        zeros = Vector([0] * X.shape[1]).to(X.number_type)
        start = zeros if self.start is None else self.start
        return Descent(X, y, start, convert(rate, X.number_type))

    def converge(self, max_steps: int) -> tuple[Step[Scalar], Matrix[Fraction]]:
        """The last step, in the caller's units, and the (XᵀX)⁻¹ that the stopping rule used."""
        if self.rate is None:
            return self._converge_scaled(max_steps)
        descent = self.as_given(self.rate)
        rule = StoppingRule(descent, Units.unchanged(len(descent.start)), *self.data.exact())
        return rule.last_step(descent.path(), max_steps), rule.inverse

    def _converge_scaled(self, max_steps: int) -> tuple[Step[Scalar], Matrix[Fraction]]:
        exact_X, exact_y = self.data.exact()
        Z, t, units = standardise(exact_X, exact_y)
        if self.start is None:
            beta = Vector([0.0] * Z.shape[1])
        else:
            beta = units.scaled(self.start.to(Fraction)).to(float)
        descent = Descent(Z, t, beta, float(safe_rate(curvature(Z.to(Fraction)))))
        rule = StoppingRule(descent, units, exact_X, exact_y)
        try:
            last = rule.last_step(descent.path(), max_steps)
        except UnfinishedDescentError as failure:
            reached = self._unscaled(failure.last_step, units)
            raise UnfinishedDescentError(str(failure), reached) from None
        return self._unscaled(last, units), rule.inverse

    def _unscaled(self, step: AnyStep, units: Units) -> Step[Scalar]:
        """Convert a step on the scaled columns to the caller's units."""
        X, y = self.data.X, self.data.y
        w = units.original(step.coefficients.to(Fraction)).to(X.number_type)
        return Step(step.number, w, mean_squared_error(X, y, w), gradient(X, y, w))


def read_request(
    x: Predictors[Scalar],
    y: Iterable[Scalar],
    learning_rate: Number | None,
    start: Iterable[Number] | None,
    intercept: bool,
    *,
    rounded: bool,
) -> DescentRequest[Scalar]:
    """Check the arguments of a descent. With `rounded`, ints and Fractions become floats."""
    rate = None if learning_rate is None else checked(learning_rate, "learning_rate")
    if rate is not None and rate <= 0:
        raise PureregError(f"learning_rate must be positive, not {rate}")
    if isinstance(start, (int, float)):
        raise ShapeError(f"start must be a list of coefficients, as in start=[0, 0], not {start}")
    given_start: list[Number] = []
    if start is not None:
        given_start = [checked(value, "start") for value in values_in_order(start, "start")]

    mixed_with = list(given_start)
    if rate is not None:
        mixed_with.append(rate)
    if rounded:
        mixed_with.append(0.0)  # One float is enough to outrank the Fractions.
    data = read_observations(x, y, intercept, mixed_with)
    if start is None:
        return DescentRequest(data, rate, None)

    size = data.X.shape[1]
    if len(given_start) != size:
        if intercept:
            refuse_own_ones(data.X)
        raise ShapeError(
            f"start has {len(given_start)} values for {size} coefficients; "
            f"give one for each, as in start={[0] * size}"
        )
    w = Vector.unchecked(convert(value, data.X.number_type) for value in given_start)
    return DescentRequest(data, rate, w)
