"""This module builds linear restrictions on a fit's coefficients, and their F tests.

An effect is one part of the expanded formula, such as a or a:b. Its terms are its columns of X.
"""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ..errors import PureregError
from ..exact.echelon import Echelon, Equation, echelon, in_integers, null_space
from ..exact.real import Real, rounded
from ..formula.coding import Coded
from ..formula.restrictions import CONSTANT, Linear, parse_restriction
from ..support.formatting import (
    digits_for,
    printable,
    probability,
    quoted,
    significant,
    strict_json,
)
from ..textbook import statistics
from ..textbook.argument_checks import require_residual_df
from .covariance import Covariance
from .solution import Solution


class HypothesisTest(NamedTuple):
    """This is the result of an F test. The statistic and p are None where they are undefined."""

    name: str
    """This says in words what is tested."""
    f_statistic: float | None
    p_value: float | None
    numerator_df: int
    denominator_df: int
    restrictions: tuple[str, ...] = ()
    estimate: float | None = None
    """This is the left side minus the right side, if there is only one restriction."""
    standard_error: float | None = None

    @staticmethod
    def of(name: str, F: float | None, q: int, d: int) -> HypothesisTest:
        """Return the test with this statistic and these degrees of freedom."""
        return HypothesisTest(name, F, statistics.f_p_value(F, q, d), q, d)

    def __str__(self) -> str:
        f, p = significant(self.f_statistic), probability(self.p_value)
        df = f"{self.numerator_df} and {self.denominator_df} degrees of freedom"
        text = f"{printable(self.name)}: F = {f} on {df}, p: {p}"
        if self.estimate is None:
            return text
        estimate = significant(self.estimate, digits_for(self.estimate, self.standard_error))
        return f"{text}; estimate {estimate}, standard error {significant(self.standard_error)}"

    def to_dict(self) -> dict[str, object]:
        """Return the fields as strict JSON values."""
        return {key: strict_json(value) for key, value in self._asdict().items()}


class Hypothesis(NamedTuple):
    """A hypothesis is a set of independent equations Rw = b.

    Each equation is a mapping from a term's position to its entry in R. The equation's entry of b
    is stored at the position after the last term.
    """

    name: str
    equations: Echelon
    restrictions: tuple[str, ...] = ()
    """These are the equations as the user wrote them. A generated hypothesis has none."""
    only_equation: Equation | None = None
    """This is the restriction as written, without rescaling, if there is only one."""

    def tested(self, covariance: Covariance) -> HypothesisTest:
        """Return the F test under this covariance."""
        solution = covariance.solution
        F = covariance.f_statistic(self.equations) if self.equations else None
        if F is None and self.restrictions and not solution.is_perfect:
            cause = f"cannot test {quoted(self.name)}: the robust covariance is singular there"
            if covariance.robust and covariance.robust.clusters:
                cause += ". G clusters can test G − 1 restrictions at most"
            raise PureregError(cause)
        test = HypothesisTest.of(self.name, F, len(self.equations), covariance.d)
        test = test._replace(restrictions=self.restrictions)
        if self.only_equation is None:
            return test
        x, denominator = in_integers(self.only_equation)
        b = Real.of(x.pop(len(solution.terms), 0), denominator)
        estimate = solution.w.dot(x, denominator) - b
        error = statistics.standard_error(covariance.form(x, denominator))
        return test._replace(estimate=rounded(estimate), standard_error=rounded(error))


def hypothesis_of(solution: Solution, texts: Sequence[str]) -> Hypothesis:
    """Return the hypothesis that all these restrictions hold, each written like "a = 2*b"."""
    require_residual_df(solution.residual_df, "tests")
    if not texts:
        raise PureregError('give at least one restriction, such as "a = 0"')
    coding = solution.state.coding
    equations = [
        _equation(solution, form, text)
        for text in texts
        for form in parse_restriction(text, coding)
    ]
    name, independent = ", ".join(texts), echelon(equations)
    if len(solution.terms) in independent:
        raise PureregError(f"no coefficients can obey {quoted(name)}")
    if not independent:
        raise PureregError(f"{quoted(name)} holds whatever the coefficients are")
    return Hypothesis(
        name, independent, tuple(texts), equations[0] if len(equations) == 1 else None
    )


def _equation(solution: Solution, form: Linear, text: str) -> Equation:
    factors = {j: factor for j, factor in form.items() if j != CONSTANT}
    if not solution.determines_combination(in_integers(factors)[0]):
        raise PureregError(
            f"cannot test {quoted(text)}: the columns are dependent, and the data do not "
            "determine that combination of the coefficients"
        )
    equation = {j: factor for j, factor in factors.items() if j in solution.kept}
    if CONSTANT in form:
        equation[len(solution.terms)] = -form[CONSTANT]
    return equation


def term_hypotheses(solution: Solution) -> list[Hypothesis]:
    """Return a hypothesis for each effect that no other contains: that it can be left out."""
    require_residual_df(solution.residual_df, "tests")
    return [
        leaving_out(solution, effect.name, positions_of(solution, [effect]))
        for effect, containing in containing_effects(solution)
        if not containing
    ]


def containing_effects(solution: Solution) -> Iterator[tuple[Coded, list[Coded]]]:
    """Yield each effect with the effects that contain it, which have all its factors."""
    effects = solution.state.coding.effects
    factors = [frozenset(each.effect) for each in effects]
    for effect, own in zip(effects, factors):
        yield effect, [other for other, theirs in zip(effects, factors) if own < theirs]


def positions_of(solution: Solution, effects: Sequence[Coded]) -> set[int]:
    """Return the positions of these effects' terms."""
    return {solution.positions[term] for effect in effects for term in effect.terms}


def leaving_out(solution: Solution, name: str, positions: Collection[int]) -> Hypothesis:
    """Return the hypothesis that the fit is no worse without these terms.

    A column that was dropped as dependent on these terms re-enters the model once they are removed.
    It can replace one linear combination of them, so the hypothesis leaves that combination free.
    """
    stand_ins = (
        {j: dependence.factors[j] for j in dependence.main if j in positions}
        for dependence in solution.dependences
        if dependence.column not in positions
    )
    kept = sorted(j for j in positions if j in solution.kept)
    return Hypothesis(name, echelon(null_space(echelon(stand_ins), kept)))
