"""This module compares a fit with the reference, bit for bit, on the fit's own rows.

The two share the columns of X, y and the weights, the formulas of textbook/statistics.py, and the
equations of each hypothesis. The reference is also told which columns the engine found to be
dependent to within rounding. It uses none of the engine's sums or solutions.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import get_args

from ..errors import PureregError, VerificationError
from ..exact.echelon import Echelon, Equation
from ..linalg import Matrix, Vector
from ..linalg.root import rounded
from ..support.formatting import counted, listed, printable
from ..support.progress import report
from ..textbook import statistics
from ..textbook.reference_covariance import ReferenceCovariance
from ..textbook.reference_fit import ReferenceFit
from ..textbook.reference_rows import ReferenceRow, score_of
from ..textbook.reference_solution import ReferenceSolution
from ..textbook.results import IntervalKind
from .anova import nested_models
from .batch_statistics import BatchStatistics
from .calibration import Calibration
from .covariance import Covariance
from .design_rows import design_rows
from .fit_statistics import FitStatistics, covariance_of
from .hypotheses import Hypothesis, hypothesis_of, term_hypotheses
from .intake import Given
from .robust import robust_sums
from .rows import Rows
from .scoring import score_of_batches
from .second_pass import fitted_rows
from .solution import Solution
from .verification_cost import require_affordable

BothValues = tuple[str, object, object]
"""This holds a result's name, the fit's value and the reference's value."""

_ATTRIBUTES = (
    *("observations", "rank", "residual_df", "coefficients", "exact_coefficients"),
    *("standard_errors", "t_values", "p_values", "covariance", "variance_inflation_factors"),
    *("r_squared", "adjusted_r_squared", "residual_standard_error", "anova"),
    *("f_statistic", "f_p_value"),
)
_OF_LIKELIHOOD = ("log_likelihood", "aic", "bic")


def verify(fit: FitStatistics, given: Given, tests: Sequence[Sequence[str]] = ()) -> str:
    """Raise unless every result equals the reference's, and say what was compared.

    Each of the `tests` holds the restrictions of one further test to compare.
    """
    covariance = covariance_of(fit)
    solution = covariance.solution
    require_affordable(covariance)
    batches = list(fitted_rows(solution, _with_clusters(covariance, given)))
    _require_same_grouping(covariance, batches)
    hypotheses = [hypothesis_of(solution, restrictions) for restrictions in tests]
    if solution.residual_df:
        hypotheses += term_hypotheses(solution)

    exact = _reference_covariance(covariance, batches)
    reference = ReferenceFit(exact)
    inverse = _inverse_prediction(covariance, exact.solution, reference)
    numbers = sum(
        _count_equal(*pair)
        for pairs in (
            _statistics(fit, reference),
            _tests(hypotheses, covariance, exact),
            _anova_table(fit, solution, reference),
            inverse,
            _rows(batches, covariance, exact.solution, reference),
        )
        for pair in pairs
    )
    return _account(fit, solution, numbers, len(hypotheses), bool(inverse))


def _with_clusters(covariance: Covariance, given: Given) -> Given:
    """Return the arguments, with the fit's own column of clusters if no clusters were given."""
    robust = covariance.robust
    if robust is None or robust.clusters is None:
        if given.cluster is not None:
            raise PureregError("cluster= has no effect, since the fit's errors are not clustered")
        return given
    if given.cluster is None and robust.cluster is None:
        raise PureregError("the fit's clusters had no name, so give them again as cluster=")
    return given._replace(cluster=robust.cluster) if given.cluster is None else given


def _require_same_grouping(covariance: Covariance, batches: Sequence[Rows]) -> None:
    """Refuse other clusters or another order of rows, which would make the reference differ."""
    robust = covariance.robust
    if robust is None or robust.kind not in ("cluster", "newey-west"):
        return
    if robust_sums(covariance.solution, batches, None, None, robust.lags).middle != robust.middle:
        differ = "their clusters differ" if robust.lags is None else "their order differs"
        raise PureregError(f"these rows do not give the fit's robust errors: {differ}")


def _reference_covariance(covariance: Covariance, batches: Sequence[Rows]) -> ReferenceCovariance:
    solution, robust = covariance.solution, covariance.robust
    table = design_rows(solution.state, (rows.batch for rows in batches))
    exact = replace(
        ReferenceSolution.of_rows(table.x, table.y, table.intercept, table.weights),
        is_minimum_norm=solution.is_minimum_norm,
        nearly_dependent={each.column: each.main for each in solution.dependences if each.RSS},
    )
    if robust is None:
        return ReferenceCovariance(exact)
    if robust.clusters is not None:
        labels = [label for rows in batches for label in rows.batch.clusters or ()]
        return ReferenceCovariance(exact, clusters=labels)
    if robust.lags is not None:
        return ReferenceCovariance(exact, lags=robust.lags)
    return ReferenceCovariance(exact, errors=robust.kind)


def _statistics(fit: FitStatistics, reference: ReferenceFit) -> Iterator[BothValues]:
    # A microcontroller's sums lack the logarithms of their weights, and so have no likelihood.
    for name in _ATTRIBUTES + (() if fit.log_likelihood is None else _OF_LIKELIHOOD):
        report(f"verifying {name}")
        yield name, getattr(fit, name), getattr(reference, name)
    yield "confidence_intervals", fit.confidence_intervals(), reference.confidence_intervals()


def _tests(
    hypotheses: Sequence[Hypothesis], covariance: Covariance, exact: ReferenceCovariance
) -> Iterator[BothValues]:
    solution = covariance.solution
    for hypothesis in hypotheses:
        report(f"verifying the test of {printable(hypothesis.name)}")
        test, name = hypothesis.tested(covariance), f"the test of {hypothesis.name}"
        F = None
        if hypothesis.equations:
            R, b = zip(*(_sides(each, solution) for each in hypothesis.equations.values()))
            F = exact.f_statistic(Matrix.unchecked(R), Vector.unchecked(b))
        yield f"F in {name}", test.f_statistic, F
        yield f"p in {name}", test.p_value, statistics.f_p_value(F, test.numerator_df, exact.d)
        if hypothesis.only_equation is not None:
            x, constant = _sides(hypothesis.only_equation, solution)
            error = statistics.standard_error(exact.form(x))
            yield f"the estimate in {name}", test.estimate, rounded(x @ exact.solution.w - constant)
            yield f"the standard error in {name}", test.standard_error, rounded(error)


def _anova_table(
    fit: FitStatistics, solution: Solution, reference: ReferenceFit
) -> Iterator[BothValues]:
    def rows_of(equations: Echelon) -> list[Vector[Fraction]]:
        return [_sides(equation, solution)[0] for equation in equations.values()]

    if not solution.residual_df:
        return
    *rows, residual = fit.anova_table()
    for row, (name, larger, smaller) in zip(rows, nested_models(solution)):
        report(f"verifying the ANOVA row of {printable(name)}")
        true = reference.anova_row(name, rows_of(larger), rows_of(smaller))
        yield f"the ANOVA row of {name}", row[1:], true[1:]
    yield "the residual's ANOVA row", residual[1:], reference.residual_row()[1:]


def _inverse_prediction(
    covariance: Covariance, exact: ReferenceSolution, reference: ReferenceFit
) -> list[BothValues]:
    """Compare inverse predictions, taking the first two values of y as one sample's replicates."""
    try:
        calibration = Calibration(covariance, 0.95)
    except PureregError:
        return []  # The fit is not a straight line with a significant slope.
    sample = list(exact.y[:2]), exact.v[0]
    own, true = calibration.read(*sample), reference.read_backwards(*sample, 0.95)
    return [("the inverse prediction", own, true)]


def _sides(equation: Equation, solution: Solution) -> tuple[Vector[Fraction], Fraction]:
    """Return an equation's row of R, and its entry of b."""
    *row, constant = (equation.get(j, Fraction(0)) for j in range(len(solution.terms) + 1))
    return Vector.unchecked(row), constant


def _rows(
    batches: Sequence[Rows],
    covariance: Covariance,
    exact: ReferenceSolution,
    reference: ReferenceFit,
) -> Iterator[BothValues]:
    true_rows = [ReferenceRow(exact, *row) for row in zip(exact.X, exact.y, exact.v)]
    kinds: Sequence[IntervalKind] = get_args(IntervalKind) if reference.residual_df else ()
    done = 0
    for rows in batches:
        fitted, residuals = rows.fitted(), rows.residuals()
        each = BatchStatistics(rows)
        intervals = {kind: each.intervals(covariance, kind, 0.95) for kind in kinds}
        leverages, distances = each.leverages(), each.cooks_distances()
        standardised, studentised = each.standardised_residuals(), each.studentised_residuals()
        for i, (row, true) in enumerate(zip(rows, true_rows[done : done + len(rows)])):
            report(f"verifying row {done + i + 1:,} of {len(true_rows):,}")
            of = f"of {rows.batch.places.row(rows.batch.positions[i])}"
            yield f"the prediction {of}", fitted[i], rounded(true.prediction)
            yield f"the residual {of}", residuals[i], rounded(true.r)
            if not row.is_determined():
                # A fitted row of tiny weight may lie far from a relation that holds among the
                # columns only to within rounding. It then has no leverage or intervals to compare.
                continue
            yield f"the leverage {of}", leverages[i], rounded(true.h)
            yield f"the standardised residual {of}", standardised[i], rounded(true.e)
            yield f"the studentised residual {of}", studentised[i], true.studentised_residual()
            yield f"Cook's distance {of}", distances[i], true.cooks_distance()
            for kind, found in intervals.items():
                yield f"the {kind} interval {of}", found[i], reference.interval_at(true, kind, 0.95)
        done += len(rows)
    report("verifying the score")
    true_score = score_of(true_rows, are_fitted=True)._asdict()
    for name, value in score_of_batches(covariance.solution, batches)._asdict().items():
        yield f"the score's {name}", value, true_score[name]


def _count_equal(name: str, own: object, true: object) -> int:
    """Count the numbers in a result, and raise unless each equals the reference's."""
    if isinstance(own, tuple) and isinstance(true, tuple) and len(own) == len(true):
        return sum(_count_equal(f"{name}[{j}]", *pair) for j, pair in enumerate(zip(own, true)))
    if own != true:
        values = "" if isinstance(own, Fraction) else f": the fit has {own}, the reference {true}"
        raise VerificationError(f"{name} differs from the reference{values}")
    return own is not None


def _account(
    fit: FitStatistics, solution: Solution, numbers: int, tests: int, has_inverse: bool
) -> str:
    errors = "classical" if fit.errors is None else fit.errors
    inverse = "an inverse prediction, " if has_inverse else ""
    text = (
        f"Verified: {numbers:,} numbers have the very bits that the hand-written Matrix gives on "
        f"Fractions. They are the coefficients, their {errors} covariance, standard errors, t, p "
        f"and intervals, the statistics of the whole fit, {counted(tests, 'test')} of terms, the "
        f"ANOVA table, {inverse}the score, and the prediction, intervals, residual and "
        f"diagnostics of {counted(solution.N, 'row')}. Both sides start from the same columns of "
        "X, so the reading of the data is not covered."
    )
    if not solution.residual_df:
        text += " With no residual degrees of freedom, errors and tests are undefined on both."
    if nearly := [fit.names[each.column] for each in solution.dependences if each.RSS]:
        text += f" The finding of a dependence within rounding is not covered for {listed(nearly)}."
    return printable(text)
