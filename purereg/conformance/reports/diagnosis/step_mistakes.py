"""This module diagnoses the wrong answers of `check --steps`.

It computes the result that each common mistake would give, such as a transposed product, and
compares the wrong answer with it.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import permutations
from typing import Optional

from ....linalg import Matrix
from ...cases.precision import Precision
from ...cases.step_cases import Rows, StepCase
from ...judging.step_judge import StepJudgement, departure
from ...judging.step_truth import Result, exactly, true_result

_Mistakes = Iterator[tuple[str, Optional[Result]]]


def step_causes(judgements: Sequence[StepJudgement], precision: Precision) -> dict[str, str]:
    """Maps a case's id to the mistake, if any, that gives its wrong answer to within rounding."""
    fitting: dict[str, list[str]] = {}
    # A mistake can fit a small case by chance, so each wrong answer votes for it or against it.
    votes: Counter[str] = Counter()
    for case, truth, answer, verdict, _ in judgements:
        if verdict != "wrong" or not truth or answer.kind != "result":
            continue
        mistakes = [
            (cause, not departure(case, answer, result, precision))
            for cause, result in _MISTAKES[case.family](case, truth, precision)
            if result
        ]
        fitting[case.id] = [cause for cause, fits in mistakes if fits]
        for cause in {cause for cause, _ in mistakes}:
            votes[cause] += 1 if cause in fitting[case.id] else -1
    best = {name: max(causes, key=votes.__getitem__) for name, causes in fitting.items() if causes}
    return {name: cause for name, cause in best.items() if votes[cause] > 0}


def _transpose(case: StepCase, truth: Result, _: Precision) -> _Mistakes:
    yield "the matrix comes back as it was", _transposed(truth)


def _multiply(case: StepCase, truth: Result, precision: Precision) -> _Mistakes:
    a, b = case.a, case.b
    yield "the product is transposed", _transposed(truth)
    for cause, left, right in [
        ("the factors are swapped: this is BA", b, a),
        ("the first factor is transposed: this is AᵀB", _columns(a), b),
        ("the second factor is transposed: this is ABᵀ", a, _columns(b)),
    ]:
        if len(left[0]) == len(right):
            yield cause, true_result(replace(case, a=left, b=right), precision)
    if exactly(a).shape == exactly(b).shape:
        rows = ([u * v for u, v in zip(*pair)] for pair in zip(exactly(a), exactly(b)))
        yield "the product is taken entry by entry", _rounded_once(rows, precision)


def _inverse(case: StepCase, truth: Result, precision: Precision) -> _Mistakes:
    yield "the inverse is transposed", _transposed(truth)
    yield "the inverse has its sign flipped", truth._replace(values=truth.values * -1)
    if all(map(all, case.a)):
        rows = ([1 / entry for entry in row] for row in exactly(case.a))
        yield "each entry is inverted on its own", _rounded_once(rows, precision)
    for order in permutations(range(len(case.a))):
        reordered = Result(*(Matrix.unchecked(part.T[j] for j in order).T for part in truth))
        yield "the columns are out of order, as if rows were swapped in A but not in I", reordered


def _moment_sums(case: StepCase, truth: Result, precision: Precision) -> _Mistakes:
    N, x, xx, y, xy = truth.values.T[0]
    # An answer matches one of these mistakes only if it is within one rounding of these sums.
    # That tolerance is wide enough for cases of integers, which the solver adds up exactly.
    for cause, sums in [
        ("Σx² is taken as (Σx)²", [N, x, x * x, y, xy]),
        ("Σxy is taken as Σx·Σy", [N, x, xx, y, x * y]),
        ("Σy comes before Σx²; the order is N, Σx, Σx², Σy, Σxy", [N, x, y, xx, xy]),
        ("Σx² comes last; the order is N, Σx, Σx², Σy, Σxy", [N, x, y, xy, xx]),
    ]:
        yield cause, _rounded_once(([value] for value in sums), precision)
    for cause, rows in [("first", slice(1, None)), ("last", slice(-1))]:
        fewer = replace(case, x=case.x[rows], y=case.y[rows])
        yield f"the {cause} row is left out", true_result(fewer, precision)


def _descent_step(case: StepCase, truth: Result, precision: Precision) -> _Mistakes:
    N = len(case.y)
    for cause, factor in [
        ("the gradient lacks its 1/N", N),
        ("the gradient is half as large, as in the convention E = Σr²/(2N)", 1 / 2),
        ("the gradient lacks both its 2 and its 1/N", N / 2),
        ("the sign of the gradient is flipped", -1),
    ]:
        yield cause, true_result(replace(case, rate=factor * case.rate), precision)
    yield "the updates are made one by one; all should read the old w", _one_by_one(case, precision)


def _one_by_one(case: StepCase, precision: Precision) -> Result:
    w, tolerances = list(case.w), []
    for j in range(len(w)):
        step = true_result(replace(case, w=w), precision)
        assert step
        w[j] = precision.round(step.values[j, 0])
        tolerances.append(step.tolerances[j])
    return Result(exactly([w]).T, Matrix.unchecked(tolerances))


_MISTAKES = {
    "transpose": _transpose,
    "multiply": _multiply,
    "inverse": _inverse,
    "moment_sums": _moment_sums,
    "descent_step": _descent_step,
}


def _transposed(result: Result) -> Result:
    return Result(result.values.T, result.tolerances.T)


def _columns(rows: Rows) -> Rows:
    return list(zip(*rows))


def _rounded_once(rows: Iterable[Iterable[Fraction]], precision: Precision) -> Result:
    values = Matrix.unchecked(rows)
    tolerances = ([precision.roundoff * abs(value) for value in row] for row in values)
    return Result(values, Matrix.unchecked(tolerances))
