import pickle
from decimal import Decimal
from fractions import Fraction

import pytest

from purereg import Matrix, PureregError, Vector
from purereg.errors import ShapeError
from purereg.linalg import matrix, vector

WIDE = Matrix([[1, 2, 3], [4, 5, 6]])


@pytest.mark.parametrize("kind", [int, float, Fraction, Decimal])
def test_operations_keep_the_type(kind):
    a = Matrix([[kind(1), kind(2)], [kind(4), kind(4)]])
    v = Vector([kind(5), kind(6)])
    results = [
        (a.T, [[1, 4], [2, 4]]),
        (a @ a, [[9, 10], [20, 24]]),
        (a + a.transpose(), [[2, 6], [6, 8]]),
        (a - a.T, [[0, -2], [2, 0]]),
        (3 * a, [[3, 6], [12, 12]]),
        (a * kind(2), [[2, 4], [8, 8]]),
        (a.inverse(), [[-1, 0.5], [1, -0.25]]),
        (a @ Matrix.identity(2), [[1, 2], [4, 4]]),
        ([a @ v, v + v, v - 3 * v], [[17, 44], [10, 12], [-10, -12]]),
        ([[v.dot(v), v @ a[0], a[1, 0], a[0][-1]]], [[61, 17, 4, 2]]),
    ]
    for result, expected in results:
        assert [list(row) for row in result] == expected
        assert {type(e) for row in result for e in row} == {Fraction if kind is int else kind}


def test_mixed_types_become_one():
    assert repr(Matrix([[1, Fraction(1, 2)], [0.25, 2]])) == "Matrix([[1.0, 0.5], [0.25, 2.0]])"
    assert Vector([1, 2]) + Vector([Decimal("0.1"), 0.5]) == Vector(map(Decimal, ["1.1", "2.5"]))


def test_values_are_immutable_hashable_and_pickle():
    source = [[1, 2], [3, 4]]
    a = Matrix(source)
    source[0][0] = 9
    assert a == Matrix([[1.0, 2.0], [3.0, 4.0]]) == pickle.loads(pickle.dumps(a)) != a.T
    assert len({a, a.T.T, a[0], Vector([1, 2])}) == 2
    with pytest.raises(AttributeError):
        a.rows = ()
    with pytest.raises(TypeError):
        a[0][0] = 1


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: WIDE @ WIDE, r"multiply shapes \(2, 3\) and \(2, 3\)"),
        (lambda: WIDE @ Vector([1, 2]), r"\(2, 3\) and \(2,\)"),
        (lambda: WIDE + WIDE.T, r"add shapes \(2, 3\) and \(3, 2\)"),
        (lambda: WIDE - WIDE.T, r"subtract shapes \(2, 3\) and \(3, 2\)"),
        (lambda: WIDE @ [1, 2, 3], "Matrix and list; make it a Vector or a Matrix"),
        (lambda: WIDE @ 2, "Matrix and int"),
        (lambda: WIDE + [[1, 2, 3], [4, 5, 6]], "add Matrix and list"),  # noqa: RUF005
        (lambda: WIDE - Vector([1, 2]), "subtract Matrix and Vector"),
        (WIDE.inverse, r"\(2, 3\): it is not square"),
        (lambda: Matrix([[1, 2], [3]]), "row 1 has 1 entries, row 0 has 2"),
        (lambda: Matrix([1, 2]), "row 0 is not a sequence"),
        (lambda: Matrix([{0: 5, 1: 6}]), "row 0 is not a sequence"),
        (lambda: Matrix({(1, 2), (3, 4)}), "sequence of rows, not set"),
        (lambda: Matrix([]), "no rows"),
        (lambda: Matrix([[], []]), "no columns"),
    ],
)
def test_shape_errors(attempt, message):
    with pytest.raises(ShapeError, match=message):
        attempt()


@pytest.mark.parametrize("bad", [float("nan"), float("inf"), Decimal("NaN"), None, "1", 1j])
def test_entries_must_be_finite_numbers(bad):
    with pytest.raises(PureregError, match="row 1, column 0"):
        Matrix([[1], [bad]])


def test_a_pair_of_indices_is_row_then_column():
    assert (WIDE[0, 2], WIDE[1, 0]) == (3, 4)


def test_a_product_of_oblong_matrices():
    assert Matrix([[14, 32], [32, 77]]) == WIDE @ WIDE.T
    assert WIDE.T @ Matrix([[1], [10]]) == Matrix([[41], [52], [63]])


def test_values_are_checked_once(monkeypatch):
    a, v = Matrix([[1.0, 2.0], [3.0, 5.0]]), Vector([1.0, 1.0])
    for module in (matrix, vector):
        monkeypatch.setattr(module, "checked", pytest.fail)
    assert list((a.T @ a).inverse() @ (a.T @ v) + v - v) == pytest.approx([-3, 2])


@pytest.mark.parametrize(
    ("found", "expected"),
    [
        (WIDE[:, 0], Vector([1, 4])),
        (WIDE[:, -1], Vector([3, 6])),
        (WIDE[1, :], Vector([4, 5, 6])),
        (WIDE[1, 1:], Vector([5, 6])),
        (WIDE[:, 1:], Matrix([[2, 3], [5, 6]])),
        (WIDE[::-1, ::2], Matrix([[4, 6], [1, 3]])),
        (WIDE[0:1] + WIDE[1:2], Matrix([[5, 7, 9]])),
        (WIDE[0][1:] + WIDE[1][:2], Vector([6, 8])),
        (-WIDE, Matrix([[-1, -2, -3], [-4, -5, -6]])),
        (WIDE[0] / 3, Vector([Fraction(1, 3), Fraction(2, 3), 1])),
        (Matrix([[49.0]]) / 49, Matrix([[1.0]])),  # 49 * (1 / 49) is not 1.
        (WIDE[0].T @ WIDE[1], Fraction(32)),
        (Vector([1, 10]) @ WIDE, Vector([41, 52, 63])),
        (Vector([1, 10]).dot(WIDE), Vector([41, 52, 63])),
        (WIDE.dot(WIDE.T), Matrix([[14, 32], [32, 77]])),
        (WIDE[:, :1].hstack(Vector([0.5, 7])), Matrix([[1.0, 0.5], [4.0, 7.0]])),
        (WIDE[:, 2:].hstack(WIDE[:, :2]), Matrix([[3, 1, 2], [6, 4, 5]])),
        (WIDE.to(float).tolist(), [[1.0, 2.0, 3.0], [4.0, 5.0, 6.0]]),
        (WIDE.to(float)[0].tolist(), [1.0, 2.0, 3.0]),
    ],
)
def test_what_a_reader_of_numpy_expects(found, expected):
    assert repr(found) == repr(expected)


@pytest.mark.parametrize(
    ("attempt", "remedy"),
    [
        (lambda: WIDE * WIDE, "A @ B"),
        (lambda: WIDE[0] * WIDE[1], "A @ B"),
        (lambda: WIDE[0] / WIDE, "A.inverse() @ b"),
        (lambda: WIDE[0] ** 2, "v @ v"),
        (lambda: round(WIDE[0]), "for a in v.to(float)"),
        (lambda: round(WIDE[0], 2), "for a in v.to(float)"),
        (lambda: f"{WIDE[0]:.2f}", "for a in v.to(float)"),
        (lambda: 1 + WIDE[0], "Vector(1 + a for a in v)"),
        (lambda: WIDE[0] + Fraction(1, 2), "Vector(a + Fraction(1, 2) for a in v)"),
        (lambda: WIDE[0] - 100, "Vector(a - 100 for a in v)"),
        (lambda: WIDE.inverse @ WIDE, "A.inverse()"),
        (lambda: float(WIDE[0]), "float(v[0])"),
        (lambda: Vector(1, 2), "Vector([1, 2])"),
        (lambda: Matrix([1, 2], [3, 4]), "Matrix([[1, 2], [3, 4]])"),
        (lambda: WIDE.inv(), "identity, inverse,"),
        (lambda: WIDE[0].mean(), "sum(v) / len(v)"),
        (lambda: WIDE[0, 1:] @ WIDE[0], "start the row with a 1"),
        (lambda: [1, 2, 3] - WIDE[0], "Vector([1, 2])"),
        (lambda: [[1, 2, 3]] @ WIDE[0], "Matrix([[1, 2], [3, 4]])"),
        (lambda: [1, 2] @ WIDE, "Vector([1, 2])"),
        (lambda: WIDE[0] @ WIDE, "shapes (3,) and (2, 3)"),
        (lambda: WIDE[0] - WIDE[:, :1], "A[:, 0]"),
        (lambda: WIDE.hstack([1, 2]), "Vector([1, 2])"),
        (lambda: WIDE.hstack(WIDE.T), "2 rows beside 3"),
        (lambda: WIDE.hstack(5), "one entry for each row"),
        (lambda: WIDE[2:], "none of the 2 rows"),
        (lambda: WIDE[:, 3:], "none of the 3 entries"),
    ],
)
def test_a_refusal_says_what_to_type(attempt, remedy):
    with pytest.raises((ShapeError, TypeError, AttributeError)) as caught:
        attempt()
    assert remedy in str(caught.value)


def test_print_and_notebooks():
    a = Matrix([[Fraction(29, 14), -1], [3, 100]])
    assert str(a) == "[ 29/14   -1 ]\n[     3  100 ]"
    assert str(a[0]) == "[ 29/14  -1 ]"
    assert a._repr_latex_() == r"$\begin{bmatrix} 29/14 & -1 \\ 3 & 100 \end{bmatrix}$"
    assert r" 1.5 \times 10^{-7} \\ 2.0 " in Vector([1.5e-7, 2])._repr_latex_()
    assert Matrix.identity(31)._repr_latex_() is None
