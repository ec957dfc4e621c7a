"""This module builds the Type II ANOVA table.

An effect is one part of the expanded formula, such as a or a:b. Each effect is tested after
adjusting for every effect that does not contain it.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ..exact.echelon import Echelon
from ..exact.real import Real, rounded
from ..support.formatting import aligned, printable, probability, significant
from ..support.progress import report
from ..textbook import statistics
from ..textbook.argument_checks import require_residual_df
from ..textbook.results import RESIDUALS, AnovaRow
from .covariance import Covariance, RobustCovariance
from .hypotheses import containing_effects, leaving_out, positions_of
from .solution import Solution


class NestedModels(NamedTuple):
    """An effect is tested by comparing these two models, given as restrictions on the full one."""

    name: str
    larger: Echelon
    """These restrictions remove the effects that contain the tested effect."""
    smaller: Echelon
    """These restrictions remove the tested effect and the effects that contain it."""


def nested_models(solution: Solution) -> Iterator[NestedModels]:
    """Return a pair of models for each effect."""
    for effect, containing in containing_effects(solution):
        larger = leaving_out(solution, effect.name, positions_of(solution, containing))
        smaller = leaving_out(solution, effect.name, positions_of(solution, [effect, *containing]))
        yield NestedModels(effect.name, larger.equations, smaller.equations)


def anova_table(covariance: Covariance) -> tuple[AnovaRow, ...]:
    """Return a row for each effect, followed by the row of the residuals."""
    solution = covariance.solution
    require_residual_df(solution.residual_df, "tests")
    rows = [_row(covariance, models) for models in nested_models(solution)]
    RSS, variance = rounded(solution.RSS), rounded(solution.variance)
    return (*rows, AnovaRow(RESIDUALS, solution.residual_df, RSS, variance))


def _row(covariance: Covariance, models: NestedModels) -> AnovaRow:
    name, larger, smaller = models
    report(f"testing {printable(name)}")
    solution, q = covariance.solution, len(smaller) - len(larger)
    if not q:
        return AnovaRow(name, 0, 0.0)
    RSS_1 = covariance.restricted_squares(larger) if larger else solution.RSS
    SS = covariance.restricted_squares(smaller) - RSS_1
    if isinstance(covariance, RobustCovariance) and not solution.is_perfect:
        W_0, W_1 = covariance.wald(smaller), covariance.wald(larger) if larger else Real.of(0)
        F = None if W_0 is None or W_1 is None else rounded(statistics.wald_f(W_0 - W_1, q))
    else:
        F = covariance.classical_f(solution.RSS + SS, q)
    p = statistics.f_p_value(F, q, covariance.d)
    return AnovaRow(name, q, rounded(SS), rounded(statistics.mean_square(SS, q)), F, p)


def tabulated(table: Sequence[AnovaRow]) -> str:
    """Return the table as the command prints it."""
    lines = [["ANOVA, Type II", "df", "Sum of squares", "Mean square", "F", "p"]]
    for row in table:
        numbers = map(significant, (row.sum_of_squares, row.mean_square, row.f_statistic))
        lines.append([printable(row.name), str(row.df), *numbers, probability(row.p_value)])
    return "\n".join(aligned(lines))
