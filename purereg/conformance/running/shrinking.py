"""This module shrinks a failing case to a few rows of short numbers that fail in the same way."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ...errors import PureregError
from ..cases.case import Case
from ..cases.precision import Precision
from ..judging.judge import Judgement, judge
from ..judging.scope import Scope
from ..judging.truth import Truth
from ..judging.verdict import Rules
from .runner import Candidate

_MOST_ROUNDS = 60


def shrink(failure: Judgement, candidate: Candidate, rules: Rules, scope: Scope) -> Judgement:
    """Return the failure on the simplest case found that fails alike within the declared limits."""
    if failure.answer.kind == "hang":
        return failure  # Every further try would cost a full timeout.
    for _ in range(_MOST_ROUNDS):
        cases = _smallest_first(failure.case, rules.precision)
        for case, answer in zip(cases, candidate.answers(cases)):
            try:
                smaller = judge(Truth(case), answer, rules)
            except PureregError:
                continue  # The smaller case is invalid, as when every weight is 0.
            is_alike = _symptoms(smaller) == _symptoms(failure)
            if is_alike and not scope.excludes(smaller.truth, rules.precision):
                failure = smaller
                break
        else:
            break
    return failure


def _smallest_first(case: Case, precision: Precision) -> list[Case]:
    """Return the distinct simplifications that make the case smaller, the smallest first."""
    distinct = {simpler.line(): simpler for simpler in _simpler(case, precision)}
    sizes = {line: _size(simpler, precision) for line, simpler in distinct.items()}
    own_size = _size(case, precision)
    lines = sorted(sizes, key=lambda line: sizes[line])
    return [distinct[line] for line in lines if sizes[line] < own_size]


def _symptoms(judgement: Judgement) -> tuple[object, ...]:
    return (
        judgement.verdict,
        judgement.statistic,
        judgement.answer.kind,
        judgement.errors is None,
        judgement.truth.is_dependent,
    )


def _to_digits(value: float, digits: int, precision: Precision) -> float:
    return precision.round(float(f"{value:.{digits}g}"))


def _size(case: Case, precision: Precision) -> tuple[int, int]:
    """Return how many numbers the case has, and how many digits they need in all."""
    numbers = [*(value for row in case.x for value in row), *case.y, *(case.weights or ())]
    return len(numbers), sum(_digits_needed(value, precision) for value in numbers)


def _digits_needed(value: float, precision: Precision) -> int:
    for digits in range(1, 17):
        if _to_digits(value, digits, precision) == value:
            return digits
    return 17


def _simpler(case: Case, precision: Precision) -> Iterator[Case]:
    rows, columns = range(len(case.y)), range(len(case.x[0]))
    if len(rows) > 1:
        for count in {len(rows) // 2, len(rows) // 4 or 1, 1}:
            for start in rows[::count]:
                yield case.with_rows([*rows[:start], *rows[start + count :]])
    if len(columns) > 1:
        for gone in columns:
            yield case.with_columns([j for j in columns if j != gone])
    yield replace(case, weights=None)
    for digits in (1, 2, 3, 5, 8, 12):
        y = [_to_digits(value, digits, precision) for value in case.y]
        x = [[_to_digits(value, digits, precision) for value in row] for row in case.x]
        yield from (replace(case, x=x, y=y), replace(case, y=y))
        for j in columns:
            one = [[*old[:j], new[j], *old[j + 1 :]] for old, new in zip(case.x, x)]
            yield replace(case, x=one)
