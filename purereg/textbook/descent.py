"""Algorithm 1, gradient descent: literal with a learning rate, on scaled columns without."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from itertools import chain, count
from typing import Generic

from ..errors import ConvergenceError, PureregError, ShapeError
from ..linalg import Matrix, Scalar, Vector
from ..linalg.scalar import Number, checked, convert
from .accuracy import (
    USE_FIT,
    exact,
    exactly,
    has_digits,
    require_six_digits,
    sizes,
    trusted_inverse,
)
from .error import gradient, mean_squared_error
from .observations import Predictors, design
from .scaling import Units, safe_rate, standardise

# Exact steps grow longer each time, and past this they take seconds apiece.
MAX_EXACT_BITS = 50_000


@dataclass(frozen=True)
class Step(Generic[Scalar]):
    """The coefficients after `number` updates, with the error and its gradient there."""

    number: int
    coefficients: Vector[Scalar]
    error: Scalar
    gradient: Vector[Scalar]


def descend(
    x: Matrix[Scalar], y: Vector[Scalar], rate: Scalar, w: Vector[Scalar]
) -> Iterator[Step[Scalar]]:
    """Equations 18 and 19, for every j at once: wⱼ ← wⱼ − η ∂E/∂wⱼ. Step 0 is the start.

    >>> steps = descend(*design([1.0, 3.0], [2.0, 6.0]), 0.125, Vector([0.0, 0.0]))
    >>> next(steps).gradient, next(steps).coefficients
    (Vector([-8.0, -20.0]), Vector([1.0, 2.5]))
    """
    for number in count():
        try:
            error, slope = mean_squared_error(x, y, w), gradient(x, y, w)
            checked(error, "error")
            yield Step(number, w, error, slope)
            w = Vector(w[j] - rate * slope[j] for j in range(len(w)))
        except PureregError:
            raise _failure(x, f"overflowed at step {number}") from None


def descent_steps(
    x: Predictors[Scalar],
    y: Iterable[Scalar],
    learning_rate: Number,
    start: Iterable[Number] | None = None,
    intercept: bool = True,
) -> Iterator[Step[Scalar]]:
    """Algorithm 1 without a stopping rule: the steps after the start, made on demand.

    >>> next(descent_steps([1, 3], [2, 6], learning_rate=Fraction(1, 8))).coefficients
    Vector([Fraction(1, 1), Fraction(5, 2)])
    """
    steps = descend(*_problem(x, y, learning_rate, start, intercept))
    next(steps)
    return steps


def gradient_descent(
    x: Predictors[Scalar],
    y: Iterable[Scalar],
    learning_rate: Number | None = None,
    start: Iterable[Number] | None = None,
    intercept: bool = True,
    max_steps: int = 100_000,
) -> Step[Scalar]:
    """Algorithm 1, run until the coefficients are good to 6 digits. Returns the last step.

    >>> [round(w, 6) for w in gradient_descent([1.0, 2.0, 4.0], [2.0, 3.0, 8.0]).coefficients]
    [-0.5, 2.071429]
    """
    given_rate = Fraction(1) if learning_rate is None else learning_rate
    matrix, target, rate, w = _problem(x, y, given_rate, start, intercept)
    exact_x, exact_y = exactly(matrix), exact(target)
    if learning_rate is not None:
        steps = converge(descend(matrix, target, rate, w), matrix, exact_x, exact_y, max_steps)
        return deque(steps, maxlen=1)[0]
    z, t, units = standardise(exact_x, exact_y, intercept)
    v = exact(w) if start is None else units.scaled(exact(w))
    scaled_steps = descend(z, t, float(safe_rate(exactly(z))), Vector(map(float, v)))
    last = deque(converge(scaled_steps, z, exact_x, exact_y, max_steps, units), maxlen=1)[0]
    w = Vector(convert(value, rate) for value in units.original(exact(last.coefficients)))
    return Step(last.number, w, mean_squared_error(matrix, target, w), gradient(matrix, target, w))


def converge(
    steps: Iterator[Step[Scalar]],
    walked: Matrix[Scalar],
    x: Matrix[Fraction],
    y: Vector[Fraction],
    max_steps: int,
    units: Units | None = None,
) -> Iterator[Step[Scalar]]:
    """The stopping rule for steps on the design `walked`, which is x in other `units`, if any.

    A small gradient proves little. By equation M6 the minimum lies −(N/2)(XᵀX)⁻¹∇E away, so
    stop when that distance leaves 7 digits, and then confirm 6 from exact residuals.
    """
    units = units or Units(Vector([0] * x.shape[1]), Matrix.identity(x.shape[1]), Fraction(1))
    try:
        inverse = units.change @ exactly(trusted_inverse(walked.T @ walked, len(y)))
    except PureregError as error:
        raise _failure(walked, f"cannot reach an answer: {error}") from None
    to_minimum = inverse * (units.y_scale * -len(y) / 2)
    size, first = sizes(x, y), next(steps)
    for step in chain([first], steps):
        yield step
        if step.number < 100 or step.number % 20 == 0 or step.number == max_steps:
            w = units.original(exact(step.coefficients))
            if has_digits(w, to_minimum @ exact(step.gradient), size, 7):
                break
            if w[0].denominator.bit_length() > MAX_EXACT_BITS:
                raise _failure(walked, "outgrew exact arithmetic; give a float learning_rate")
        if step.error > 2 * first.error:
            raise _failure(walked, f"diverged: the error had doubled by step {step.number}")
        if step.number >= max_steps:
            raise _failure(walked, f"did not converge in max_steps={max_steps}")
    require_six_digits(x, y, inverse @ units.change.T, w)


def _problem(
    x: Predictors[Scalar],
    y: Iterable[Scalar],
    learning_rate: Number,
    start: Iterable[Number] | None,
    intercept: bool,
) -> tuple[Matrix[Scalar], Vector[Scalar], Scalar, Vector[Scalar]]:
    rate = checked(learning_rate, "learning_rate")
    if rate <= 0:
        raise PureregError(f"learning_rate must be positive, not {rate}")
    given: list[Number] = [] if start is None else [checked(value, "start") for value in start]
    matrix, target = design(x, y, intercept, also=[rate, *given])
    if start is not None and len(given) != matrix.shape[1]:
        raise ShapeError(f"start has {len(given)} values for {matrix.shape[1]} coefficients")
    w = Vector(convert(value, target[0]) for value in given or [0] * matrix.shape[1])
    return matrix, target, convert(rate, target[0]), w


def _failure(x: Matrix[Scalar], what: str) -> ConvergenceError:
    rate = convert(safe_rate(exactly(x)), Decimal())
    return ConvergenceError(
        f"the descent {what}. Given enough steps, learning_rate={rate:.2g} would converge. "
        f"Without a learning_rate the columns are scaled, which is often far quicker; or {USE_FIT}"
    )
