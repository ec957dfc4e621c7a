import pytest
from adapter import solve

from purereg.testing import assert_least_squares, cases


@pytest.mark.parametrize("case", cases(solvable=True), ids=str)
def test_solver(case):
    w = solve(case.x, case.y, case.intercept, case.weights)
    assert_least_squares(case.x, case.y, w, case.intercept, case.weights)
