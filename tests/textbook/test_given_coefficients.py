from fractions import Fraction

import pytest

from purereg import Matrix, PureregError, Vector, textbook

from .examples import LINE, X, Y


@pytest.mark.parametrize("x", [[[4, 5], [0, 1]], Matrix([[4, 5], [0, 1]]), [(4, 5), (0, 1)]])
def test_a_prediction_for_each_row(x):
    assert textbook.predict(x, [3, 2, 1]) == Vector([16, 4])
    assert textbook.predict(x, (2, 1), intercept=False) == Vector([13, 1])


def test_one_named_column_has_no_order_to_get_wrong():
    assert textbook.predict({"a": [4, 0]}, [3, 2]) == Vector([11, 3])


def test_rows_without_their_ones_are_told_of_the_intercept():
    with pytest.raises(PureregError, match="leave out intercept=False"):
        textbook.predict([[4, 5]], [3, 2, 1], intercept=False)


def test_a_prediction_is_in_the_number_type_given():
    assert textbook.predict([1], LINE).tolist() == [Fraction(11, 7)]
    assert repr(textbook.predict([7.0], [0.5, 2])) == "Vector([14.5])"


@pytest.mark.parametrize(
    ("x", "w", "remedy"),
    [
        (7, LINE, "pass [7]"),
        (LINE, 7, "w comes after the data"),
        (LINE, [7], "predict(x, w) in that order"),
        ([7], [float("nan"), 1], "lower its learning rate"),
        (["7"], LINE, "float(text)"),
        ([4, 5], [3, 2, 1], "[[x1, x2]]"),
        ([[1, 7]], LINE, "column 0 of x is all ones"),
        ([[4, 5]], [2, 1], "intercept=False"),
        ({"b": [5], "a": [4]}, [3, 2, 1], "Give bare rows"),
        ([{"b": 5, "a": 4}], [3, 2, 1], "Give bare rows"),
        ([7], Matrix([[1], [2]]), "w[:, 0]"),
        ([7], textbook.gradient_descent(X, Y), "its .coefficients"),
    ],
)
def test_the_error_says_what_to_pass(x, w, remedy):
    with pytest.raises(PureregError) as caught:
        textbook.predict(x, w)
    assert remedy in str(caught.value)


@pytest.mark.parametrize("x", [X, Vector(X), {"x": X}, Matrix([[1, value] for value in X])])
@pytest.mark.parametrize("kind", [list, Vector])
def test_the_error_and_its_gradient_take_lists(x, kind):
    y, w = kind(Y), kind([0, 2])
    assert textbook.residuals(x, y, w) == Vector([0, -1, 0])
    assert textbook.mean_squared_error(x, y, w) == Fraction(1, 3)
    assert textbook.gradient(x, y, w) == Vector([Fraction(2, 3), Fraction(4, 3)])


@pytest.mark.parametrize(
    ("attempt", "remedy"),
    [
        (lambda: textbook.gradient(Matrix([[x] for x in X]), Y, LINE), "textbook.design(x, y)"),
        (lambda: textbook.gradient([[1, x] for x in X], Y, LINE), "pass Matrix(x)"),
        (lambda: textbook.gradient(X, Y, [2]), "w = [0, 0]"),
        (lambda: textbook.hypothesis([7], LINE), "textbook.predict([row], w)"),
        (lambda: textbook.hypothesis(7, LINE), "textbook.predict([row], w)"),
    ],
)
def test_a_column_of_ones_too_few_or_too_many(attempt, remedy):
    with pytest.raises(PureregError) as caught:
        attempt()
    assert remedy in str(caught.value)
