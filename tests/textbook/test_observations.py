from fractions import Fraction
from functools import partial

import pytest

from purereg import Matrix, PureregError, Vector, textbook
from purereg.textbook.observations import read_observations

from .examples import X, Y


@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (X, [1, 2], "3 rows but y has 2"),
        ({"a": X, "b": [1]}, Y, "unequal lengths"),
        ([1, "two", 3], Y, "x: row 1, column 0: 'two'"),
        (X, [1, 2, None], "y, row 2"),
        ([], [], "no rows"),
        ([{"a": 1}, {"b": 2}, {"a": 4}], Y, "row 0: the record has no 'b'"),
        ([{"a": 1}, {"a": 2, "b": 2}, {"a": 4}], Y, "row 0: the record has no 'b'"),
        ([{"a": 1}, [2], {"a": 4}], Y, "row 1: .* is not a record"),
        (5, Y, "x must be .* sequence, not int"),
        (X, 5, "y must be .* sequence, not int"),
    ],
)
def test_bad_input(x, y, message):
    with pytest.raises(PureregError, match=message):
        textbook.normal_equation(x, y)


@pytest.mark.parametrize(
    "function",
    [
        textbook.moment_system,
        textbook.normal_equation,
        textbook.gradient_descent,
        textbook.design,
        partial(textbook.descent_steps, learning_rate=0.1),
    ],
)
@pytest.mark.parametrize(
    ("x", "y", "message"),
    [
        (X, dict(enumerate(Y)), "y must be .* sequence, not dict"),
        (X, set(Y), "y must be .* sequence, not set"),
        (set(X), Y, "x must be .* sequence, not set"),
        ({"a": dict(enumerate(X))}, Y, "column 'a' must be .* sequence, not dict"),
        ([{value} for value in X], Y, r"x: row 0, column 0: \{1\}"),
    ],
)
def test_a_dict_or_a_set_is_never_read_by_its_keys(function, x, y, message):
    with pytest.raises(PureregError, match=message):
        function(x, y)


def test_the_callers_numbers_are_kept_beside_the_converted_ones():
    data = read_observations([[10**18 + 1, 0.5]], [Fraction(1, 3)], intercept=True)
    assert (data.X, data.y) == (Matrix([[1.0, 1e18, 0.5]]), Vector([1 / 3]))
    assert data.exact() == (Matrix([[1, 10**18 + 1, Fraction(1, 2)]]), Vector([Fraction(1, 3)]))


@pytest.mark.parametrize(("a", "b"), [("a", "b"), (7, 0)])
def test_records_go_by_their_labels(a, b):
    x, _ = textbook.design([{a: 1, b: 2}, {b: 4, a: 3}], [0, 0])
    assert x == Matrix([[1, 1, 2], [1, 3, 4]])
