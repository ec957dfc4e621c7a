import random
from fractions import Fraction

import pytest

from purereg.data.column import Numbers, Split
from purereg.exact.fast.batch_matrix import NO_TERM, BatchMatrix


@pytest.mark.parametrize("seed", range(20))
def test_rows_and_products_equal_those_of_the_written_out_matrix(seed):
    r = random.Random(seed)
    rows, constant = r.randint(1, 8), r.choice([0, NO_TERM])
    a, b, c = (Numbers.of(r.choices(range(-2, 3), k=rows), r.randint(1, 9)) for _ in range(3))
    codes = r.choices(range(3), k=rows)
    X = BatchMatrix(rows, constant, {1: a, 2: b}, [Split([NO_TERM, 3, 4], codes, c)])
    w = [r.randint(-9, 9) for _ in range(5)]
    products = X.times(dict(enumerate(w)))
    for i, code in enumerate(codes):
        row = [int(constant == 0), a[i], b[i], c[i] * (code == 1), c[i] * (code == 2)]
        nonzero = {j: value * X.denominator for j, value in enumerate(row) if value}
        assert X.vector(i) == X.vectors[i] == nonzero
        assert Fraction(products[i], X.denominator) == sum(x * w_j for x, w_j in zip(row, w))
