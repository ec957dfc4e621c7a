"""Planted bugs are caught, and only their true causes are named."""

import random
from collections import Counter
from functools import partial

import pytest

from purereg.conformance.cases.precision import FLOAT32
from purereg.conformance.judging.judge import judge
from purereg.conformance.judging.verdict import Rules
from purereg.conformance.reports.diagnosis.causes import likely_causes
from purereg.testing import Case, cases

from ...candidates import BUGS, answer, householder, judged, rank_tolerance, ridge, truths
from .. import methods


def small_judgements(solve):
    chosen = [truth for truth in truths().values() if len(truth.w) < 5]
    return [judge(truth, answer(solve, truth.case), Rules()) for truth in chosen]


# What else is true of some of the solvers, apart from the planted bug.
ALSO_TRUE = {
    # Its test of rank sees XᵀX, and so refuses a column that is short beside another.
    "normal equations": ("overflow", "a short column", "--rcond 1e-12"),
    "an explicit inverse": ("overflow", "dependent columns"),
    "centring not undone": ("intercept is fitted",),
}


@pytest.mark.parametrize("bug", BUGS)
def test_each_planted_bug_is_caught_and_no_other_cause_is_named(bug):
    solve, words = BUGS[bug]
    judgements = small_judgements(partial(solve, householder))
    assert "wrong" in {each.verdict for each in judgements}
    named = [cause for cause, _ in Counter(likely_causes(judgements).values()).most_common()]
    if words:
        assert words in named.pop(0)
    assert all(any(true in cause for true in ALSO_TRUE.get(bug, ())) for cause in named), named


def test_a_mistake_that_one_case_fits_and_the_others_deny_is_not_named():
    def sometimes(x, y, intercept, weights):
        w = householder(x, y, intercept, weights)
        return w[::-1] if len(y) == 5 else w

    judgements = judged(sometimes, cases("hand", "perfect"))
    failed = [each for each in judgements if each.verdict == "wrong"]
    assert (len(failed), likely_causes(judgements)) == (2, {})
    assert "intercept is last" in likely_causes(failed[:1])[failed[0].case.id]


def test_random_errors_have_no_cause():
    r = random.Random(0)
    for size in (1e-10, 1e-5, 0.3):

        def noisy(*case, size=size):
            return [w * (1 + size * r.gauss(0, 1)) for w in householder(*case)]

        assert likely_causes(small_judgements(noisy)) == {}


@pytest.mark.parametrize("exponent", [-5, -9])
def test_a_rank_tolerance_is_measured(exponent):
    judgements = small_judgements(partial(rank_tolerance(10.0**exponent), householder))
    (cause,) = set(likely_causes(judgements).values())
    assert cause.endswith(f"--rank-tolerance 1e{exponent}")


def test_short_numbers_left_by_cancellation_are_not_blamed_on_printing():
    def causes(solve):
        return set(likely_causes(judged(solve, rules=Rules(FLOAT32))).values())

    inverting = causes(methods.solver(methods.explicit_inverse, "float32"))
    assert any("κ²" in cause for cause in inverting)
    assert not any("printed" in cause for cause in inverting)
    printing = causes(lambda *case: [float(f"{w:.4g}") for w in householder(*case)])
    assert printing == {"too few digits are printed; a double needs 17, and a float32 needs 9"}


def test_a_truncated_y_has_no_cause():
    def truncating(x, y, intercept, weights):
        return householder(x, [float(int(value)) for value in y], intercept, weights)

    assert likely_causes(small_judgements(truncating)) == {}


def test_one_answer_has_a_cause_only_if_a_mistake_reproduces_it_to_rounding():
    # With Σ(x − x̄)² = n, a ridge of 1 gives n/(n + 1) of the slope, which is nearly (n − 1)/n.
    x = [[(-1.0) ** i] for i in range(2000)]
    case = Case("data/signs", "", x, [3 * value + i % 3 for i, (value,) in enumerate(x)])
    assert likely_causes(judged(partial(ridge, householder, penalty=1.0), [case])) == {}
    mistaken = partial(BUGS["variance over n - 1"][0], householder)
    assert "variance over n − 1" in likely_causes(judged(mistaken, [case]))[case.id]


def test_a_lost_column_is_no_mistake_when_it_stands_alone():
    for each in small_judgements(partial(rank_tolerance(1e-5), householder)):
        assert likely_causes([each]) == {}, each.case
