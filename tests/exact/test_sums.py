import random
from decimal import Decimal
from fractions import Fraction

import pytest

from purereg import Matrix
from purereg.data.column import Split
from purereg.data.numbers import to_numbers
from purereg.exact.sums import add_up

from ..support import EXTREME_KINDS, problem


@pytest.mark.parametrize("seed", range(30))
def test_sums_equal_the_core(seed):
    r = random.Random(seed)
    x, _ = problem(seed, EXTREME_KINDS, most_columns=24 if seed < 6 else 4)
    weights = [abs(EXTREME_KINDS["mixed"](r)) for _ in x] if seed % 2 else None
    whole = {f"x{j}": to_numbers(column) for j, column in enumerate(zip(*x))}
    splits = [
        Split(
            [f"{k}a", f"{k}b"],
            [r.randrange(2) for _ in x],
            to_numbers([EXTREME_KINDS["mixed"](r) if k else 1 for _ in x]),
        )
        for k in range(seed % 4)
    ]
    assert_equal_to_the_core(x, whole, splits, weights)


@pytest.mark.parametrize("place", range(4))
@pytest.mark.parametrize("cell", [1e-300, -1e300, Decimal("3e-300")])
def test_sums_with_an_outlier_equal_the_core(cell, place):
    r = random.Random(place)
    columns = [[r.choice([0, 1, 1, 1]) * r.uniform(1, 9) for _ in range(12)] for _ in range(4)]
    columns[place][5] = abs(cell) if place == 3 else cell
    first, second, values, weights = columns
    whole = {"x0": to_numbers(first), "x1": to_numbers(second)}
    split = Split(
        ["a", "b"], [int(row == 5 or row < place) for row in range(12)], to_numbers(values)
    )
    assert_equal_to_the_core(list(zip(first, second)), whole, [split], weights)


def assert_equal_to_the_core(x, whole, splits, weights):
    sums = add_up("one", whole, splits, weights and to_numbers(weights))
    design = Matrix(
        [1, *map(Fraction, row), *(s.values[i] * (s.codes[i] == c) for s in splits for c in (0, 1))]
        for i, row in enumerate(x)
    )
    weighted = Matrix(row * Fraction(w) for row, w in zip(design, weights or [1] * len(x)))
    keys = ["one", *whole, *(key for split in splits for key in split.keys)]
    assert Matrix(sums.matrix(keys)) == design.T @ weighted * sums.denominator
