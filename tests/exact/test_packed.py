import random

import pytest

from purereg.data.column import Numbers
from purereg.exact.fast.packed import cross_products


@pytest.mark.parametrize("rows", [1, 2, 3, 7, 8])
@pytest.mark.parametrize("bits", [0, 1, 4, 30, 61])
@pytest.mark.parametrize("signs", [[1, 1, -1, -1] * 9, [1, 1], [1, -1], [-1, -1]])
def test_packed_fields_hold_their_extremes(rows, bits, signs):
    top = 2**bits - 1
    columns = [Numbers.of([s * top] * rows, 1) for s in signs]
    expected = [[a * b * rows * top**2 for b in signs[: i + 1]] for i, a in enumerate(signs)]
    assert cross_products(columns, columns) == [*expected, [s * rows * top for s in signs]]


@pytest.mark.parametrize("long_at", [(0,), (2,), (1, 4), range(5)])
def test_columns_too_long_to_pack_give_the_same_sums(long_at):
    values = [[(j - 2) * 7, 3 - j, j * j << (1000 if j in long_at else 0)] for j in range(5)]
    values = [[*column, 1 << (400 if j in long_at else 0)] for j, column in enumerate(values)]
    weighted = [[(i + 1) * value for i, value in enumerate(column)] for column in values]
    expected = [
        [sum(a * b for a, b in zip(left, right)) for right in weighted[: i + 1]]
        for i, left in enumerate(values)
    ]
    found = cross_products(list(map(Numbers.of, values)), list(map(Numbers.of, weighted)))
    assert found == [*expected, list(map(sum, weighted))]


def test_two_columns_of_unlike_lengths_give_the_plain_sums():
    r = random.Random(0)
    for _ in range(300):
        rows, tops = r.randint(1, 9), [2 ** r.randint(0, 320) for _ in "ab"]
        a, b = ([r.randint(-top, top) for _ in range(rows)] for top in tops)
        aa, ab, bb = (sum(s * t for s, t in zip(u, v)) for u, v in [(a, a), (a, b), (b, b)])
        columns = [Numbers.of(a), Numbers.of(b)]
        assert cross_products(columns, columns) == [[aa], [ab, bb], [sum(a), sum(b)]]
