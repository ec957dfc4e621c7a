import random

import pytest

from purereg import Matrix
from purereg.data.column import Numbers
from purereg.exact.fast.packed import cross_products, multiply


@pytest.mark.parametrize("rows", [1, 2, 3, 7, 8])
@pytest.mark.parametrize("bits", [0, 1, 4, 30, 61])
def test_packed_fields_hold_their_extremes(rows, bits):
    top = 2**bits - 1
    signs = [(-1) ** (j // 2) for j in range(36)]
    columns = [Numbers.of([s * top] * rows, 1) for s in signs]
    expected = [[a * b * rows * top**2 for b in signs[: i + 1]] for i, a in enumerate(signs)]
    assert cross_products(columns, columns) == [*expected, [s * rows * top for s in signs]]
    square = [[s * top for s in signs[:rows]]] * rows
    full = [[top] * rows] * rows
    assert Matrix(multiply(full, square)) == Matrix(full) @ Matrix(square)


@pytest.mark.parametrize("seed", range(20))
def test_packed_product_equals_the_core(seed):
    r = random.Random(seed)
    n = r.randint(1, 6)
    a, b = (
        [[r.randint(-(2**k), 2**k) for _ in range(n)] for _ in range(n)]
        for k in r.sample(range(200), 2)
    )
    assert Matrix(multiply(a, b)) == Matrix(a) @ Matrix(b)
