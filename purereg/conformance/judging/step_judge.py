"""This module gives the verdict on an answer to one case of `check --steps`."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import isfinite
from typing import NamedTuple

from ...support.formatting import counted, quoted, significant
from ..cases.precision import Precision
from ..cases.step_cases import StepCase
from .answer import Answer, Entries
from .step_truth import Result, true_result
from .verdict import Finding, Verdict

_SUMS = ("N", "Σx", "Σx²", "Σy", "Σxy")


class StepJudgement(NamedTuple):
    """An answer with its verdict. `truth` is None for a singular matrix."""

    case: StepCase
    truth: Result | None
    answer: Answer
    verdict: Verdict
    reason: str


def judge_step(case: StepCase, answer: Answer, precision: Precision) -> StepJudgement:
    """The verdict on a step: exact, stable, wrong, skipped, or refused for a singular matrix."""
    truth = true_result(case, precision)
    finding = _finding(case, truth, answer, precision)
    return StepJudgement(case, truth, answer, finding.verdict, finding.reason)


def _finding(case: StepCase, truth: Result | None, answer: Answer, precision: Precision) -> Finding:
    if answer.kind == "skip":
        return Finding("skipped", answer.message)
    if answer.kind == "error":
        if truth is None:
            return Finding("refused", answer.message)
        return Finding("wrong", f"refused with {quoted(answer.message)}, though there is a result")
    if answer.kind != "result":
        return Finding("wrong", f"the candidate {answer.message}")
    if truth is None:
        return Finding("wrong", "the matrix is singular, and should be refused")
    if reason := departure(case, answer, truth, precision):
        return Finding("wrong", reason)
    nearest = [tuple(map(precision.round, row)) for row in truth.values]
    return Finding("exact" if _given(case, answer, precision) == nearest else "stable")


def departure(case: StepCase, answer: Answer, result: Result, precision: Precision) -> str | None:
    """A description of the answer's first entry that is beyond its tolerance, or None."""
    given = _given(case, answer, precision)
    rows, columns = result.values.shape
    if [len(row) for row in given] != [columns] * rows:
        if not case.gives_a_matrix:
            return f"the result has {counted(len(given), 'number')}, not {rows}"
        return f"the result is not {counted(rows, 'row')} of {counted(columns, 'number')}"
    for i, row in enumerate(given):
        for j, value in enumerate(row):
            true, most = result.values[i, j], result.tolerances[i, j]
            if value is None or not isfinite(value) or abs(Fraction(value) - true) > most:
                found = f"{_name(case, i, j)} is {'null' if value is None else value}"
                explained = f"rounding explains a miss of {significant(most, 2)}"
                return f"{found}, not {precision.round(true)}; {explained}"
    return None


def _given(case: StepCase, answer: Answer, precision: Precision) -> list[Entries]:
    """The answer's rows, rounded to the solver's precision.

    A float32 is printed as a nearby decimal, and this rounding recovers its value.
    """

    def rounded(value: float | None) -> float | None:
        return precision.round(value) if value is not None and isfinite(value) else value

    rows: Sequence[Entries] = answer.result
    if not case.gives_a_matrix:
        rows = [(value,) for row in rows for value in row]
    return [tuple(map(rounded, row)) for row in rows]


def _name(case: StepCase, i: int, j: int) -> str:
    if case.gives_a_matrix:
        return f"result[{i}][{j}]"
    return _SUMS[i] if case.family == "moment_sums" else f"w[{i}]"
