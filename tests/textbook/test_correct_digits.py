import contextlib
import random
from decimal import Decimal, localcontext
from fractions import Fraction

import pytest

from purereg import Matrix, PureregError, Vector, textbook
from purereg.errors import DependentColumnsError
from purereg.textbook.correct_digits import has_digits, natural_sizes, trusted_inverse, verify
from purereg.textbook.observations import read_observations

from ..support import Oracle, problem
from .examples import CLOSED_FORMS, X, Y, descent

MILLIONTH, JUST_OVER = Fraction(1, 10**6), Fraction(1001, 1000)


def test_what_counts_as_six_digits():
    def passes(true, miss):
        return has_digits(Vector([true - miss]), Vector([miss]), [Fraction(1)], 6)

    assert passes(1 + MILLIONTH, MILLIONTH)
    assert not passes(1, MILLIONTH * JUST_OVER)
    zero, negligible = Fraction(1, 10**12), Fraction(1, 10**9)
    assert passes(zero, negligible)
    assert not passes(zero * JUST_OVER, negligible)
    assert not passes(zero, negligible * JUST_OVER)


def test_the_verification_asks_for_six_digits():
    data = read_observations([1.0], [1.0], intercept=False)
    verify(Vector([1 + 0.99e-6]), data)
    with pytest.raises(PureregError, match="6 correct digits"):
        verify(Vector([1 + 1.01e-6]), data)


def test_corrections_make_up_for_a_rough_inverse():
    """(XᵀX)⁻¹ is 1. With 0.9 in its place, the first correction falls short by a tenth."""
    data, rough = read_observations([1.0], [1.0], intercept=False), Matrix([[Fraction(9, 10)]])
    verify(Vector([1 + 0.95e-6]), data, rough)
    with pytest.raises(PureregError, match="6 correct digits"):
        verify(Vector([1 + 1.05e-6]), data, rough)


def test_corrections_that_never_settle_prove_nothing():
    data = read_observations([1.0], [1.0], intercept=False)
    with pytest.raises(PureregError, match="6 correct digits"):
        verify(Vector([1 + 0.5e-6]), data, Matrix([[2]]))


@pytest.mark.parametrize(
    ("y", "expected"), [([3, 9], [6, 3]), ([-8, -8], [8, 4]), ([0, 0], [1, 0.5])]
)
def test_a_coefficients_size_follows_the_range_of_y(y, expected):
    assert natural_sizes(Matrix([[1, 1], [1, -2]]), Vector(y)) == expected


@pytest.mark.parametrize("unit", [1.0, 2.0**40])
def test_an_inverse_is_trusted_only_while_the_sums_leave_it_two_digits(unit):
    """a₁₁·C₁₁ is 2³⁶ + 1, so 100·N·2⁻⁵³ times that passes 1 between 1310 and 1311 rows."""

    def design(rows):
        return Matrix([[1.0, 1.0], [0.0, 2.0**-18]] + [[0.0, 0.0]] * (rows - 2)) * unit

    assert trusted_inverse(design(1310))[1, 1] * unit**2 == 2**36
    with pytest.raises(DependentColumnsError, match="w1"):
        trusted_inverse(design(1311))


def test_no_float_answer_has_under_six_digits():
    answered = 0
    for seed in range(150):
        r = random.Random(seed)
        offset = 10 ** r.uniform(0, 7)
        x, y = [[offset + r.random(), r.random()] for _ in range(8)], [r.random() for _ in range(8)]
        with contextlib.suppress(PureregError):
            w = textbook.normal_equation(x, y)
            assert list(w) == pytest.approx(list(map(float, Oracle(x, y).w)), rel=1e-6, abs=0)
            answered += 1
    assert 50 < answered < 120


@pytest.mark.parametrize("offset", [17 * 10**17, 10**40])
def test_ints_that_no_float_holds_count_at_their_own_values(offset):
    """The points lie on a line of slope 1/1000."""
    x, y = [offset + k for k in (0, 1000, 2500, 4000)], [1.0, 2.0, 3.5, 5.0]
    assert list(descent(x, y)) == pytest.approx([1 - offset / 1000, 0.001], rel=1e-6)
    for solver in CLOSED_FORMS:
        with pytest.raises(PureregError, match=r"purereg\.fit"):
            solver(x, y)


@pytest.mark.parametrize("solver", [*CLOSED_FORMS, lambda x, y: descent(x, y, 0.25)])
def test_an_answer_that_is_right_only_for_the_converted_numbers_is_refused(solver):
    """As floats the targets are equal, and the slope of 0 is then found with no error at all."""
    with pytest.raises(PureregError, match=r"purereg\.fit"):
        solver([-1.0, 1.0], [2**60 - 1, 2**60 + 1])


@pytest.mark.parametrize("solver", [*CLOSED_FORMS, descent])
@pytest.mark.parametrize("precision", [2, 3, 5])
def test_decimals_too_short_for_six_digits_are_refused(solver, precision):
    with localcontext() as context:
        context.prec = precision
        with pytest.raises(PureregError, match=f"Decimals of precision {precision}"):
            solver(map(Decimal, X), Y)


@pytest.mark.parametrize("solver", [textbook.normal_equation, descent])
def test_no_answer_on_mixed_types_has_under_six_digits(solver):
    answered = 0
    for seed in range(40):
        x, y = problem(seed, most_columns=1)
        with localcontext() as context, contextlib.suppress(PureregError):
            context.prec = 6 + seed % 4
            w = solver(x, y)
            answered += 1
            for found, true in zip(w, Oracle(x, y).w):
                assert abs(Fraction(found) - true) <= abs(true) * MILLIONTH, seed
    assert answered >= 15
