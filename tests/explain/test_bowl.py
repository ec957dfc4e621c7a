from fractions import Fraction

import pytest

from purereg import Matrix, Vector
from purereg.explain.bowl import Bowl

from .examples import X


def test_the_bowl_of_a_centred_line():
    """For x = ±2, H is diagonal with the eigenvalues 1 and 4."""
    bowl = Bowl(Matrix([[1, -2], [1, 2]]), bottom=Vector([3, 1]))
    assert float(bowl.rate_limit) == pytest.approx(1 / 4)
    assert float(bowl.roundness) == pytest.approx(1 / 4)
    assert bowl.good_rate() == Fraction(11, 100)  # 0.45/4, to two digits.
    assert bowl.height(Vector([0.0, 0.0])) == 3**2 + 4 * 1**2


@pytest.mark.parametrize("reach", [0.5, 99])
def test_a_contour_has_one_height(reach):
    bowl = Bowl(Matrix([[1, x] for x in X]), bottom=Vector([3, 1]))
    for w0, w1 in bowl.contour(Fraction(5), reach):
        assert abs(w1 - 1) <= reach * 1.000001
        rises = [((w0 - 3) + (w1 - 1) * x) ** 2 for x in X]
        assert sum(rises) / 3 == pytest.approx(5)
