"""This module lets a test suite check a least-squares solver without choosing a tolerance."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Literal, SupportsFloat

from .conformance.cases.case import OWN_DATA, Case, select
from .conformance.cases.precision import PRECISIONS, Precision
from .conformance.cases.suite import suite
from .conformance.judging.allowances import Allowances
from .conformance.judging.answer import Answer, Entries
from .conformance.judging.judge import judge
from .conformance.judging.truth import Truth
from .conformance.judging.verdict import Rules
from .conformance.reports.diagnosis.causes import likely_causes
from .conformance.reports.fit_entries import account
from .conformance.reports.report import labelled
from .data.column import Numbers
from .data.containers import Data, Values
from .data.numeric_data import numeric_columns
from .data.selection import require_intercept
from .errors import PureregError
from .linalg.rounding import nearest
from .support.formatting import quoted

__all__ = ["Case", "assert_least_squares", "cases"]

PrecisionName = Literal["float64", "float32"]


def cases(*names: str, precision: PrecisionName = "float64", solvable: bool = False) -> list[Case]:
    """Return the named cases of `purereg check`, or all of them.

    `solvable` keeps only the cases that a solver is not allowed to refuse.

    >>> cases("hand")[:2]
    [hand/three-points, hand/five-points]
    """
    floats = _precision(precision)
    chosen = select(suite(floats), names)
    if solvable:
        return [case for case in chosen if Allowances(Truth(case), floats).must_solve]
    return chosen


def assert_least_squares(
    x: Data,
    y: Values,
    coefficients: Iterable[SupportsFloat | None] | None,
    intercept: bool = True,
    weights: Values | None = None,
    *,
    precision: PrecisionName = "float64",
    strict: bool = False,
    min_digits: float | None = None,
    allow_unjudged: bool = False,
    standard_errors: Iterable[SupportsFloat | None] | None = None,
    t_values: Iterable[SupportsFloat | None] | None = None,
    p_values: Iterable[SupportsFloat | None] | None = None,
    confidence_intervals: Iterable[Iterable[SupportsFloat] | None] | None = None,
    r_squared: float | None = None,
    residual_df: int | None = None,
    predictions: Iterable[SupportsFloat] | None = None,
) -> None:
    """Raise AssertionError unless the coefficients, intercept first, are accurate enough.

    An answer passes if it is exact or numerically stable. Unless `strict` is true, it also passes
    if it has `min_digits` correct digits. Pass None as the coefficients if the solver refused,
    which is right only if the columns are dependent or the solution overflows. A None among the
    coefficients marks an aliased column. Statistics are judged if they are given.

    On data so ill-conditioned that rounding could spoil any answer, an inaccurate answer is called
    unjudged. The assertion then fails too, unless `allow_unjudged` is true.

    >>> assert_least_squares([1, 2, 4], [2, 3, 8], [-0.5000000000000002, 2.0714285714285716])
    """
    __tracebackhide__ = True  # pytest then shows the caller's line, not this one.
    rules = Rules(_precision(precision), strict, min_digits)
    ends = None if confidence_intervals is None else _ends(confidence_intervals)
    statistics = {
        "standard_errors": standard_errors,
        "t_values": t_values,
        "p_values": p_values,
        "confidence_intervals": ends,
        "r_squared": None if r_squared is None else [r_squared],
        "residual_df": None if residual_df is None else [residual_df],
        "predictions": predictions,
    }
    if coefficients is None:
        answer = Answer("error", "no coefficients")
    else:
        given = {key: _floats(values) for key, values in statistics.items() if values is not None}
        answer = Answer("coefficients", "", _floats(coefficients), given)

    judgement = judge(Truth(_case(x, y, intercept, weights)), answer, rules)
    is_unjudged = judgement.verdict == "unjudged"
    if judgement.fails and not (is_unjudged and allow_unjudged):
        parts = account(judgement, likely_causes([judgement]).get(judgement.case.id), rules)
        if is_unjudged:
            parts["advice"] = "test on easier data, or pass allow_unjudged=True"
        title = f"as a least-squares solution in {precision}, the answer is {judgement.verdict}"
        raise AssertionError("\n".join([title, *labelled(parts)]))


def _floats(values: Iterable[SupportsFloat | None]) -> Entries:
    return tuple(None if value is None else float(value) for value in values)


def _ends(intervals: Iterable[Iterable[SupportsFloat] | None]) -> Iterator[SupportsFloat | None]:
    for interval in intervals:
        yield from (None, None) if interval is None else interval


def _precision(name: str) -> Precision:
    if name not in PRECISIONS:
        raise PureregError(f"precision must be float64 or float32, not {quoted(name)}")
    return PRECISIONS[name]


def _case(x: Data, y: Values, intercept: bool, weights: Values | None) -> Case:
    """Return a case with each number rounded to a double.

    The numbers are not rounded further for float32, since the allowances cover that rounding.
    """
    require_intercept(intercept)
    columns, others = numeric_columns(
        x, {"y": y} if weights is None else {"y": y, "weights": weights}
    )
    rows = list(map(list, zip(*map(_doubles, columns.values()))))
    row_weights = None if weights is None else _doubles(others["weights"])
    return Case(OWN_DATA, "", rows, _doubles(others["y"]), intercept, row_weights)


def _doubles(column: Numbers) -> list[float]:
    return [nearest(top, column.denominator) for top in column.numerators]
