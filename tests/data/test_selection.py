"""The options that choose a model's terms."""

import io

import pytest

from purereg import PureregError, fit, fit_file, textbook
from purereg.testing import assert_least_squares

X, Y = [1, 2, 4], [2, 3, 8]


@pytest.mark.parametrize("intercept", [None, [1, 1, 2], "no", 0.5])
@pytest.mark.parametrize(
    "function",
    [
        fit,
        textbook.reference,
        textbook.normal_equation,
        textbook.gradient_descent,
        lambda x, y, intercept: textbook.predict(x, [1, 2], intercept),
        lambda x, y, intercept: assert_least_squares(x, y, [1, 2], intercept=intercept),
    ],
)
def test_only_true_or_false_decides_the_intercept(function, intercept):
    with pytest.raises(PureregError, match="intercept must be True or False"):
        function(X, Y, intercept=intercept)


@pytest.mark.parametrize("option", ["categorical", "exclude", "skip", "missing", "not_missing"])
def test_none_is_refused_where_a_list_is_needed(option):
    with pytest.raises(PureregError, match=f"{option} takes a list, not None"):
        fit_file(io.StringIO("x,y\n1,2\n2,3\n4,8\n"), target="y", **{option: None})
