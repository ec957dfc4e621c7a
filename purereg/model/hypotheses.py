"""F tests of linear restrictions on a fit's coefficients. docs/statistics.md has the formulas."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, replace

from ..errors import PureregError
from ..exact.interval import Interval, root, rounded
from ..exact.restriction import Echelon, Equation, echelon, in_integers, null_space
from ..formula.restrictions import CONSTANT, Linear, RestrictionParser
from ..support.formatting import aligned, printable, probability, quoted, significant, strict_json
from ..textbook.distributions import f_tail
from .covariance import Covariance
from .estimate import Estimate


@dataclass(frozen=True)
class HypothesisTest:
    """An F test. The statistic and p are None where they are undefined."""

    name: str
    """What is tested, in words."""
    f_statistic: float | None
    p_value: float | None
    numerator_df: int
    denominator_df: int
    restrictions: tuple[str, ...] = ()
    estimate: float | None = None
    """For one restriction, its left side less its right side."""
    standard_error: float | None = None

    def __str__(self) -> str:
        f, p = significant(self.f_statistic), probability(self.p_value)
        df = f"{self.numerator_df} and {self.denominator_df} degrees of freedom"
        text = f"{printable(self.name)}: F = {f} on {df}, p: {p}"
        if self.estimate is None:
            return text
        estimate, error = significant(self.estimate), significant(self.standard_error)
        return f"{text}; estimate {estimate}, standard error {error}"

    def to_dict(self) -> dict[str, object]:
        """As strict JSON values."""
        return {key: strict_json(value) for key, value in asdict(self).items()}


def tabulated(tests: Sequence[HypothesisTest], heading: str) -> str:
    """A table with a row for each test."""
    rows = [
        [printable(t.name), str(t.numerator_df), significant(t.f_statistic), probability(t.p_value)]
        for t in tests
    ]
    return "\n".join(aligned([[heading, "df", "F", "p"], *rows]))


def f_test(name: str, f: float | None, numerator_df: int, denominator_df: int) -> HypothesisTest:
    p = None if f is None else f_tail(f, numerator_df, denominator_df)
    return HypothesisTest(name, f, p, numerator_df, denominator_df)


class Tester:
    """An equation has a factor for each term's position, and the constant after the last."""

    def __init__(self, estimate: Estimate, covariance: Covariance) -> None:
        if not estimate.residual_df:
            raise PureregError("there are no tests: the fit has no residual degrees of freedom")
        self._estimate = estimate
        self._covariance = covariance
        self._constant = len(estimate.terms)

    def restrictions(self, texts: Sequence[str]) -> HypothesisTest:
        """The joint test of restrictions such as "a = 2*b"."""
        if not texts:
            raise PureregError('give at least one restriction, such as "a = 0"')
        parser = RestrictionParser(self._estimate.state.coding)
        equations = [self._equation(form, text) for text in texts for form in parser.parse(text)]
        name, independent = ", ".join(texts), echelon(equations)
        if self._constant in independent:
            raise PureregError(f"no coefficients can obey {quoted(name)}")
        if not independent:
            raise PureregError(f"{quoted(name)} holds whatever the coefficients are")
        test = replace(self._test(name, independent), restrictions=tuple(texts))
        if test.f_statistic is None and not self._estimate.is_perfect:
            raise PureregError(
                f"cannot test {quoted(name)}: the robust covariance is singular there. "
                "G clusters can test G − 1 restrictions at most"
            )
        return self._with_estimate(test, equations[0]) if len(equations) == 1 else test

    def terms(self) -> tuple[HypothesisTest, ...]:
        """For each effect that no other contains, the test of leaving it out."""
        estimate = self._estimate
        effects = estimate.state.coding.effects
        factors = [frozenset(each.effect) for each in effects]
        return tuple(
            self.leaving_out(each.name, {estimate.positions[term] for term in each.terms})
            for each, own in zip(effects, factors)
            if not any(own < other for other in factors)
        )

    def leaving_out(self, name: str, positions: Collection[int]) -> HypothesisTest:
        """The test that the fit is no worse without these terms.

        A term that was dropped as dependent comes back if these were what it depended on, so
        whatever it can stand in for is not restricted.
        """
        estimate = self._estimate
        stand_ins = (
            {j: dependence.factors[j] for j in dependence.main if j in positions}
            for dependence in estimate.dependences
            if dependence.column not in positions
        )
        kept = sorted(j for j in positions if j in estimate.kept)
        return self._test(name, echelon(null_space(echelon(stand_ins), kept)))

    def _test(self, name: str, equations: Echelon) -> HypothesisTest:
        f = self._covariance.f_statistic(equations) if equations else None
        return f_test(name, f, len(equations), self._covariance.df)

    def _equation(self, form: Linear, text: str) -> Equation:
        estimate = self._estimate
        factors = {j: factor for j, factor in form.items() if j != CONSTANT}
        if estimate.undetermined & factors.keys() and not estimate.determines(
            *in_integers(factors)
        ):
            raise PureregError(
                f"cannot test {quoted(text)}: the columns are dependent, and the data do not "
                "determine that combination of the coefficients"
            )
        equation = {j: factor for j, factor in factors.items() if j in estimate.kept}
        if CONSTANT in form:
            equation[self._constant] = -form[CONSTANT]
        return equation

    def _with_estimate(self, test: HypothesisTest, equation: Equation) -> HypothesisTest:
        x, denominator = in_integers(equation)
        constant = x.pop(self._constant, 0)
        unit = Interval.at(denominator)

        def difference(stage: int) -> Interval:
            return (self._estimate.of_kept(x, stage) - Interval.at(constant)) / unit

        def variance(stage: int) -> Interval:
            return self._covariance.of_combination(x, stage) / unit / unit

        return replace(test, estimate=rounded(difference), standard_error=rounded(variance, root))
