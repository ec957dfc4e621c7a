from decimal import Decimal

import pytest

from purereg import Matrix, PureregError, Vector
from purereg.errors import ShapeError


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: Vector([1]) + Vector([1, 2]), r"add shapes \(1,\) and \(2,\)"),
        (lambda: Vector([1]).dot([1]), "multiply Vector and list"),
        (lambda: Vector([1]) @ Matrix([[1], [2]]), r"shapes \(1,\) and \(2, 1\)"),
        (lambda: Vector([]), "at least one"),
        (lambda: Vector({0: 5, 1: 6}), "sequence of numbers, not dict"),
        (lambda: Vector({5, 6}), "sequence of numbers, not set"),
    ],
)
def test_shape_errors(attempt, message):
    with pytest.raises(ShapeError, match=message):
        attempt()


@pytest.mark.parametrize("bad", [float("nan"), "2", [2]])
def test_a_factor_is_checked_where_it_comes_in(bad):
    with pytest.raises(PureregError, match=r"the number given to \*"):
        Vector([1]) * bad


def test_an_int_too_large_for_its_float_neighbours_is_refused():
    with pytest.raises(PureregError, match=r"1e\+400 is beyond the float range"):
        Vector([1.0, 10**400])


@pytest.mark.parametrize("large", [10**400, -(10**400), Decimal("1e400"), Decimal("-1e400")])
def test_no_conversion_gives_infinity(large):
    with pytest.raises(PureregError, match=r"1e\+400 is beyond the float range"):
        Vector([large]).to(float)


def test_a_result_overflows_as_a_float_does():
    assert list(Vector([1e308]) * 10) == [float("inf")]


def test_a_product_is_summed_from_the_left():
    """A compensated sum, such as Python's own from 3.12, would give 1."""
    assert Vector([1e16, 1.0, -1e16]) @ Vector([1.0, 1.0, 1.0]) == 0
