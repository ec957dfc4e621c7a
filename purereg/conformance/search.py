"""Random cases, and shrinking a failure to a few rows and short numbers."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from ..errors import PureregError
from .judge import Judgement, Rules, judge
from .precision import Precision
from .protocol import Case
from .runner import Candidate
from .synthetic import Dice, powers, scaled, shifted

_MOST_ROUNDS = 60


def random_case(seed: int, number: int, precision: Precision) -> Case:
    dice = Dice(f"{seed}-{number}")
    columns = dice.whole(1, 6)
    rows = columns + dice.whole(1, 30)
    x, kind = dice.rows(rows, columns), dice.whole(0, 6)
    if kind == 1:
        x = dice.whole_rows(rows, columns)
    elif kind == 2 and columns > 1:
        bits = dice.whole(1, precision.bits * 3 // 4)
        x = dice.near_dependent(rows, columns, bits, graded=dice.whole(0, 1) == 1)
    elif kind == 3:
        x = powers([4 * dice.uniform() for _ in x], columns)
    intercept = dice.whole(0, 3) > 0
    y = dice.target(x, [0, 1e-6, 0.01, 1, 10][dice.whole(0, 4)], intercept)
    decades = precision.bits // 5
    if kind == 4:
        x = shifted(x, 10 ** dice.whole(1, decades))
    elif kind == 5:
        exponents = [dice.whole(-decades, decades) for _ in range(columns)]
        x = [scaled(row, exponents) for row in x]
    weights = [dice.whole(1, 40) / 8 for _ in x] if dice.whole(0, 3) == 0 else None
    case = Case(f"random/{seed}-{number}", "whatever chance finds", x, y, intercept, weights)
    return case.rounded(precision)


def shrink(failure: Judgement, candidate: Candidate, rules: Rules) -> Judgement:
    """The simplest case found that fails in the same way. A hang is too slow to try again."""
    for _ in range(_MOST_ROUNDS * (failure.answer.kind != "hang")):
        options = {case.line(): case for case in _simpler(failure.case, rules.precision)}
        size = _size(failure.case, rules.precision)
        sized = [(_size(case, rules.precision), case) for case in options.values()]
        cases = [case for own, case in sorted(sized, key=lambda pair: pair[0]) if own < size]
        for case, answer in zip(cases, candidate.answers(cases)):
            try:
                smaller = judge(case, answer, rules)
            except PureregError:
                continue
            if _symptoms(smaller) == _symptoms(failure):
                failure = smaller
                break
        else:
            break
    return failure


def _symptoms(judgement: Judgement) -> tuple[object, ...]:
    has_numbers = judgement.error is not None
    return judgement.verdict, judgement.answer.kind, has_numbers, judgement.truth.is_dependent


def _shortened(value: float, digits: int, precision: Precision) -> float:
    return precision.round(float(f"{value:.{digits}g}"))


def _size(case: Case, precision: Precision) -> tuple[int, int]:
    """How many numbers there are, and how many digits they need."""
    numbers = [*(value for row in case.x for value in row), *case.y, *(case.weights or ())]
    digits = (
        next((d for d in range(1, 10) if _shortened(v, d, precision) == v), 17) for v in numbers
    )
    return len(numbers), sum(digits)


def _simpler(case: Case, precision: Precision) -> Iterator[Case]:
    rows, columns = range(len(case.y)), range(len(case.x[0]))
    if len(rows) > 1:
        for count in {len(rows) // 2, len(rows) // 4 or 1, 1}:
            for start in rows[::count]:
                yield case.with_rows([*rows[:start], *rows[start + count :]])
    for gone in columns if len(columns) > 1 else ():
        yield case.with_columns([j for j in columns if j != gone])
    yield replace(case, weights=None)
    for digits in (1, 2, 3, 5, 8, 12):
        y = [_shortened(value, digits, precision) for value in case.y]
        x = [[_shortened(value, digits, precision) for value in row] for row in case.x]
        yield from (replace(case, x=x, y=y), replace(case, y=y))
        for j in columns:
            one = [[*old[:j], new[j], *old[j + 1 :]] for old, new in zip(case.x, x)]
            yield replace(case, x=one)
