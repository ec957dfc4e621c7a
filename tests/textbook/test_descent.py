import pickle
from decimal import Decimal, localcontext
from fractions import Fraction
from itertools import islice

import pytest

from purereg import Vector, textbook
from purereg.errors import ConvergenceError
from purereg.support.progress import watching

from .examples import X, Y, descent


def test_descent_steps_by_hand():
    first, second = islice(textbook.descent_steps(X, Y, Fraction(1, 10), start=(0, 0)), 2)
    assert (first.number, first.coefficients) == (1, Vector([Fraction(13, 15), Fraction(8, 3)]))
    # Both updates read the first step's w.
    assert first.gradient == Vector([Fraction(248, 45), Fraction(662, 45)])
    assert first.error == Fraction(23**2 + 48**2 + 53**2, 3 * 15**2)
    assert second.coefficients == Vector([Fraction(71, 225), Fraction(269, 225)])


def test_the_descent_stops_at_the_first_step_with_seven_digits():
    """With x = 1 and η = 1/4 the distance to w = 1 halves, and 2⁻²⁴ is the first below 10⁻⁷."""

    def run(**options):
        return textbook.gradient_descent(
            [1] * 3, [1] * 3, Fraction(1, 4), intercept=False, **options
        )

    assert (run().number, run().coefficients[0]) == (24, 1 - 2**-24)
    assert run(max_steps=24).number == 24
    with pytest.raises(ConvergenceError, match="max_steps=23"):
        run(max_steps=23)
    # On scaled columns η is 9/10, so the distance shrinks by 4/5, and 0.8⁷³ is the first.
    assert textbook.gradient_descent([2] * 3, [2] * 3, intercept=False).number == 73


def test_descent_converges_just_below_the_limit():
    assert list(descent(X, Y, 0.1278)) == pytest.approx([-0.5, 29 / 14], rel=1e-6)


@pytest.mark.parametrize("kind", [float, Decimal])
def test_the_steps_end_in_an_error_and_never_in_infinity(kind):
    with localcontext() as context:
        context.Emax = 300
        steps = textbook.descent_steps(X, Y, kind("1e100"))
        assert next(steps).number == 1
        with pytest.raises(ConvergenceError, match="overflowed at step 2"):
            next(steps)


def test_a_descent_that_rounding_has_halted_is_not_run_to_its_end():
    with pytest.raises(ConvergenceError, match=r"stopped moving by step 1\."):
        descent(X, Y, learning_rate=1e-30, start=[1, 1])


def test_a_descent_reports_its_progress_now_and_then():
    reports = []
    with watching(reports.append):
        last = textbook.gradient_descent(X, Y, learning_rate=0.05)
    steps = [report for report in reports if report.startswith("descending")]
    assert steps[:2] == ["descending, step 10", "descending, step 20"]
    assert len(steps) == last.number // 10


def test_a_descent_that_runs_out_of_steps_keeps_the_last():
    with pytest.raises(textbook.UnfinishedDescentError, match="last_step") as caught:
        textbook.gradient_descent([1, 3], [2, 6], learning_rate=0.125, max_steps=1)
    # The gradient at 0 is (-8, -20), and the residuals of (1, 2.5) are -1.5 and -2.5.
    last = pickle.loads(pickle.dumps(caught.value)).last_step
    assert (last.number, list(last.coefficients), last.error) == (1, [1, 2.5], 4.25)


def test_the_last_step_on_scaled_columns_is_in_the_callers_units():
    with pytest.raises(textbook.UnfinishedDescentError) as caught:
        textbook.gradient_descent([1, 3], [2, 6], start=[5, 7], max_steps=0)
    last = caught.value.last_step
    assert (list(last.coefficients), last.error) == ([5, 7], (10**2 + 20**2) / 2)


def test_slips_with_a_descent_are_told_what_to_type():
    with pytest.raises(TypeError, match=r"step\.coefficients"):
        textbook.gradient_descent([1, 3], [2, 6])[0]
    with pytest.raises(TypeError, match=r"step\.coefficients"):
        list(textbook.gradient_descent([1, 3], [2, 6]))
    with pytest.raises(ValueError, match=r"start=\[0, 0\], not 1000"):
        textbook.gradient_descent([1, 3], [2, 6], 0.01, 1000)


def test_a_descent_that_jumps_between_two_points_is_not_just_said_to_stand_still():
    # At this rate w goes from (0, 0) to (4, 2) and back.
    with pytest.raises(ConvergenceError, match="in a cycle"):
        descent([-1, 1], [1, 3], learning_rate=1)
