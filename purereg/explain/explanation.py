"""This module defines `explain`, which works data through a textbook method, and its result."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, get_args

from ..data.containers import Data, Values
from ..errors import PureregError
from ..linalg import Vector
from ..linalg.scalar import Number, checked
from ..plot import PlotRangeError
from ..support.caller import is_command, option
from ..support.formatting import quoted
from ..textbook.observations import values_in_order
from .closed_forms import moment_system_passages, normal_equation_passages
from .descent_run import MAX_STEPS, run_descent
from .markdown import to_markdown
from .page import to_html
from .passages import Passage
from .problem import Problem
from .problem_input import read_problem
from .text import to_text
from .worked_descent import descent_passages

Method = Literal["normal-equation", "moment-system", "gradient-descent"]


@dataclass(frozen=True, repr=False)
class Explanation:
    """A method's worked steps, which can be rendered as a text, Markdown or HTML document."""

    title: str
    passages: Sequence[Passage]

    def text(self) -> str:
        """Aligned plain text, without the figures."""
        return to_text(self.title, self.passages)

    def markdown(self) -> str:
        """Markdown with maths that GitHub renders, without the figures."""
        return to_markdown(self.title, self.passages)

    def html(self) -> str:
        """One page with the figures, which needs no network and no script."""
        return to_html(self.title, self.passages)

    __repr__ = text


def explain(
    x: Data,
    y: Values,
    method: Method = "normal-equation",
    *,
    names: Iterable[str] | None = None,
    learning_rate: Number | None = None,
    start: Iterable[Number] | None = None,
    steps: int | None = None,
    notes: Sequence[str] = (),
) -> Explanation:
    """Show each step of a method on the data.

    x and y are as for `fit`, and the model has an intercept.

    >>> "w₁ = 29/14 ≈ 2.0714" in explain([1, 2, 4], [2, 3, 8], "moment-system").text()
    True
    """
    if method not in get_args(Method):
        raise PureregError(f"method must be one of {get_args(Method)}, not {quoted(method)}")
    if method != "gradient-descent" and any(a is not None for a in (learning_rate, start, steps)):
        raise PureregError(
            "a learning rate, a start and steps are only for a descent; "
            f"give {option('method', 'gradient-descent')}"
        )
    if steps is not None and not (isinstance(steps, int) and 0 < steps <= MAX_STEPS):
        raise PureregError(f"steps must be an integer from 1 to {MAX_STEPS}, not {quoted(steps)}")
    rate = None if learning_rate is None else _checked_rate(learning_rate)
    problem = read_problem(x, y, names, notes)
    if method == "moment-system" and not problem.is_line:
        raise PureregError(
            f"the moment system takes one predictor, not {problem.X.shape[1] - 1}; "
            f"choose one{' with --features' if is_command.get() else ''}, "
            f"or give {option('method', 'normal-equation')}"
        )
    w = None if start is None else _checked_start(start, problem)
    try:
        if method == "moment-system":
            name, passages = "the moment system", moment_system_passages(problem)
        elif method == "normal-equation":
            name, passages = "the normal equation", normal_equation_passages(problem)
        else:
            run = run_descent(problem, rate, w, steps)
            name, passages = "gradient descent", descent_passages(problem, run)
        return Explanation(f"Least squares by {name}", list(passages))
    except (ArithmeticError, PlotRangeError, PureregError):
        # The data have been fitted exactly, so what failed is a float: in a step or in a figure.
        raise PureregError(
            "these numbers are too large or too small to explain; change their units"
            + ("" if start is None else ", or start nearer to 0")
        ) from None


def _checked_start(start: Iterable[Number], problem: Problem) -> Vector[Fraction]:
    values = [_as_typed(checked(value, "the start")) for value in values_in_order(start, "start")]
    size = problem.X.shape[1]
    if len(values) != size:
        raise PureregError(
            f"the start needs {size} values, the intercept and then each slope, not "
            f"{len(values)}; give {option('start', [0] * size)}"
        )
    return Vector(values)


def _checked_rate(learning_rate: Number) -> Fraction:
    rate = checked(learning_rate, "the learning rate")
    if not 1e-300 <= rate <= 1e300:
        raise PureregError(
            f"the learning rate must lie between 1e-300 and 1e300, not {quoted(rate)}"
        )
    return _as_typed(rate)


def _as_typed(number: Number) -> Fraction:
    """The number at its decimal value: 0.05 gives 1/20, not the nearest binary fraction."""
    return Fraction(str(number))
