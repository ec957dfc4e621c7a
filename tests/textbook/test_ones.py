import pytest

from purereg import Matrix, PureregError, textbook

from .examples import X, Y, descent


@pytest.mark.parametrize("solve", [textbook.normal_equation, descent])
@pytest.mark.parametrize("step", [1, -1])
def test_own_ones_are_told_of_intercept_false(solve, step):
    rows = Matrix([[1, x][::step] for x in X])
    with pytest.raises(PureregError, match=r"is all ones, .* or pass intercept=False"):
        solve(rows, Y)
    assert list(solve(rows, Y, intercept=False)) == pytest.approx([-1 / 2, 29 / 14][::step])


def test_the_other_solvers_say_so_too():
    rows = [[1, x] for x in X]
    with pytest.raises(PureregError, match=r"normal_equation\(x, y\), with intercept=False"):
        textbook.moment_system(rows, Y)
    with pytest.raises(PureregError, match="pass intercept=False"):
        textbook.descent_steps(rows, Y, 0.1, start=[0, 0])


def test_a_descent_on_x_with_its_own_ones_is_the_descent_on_the_bare_rows():
    rows = [[1.58, 68], [1.62, 75.5], [1.7, 78], [1.75, 84], [1.81, 90.5], [1.88, 89]]
    y = [52, 58.5, 66, 71.2, 80, 84.5]
    own = textbook.gradient_descent([[1, *row] for row in rows], y, intercept=False)
    assert own == textbook.gradient_descent(rows, y)
