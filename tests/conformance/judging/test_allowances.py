"""The rule, held from both sides: sound methods are never accused, and bad slopes never pass."""

import math
import random
from collections import Counter
from fractions import Fraction

import pytest

from purereg.conformance.cases.case import Case
from purereg.conformance.cases.precision import FLOAT32, FLOAT64, PRECISIONS
from purereg.conformance.cases.random_cases import random_case
from purereg.conformance.judging.allowances import Allowances
from purereg.conformance.judging.judge import judge
from purereg.conformance.judging.truth import Truth
from purereg.conformance.judging.verdict import Rules

from ...candidates import answer, judged, truths
from ...support import inner
from .. import methods
from ..support import numbers

PASSING = ("exact", "stable", "weak")
each_precision = pytest.mark.parametrize("precision", PRECISIONS.values(), ids=list(PRECISIONS))


def synthetic(seed, rows, precision, most_columns=3):
    """Columns and a target with random offsets and scales, and sometimes weights."""
    r, fl = random.Random(seed), methods.ROUNDINGS[precision.name]
    slopes = [r.choice([-1, 1]) * r.uniform(0.5, 2) for _ in range(r.randint(1, most_columns))]
    noise = r.choice([0, 1e-3, 1, 10])
    columns = [[r.gauss(0, 1) for _ in range(rows)] for _ in slopes]
    columns.append([inner(slopes, row) + noise * r.gauss(0, 1) for row in zip(*columns)])
    for column in columns:
        offset = r.choice([0, 2 ** r.uniform(0, precision.bits)])
        scale = 10 ** r.uniform(-5, 5)
        column[:] = [fl(scale * (offset + value)) for value in column]
    *x, y = columns
    weights = [fl(10 ** r.uniform(-2, 2)) for _ in y] if r.random() < 0.3 else None
    return Case(f"seed/{seed}", "", list(map(list, zip(*x))), y, r.random() < 0.85, weights)


def offset_line(rows, precision, offset):
    """y = offset + 2x + noise."""
    r, fl = random.Random(rows), methods.ROUNDINGS[precision.name]
    x = [fl(r.gauss(0, 1)) for _ in range(rows)]
    return Case("line", "", [[v] for v in x], [fl(offset + 2 * v + r.gauss(0, 1)) for v in x])


def spoiled(truth, precision):
    """Answers whose last slope is flat, negated or halved, with the best intercept for that."""
    for factor in (0, -1, Fraction(1, 2)):
        w = [*truth.w[:-1], factor * truth.w[-1]]
        if truth.case.intercept:
            w[0] += (truth.w[-1] - w[-1]) * truth.means[-1]
        yield numbers(map(precision.round, w))


def sound_judgements(truth, precision, sound=methods.SOUND):
    answers = (answer(methods.solver(method, precision.name), truth.case) for method in sound)
    return [judge(truth, given, Rules(precision)) for given in answers]


def hold_both_sides(case, precision, sound=methods.SOUND):
    """The verdicts on the spoiled answers, if a sound method gets three digits of the slope."""
    truth = Truth(case)
    if truth.is_dependent:
        return []
    judgements = sound_judgements(truth, precision, sound)
    assert [j.reason for j in judgements if j.verdict in ("weak", "wrong")] == [], case
    slope = truth.w[-1]
    if not any(j.errors and 1000 * j.errors.coefficients[-1] < abs(slope) for j in judgements):
        return []
    verdicts = [judge(truth, bad, Rules(precision)).verdict for bad in spoiled(truth, precision)]
    assert not set(verdicts) & set(PASSING), case
    return verdicts


@each_precision
def test_both_sides_on_small_cases(precision):
    verdicts = Counter()
    for seed in range(240):
        rows = (5, 8, 30, 200)[seed % 4]
        verdicts.update(hold_both_sides(synthetic(seed, rows, precision), precision))
    assert verdicts["wrong"] > max(300, verdicts["unjudged"])


@each_precision
def test_both_sides_on_long_cases(precision):
    problems = [synthetic(seed, 10_000, precision, most_columns=2) for seed in range(5)]
    assert "wrong" in [v for case in problems for v in hold_both_sides(case, precision)]


@pytest.mark.parametrize("rows", [10_000, 100_000])
def test_an_offset_in_y_hides_no_slope_in_float32(rows):
    assert hold_both_sides(offset_line(rows, FLOAT32, 100), FLOAT32) == ["wrong"] * 3


def test_a_long_sum_of_nearly_equal_terms_may_drift():
    """Summing from left to right then errs by several times 10·√m·u."""
    case = offset_line(100_000, FLOAT64, 2.0**41)
    truth = Truth(case)
    (found,) = sound_judgements(truth, FLOAT64, [methods.householder])
    assert found.verdict not in ("weak", "wrong")
    assert found.errors.fitted > 10 * math.sqrt(100_000) * 2.0**-53 * found.allowances.term_size


@each_precision
def test_sound_methods_are_not_accused_on_the_suite(precision):
    problems = [truth for truth in truths(precision).values() if not truth.is_dependent]
    problems += [Truth(random_case(5, k, precision)) for k in range(100)]
    for truth in problems:
        for each in sound_judgements(truth, precision):
            assert each.verdict not in ("weak", "wrong"), (each.case, each.reason)
            assert each.verdict != "unjudged" or not each.allowances.is_decidable


@each_precision
@pytest.mark.parametrize("method", [methods.normal_equations, methods.explicit_inverse])
def test_whatever_passes_has_a_correct_digit(method, precision):
    checked = 0
    for each in judged(methods.solver(method, precision.name), rules=Rules(precision)):
        is_hard = each.case.family in ("offset", "scale", "ladder")
        if is_hard and each.verdict in PASSING and not each.truth.is_dependent:
            # The intercept of a line through 0 has no digits, so only the slopes are asked.
            first = int(each.case.intercept)
            pairs = zip(each.answer.coefficients[first:], each.truth.fit.slopes)
            assert all(abs(given - true) <= abs(true) / 10 for given, true in pairs if true), (
                each.case
            )
            checked += 1
    assert checked > 30


def test_the_allowances_follow_their_formulas():
    # hand/centred: x = −1, 0, 1 and y = 1, 2, 6, so C is diagonal, with 1/3 and 1/2.
    allowances = Allowances(truths()["hand/centred"], FLOAT64)
    u, residual = 2.0**-53, math.sqrt(1.5)
    epsilon = (10 * math.sqrt(3) + 3 / 4) * u
    terms = math.sqrt(41) + math.sqrt(3) * 3 + math.sqrt(2) * 2.5
    expected = [
        epsilon * (terms + residual) / math.sqrt(3),
        epsilon * (terms + residual) / math.sqrt(2),
        epsilon * (terms + 2 * residual),
    ]
    found = [*allowances.stable.coefficients, allowances.stable.fitted]
    assert list(map(float, found)) == pytest.approx(expected, rel=1e-12, abs=0)
