from fractions import Fraction

from purereg import Matrix, Vector, textbook
from purereg.textbook.scaling import curvature, safe_rate, standardise


def test_standardised_columns_have_mean_0_and_mean_square_1():
    z, t, units = standardise(*textbook.design([[10, 1], [14, 1], [10, 7], [14, 7]], [0, 0, 8, 8]))
    assert z == Matrix([[1.0, -1, -1], [1, 1, -1], [1, -1, 1], [1, 1, 1]])
    assert t == Vector([-1.0, -1, 1, 1])
    assert units.original(Vector([0, 0, 1])) == Vector([Fraction(-4, 3), 0, Fraction(4, 3)])
    assert safe_rate(curvature(Matrix([[0]]))) > 0
