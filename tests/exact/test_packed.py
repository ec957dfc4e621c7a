import pytest

from purereg.data.column import Numbers
from purereg.exact.fast.packed import cross_products


@pytest.mark.parametrize("rows", [1, 2, 3, 7, 8])
@pytest.mark.parametrize("bits", [0, 1, 4, 30, 61])
def test_packed_fields_hold_their_extremes(rows, bits):
    top = 2**bits - 1
    signs = [(-1) ** (j // 2) for j in range(36)]
    columns = [Numbers.of([s * top] * rows, 1) for s in signs]
    expected = [[a * b * rows * top**2 for b in signs[: i + 1]] for i, a in enumerate(signs)]
    assert cross_products(columns, columns) == [*expected, [s * rows * top for s in signs]]
