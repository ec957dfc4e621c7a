"""This module runs Algorithm 1, gradient descent, and holds the rule for stopping it.

The solvers and `explain` both use this module. The step itself is in equations.py.
"""

from __future__ import annotations

import decimal
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import count
from typing import Generic, NoReturn, Union

from ..errors import ConvergenceError
from ..linalg import Matrix, Scalar, Vector
from ..support.progress import report
from .correct_digits import DIGITS, all_finite, has_digits, natural_sizes, trusted_inverse
from .equations import descent_step, gradient, mean_squared_error, update
from .scaling import Units

_STEPS_PER_REPORT = 10
_OVERFLOWS = (OverflowError, decimal.Overflow)


@dataclass(frozen=True)
class Step(Generic[Scalar]):
    """The coefficients after `number` updates, with the error and its gradient there."""

    number: int
    coefficients: Vector[Scalar]
    error: Scalar
    gradient: Vector[Scalar]

    def __getitem__(self, index: NoReturn) -> NoReturn:
        raise TypeError("a Step is a record, not the coefficients; write step.coefficients")


AnyStep = Union[Step[float], Step[Fraction], Step[decimal.Decimal]]


class UnfinishedDescentError(ConvergenceError):
    """A descent that stopped short of the answer. `last_step` is where it had got to."""

    def __init__(self, message: str, last_step: AnyStep) -> None:
        super().__init__(message, last_step)
        self.last_step = last_step

    def __str__(self) -> str:
        return str(self.args[0])


@dataclass(frozen=True)
class Descent(Generic[Scalar]):
    """Algorithm 1 on X and y, from a start and at a learning rate.

    >>> X, y = Matrix([[1.0, 1.0], [1.0, 3.0]]), Vector([2.0, 6.0])
    >>> steps = Descent(X, y, start=Vector([0.0, 0.0]), rate=0.125).steps()
    >>> next(steps).gradient, next(steps).coefficients
    (Vector([-8.0, -20.0]), Vector([1.0, 2.5]))
    """

    X: Matrix[Scalar]
    y: Vector[Scalar]
    start: Vector[Scalar]
    rate: Scalar

    def path(self) -> Iterator[Vector[Scalar]]:
        """The start, and then w after each update, without end."""
        w = self.start
        for number in count(1):
            yield w
            if number % _STEPS_PER_REPORT == 0:
                report(f"descending, step {number:,}")
            try:
                w = descent_step(self.X, self.y, w, self.rate)
            except _OVERFLOWS:
                raise _overflow(number) from None

    def steps(self) -> Iterator[Step[Scalar]]:
        """Each point of the path as a `Step`, with its error and gradient. Step 0 is the start."""
        step = self.step(0, self.start)
        for number in count(1):
            yield step
            try:
                w = update(step.coefficients, step.gradient, self.rate)
            except _OVERFLOWS:
                raise _overflow(number) from None
            step = self.step(number, w)

    def step(self, number: int, w: Vector[Scalar]) -> Step[Scalar]:
        """The `Step` at the coefficients w. Raises ConvergenceError if a number has overflowed."""
        try:
            error = mean_squared_error(self.X, self.y, w)
            dE_dw: Vector[Scalar] = gradient(self.X, self.y, w)
        except _OVERFLOWS:
            raise _overflow(number) from None
        if not all_finite([error, *dE_dw]):  # Floats do not raise, but go on to infinity.
            raise _overflow(number)
        return Step(number, w, error, dE_dw)


def _overflow(number: int) -> ConvergenceError:
    return ConvergenceError(f"the descent overflowed at step {number}")


class StoppingRule(Generic[Scalar]):
    """The rule that stops a descent once w has 7 correct digits, one more than is verified.

    A small gradient proves little, but it gives the distance to the answer, m = −(N/2)(XᵀX)⁻¹∇E.
    X and y are the caller's. The descent may run on scaled copies, and `units` converts back.
    """

    def __init__(
        self, descent: Descent[Scalar], units: Units, X: Matrix[Fraction], y: Vector[Fraction]
    ) -> None:
        self._descent: Descent[Scalar] = descent
        self._units = units
        # The descent's design is Z = X·change, so (XᵀX)⁻¹ = change·(ZᵀZ)⁻¹·changeᵀ.
        change_times_inverse = units.change @ trusted_inverse(descent.X)
        self.inverse = change_times_inverse @ units.change.T
        self._gradient_to_distance = change_times_inverse * (-units.y_scale * len(y) / 2)
        self._sizes = natural_sizes(X, y)

    def last_step(self, path: Iterator[Vector[Scalar]], max_steps: int) -> Step[Scalar]:
        """Follow the descent's path until the rule holds, or raise a ConvergenceError."""
        first = previous = self._descent.step(0, self._descent.start)
        for number, w in enumerate(path):
            # A test of the rule costs more than an update, so from step 100 test every 20th step.
            if 100 <= number < max_steps and number % 20 != 0:
                continue
            step = self._descent.step(number, w)
            if self._holds(step):
                break
            if step.error > 2 * first.error:
                cause = f"diverged: E had doubled by step {number}"
            elif number >= max_steps:
                cause = f"did not converge in max_steps={max_steps}"
            elif number > 0 and w == previous.coefficients:
                cause = f"was in a cycle or had stopped moving by step {number}"
            else:
                previous = step
                continue
            raise UnfinishedDescentError(f"the descent {cause}", step)
        return step

    def _holds(self, step: Step[Scalar]) -> bool:
        w = self._units.original(step.coefficients.to(Fraction))
        distance = self._gradient_to_distance @ step.gradient.to(Fraction)
        return has_digits(w, distance, self._sizes, DIGITS + 1)
