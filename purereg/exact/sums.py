"""This module computes the sums of products in XᵀX, Xᵀy and yᵀy, with no rounding.

A column is known here only by its key, which may be anything that hashes and sorts.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import combinations, combinations_with_replacement
from math import gcd, lcm
from operator import mul
from typing import Generic, Protocol, TypeVar

from ..data.arithmetic import times
from ..data.column import Numbers, Split
from .fast.packed import cross_products
from .integers import dot

Key = TypeVar("Key", bound="Sortable")


class Sortable(Hashable, Protocol):
    def __le__(self: Key, other: Key, /) -> bool: ...


@dataclass
class Sums(Generic[Key]):
    """This holds Σ weight·a·b = products[a, b] / denominator for keys a ≤ b. An absent sum is 0.

    They are never changed. They are in lowest terms, so the same rows give equal sums however they
    arrive.
    """

    products: Mapping[tuple[Key, Key], int] = field(default_factory=dict)
    denominator: int = 1

    @staticmethod
    def reduced(products: Mapping[tuple[Key, Key], int], denominator: int) -> Sums[Key]:
        """Return the sums in lowest terms, and without zeros."""
        common = gcd(denominator, *products.values())
        if common > 1 or not all(products.values()):
            products = {pair: value // common for pair, value in products.items() if value}
        return Sums(products, denominator // common)

    def __add__(self, other: Sums[Key]) -> Sums[Key]:
        return self._plus(other, 1) if self.products else other

    def __sub__(self, other: Sums[Key]) -> Sums[Key]:
        return self._plus(other, -1)

    def _plus(self, other: Sums[Key], sign: int) -> Sums[Key]:
        denominator = lcm(self.denominator, other.denominator)
        mine = denominator // self.denominator
        theirs = sign * (denominator // other.denominator)
        products = dict(self.products)
        if mine > 1:
            products = {pair: value * mine for pair, value in products.items()}
        for pair, value in other.products.items():
            products[pair] = products.get(pair, 0) + value * theirs
        return Sums.reduced(products, denominator)

    def scaled(self, factor: Fraction) -> Sums[Key]:
        """Return every sum times the factor."""
        products = {pair: value * factor.numerator for pair, value in self.products.items()}
        return Sums.reduced(products, self.denominator * factor.denominator)

    def value(self, a: Key, b: Key) -> Fraction:
        """Return Σ weight·a·b."""
        return Fraction(self.of(a, b), self.denominator)

    def about_the_mean(self, a: Key, one: Key) -> Fraction:
        """Return Σ weight·(a − mean of a)², where `one` is the key of the column of ones."""
        count, total, squares = self.of(one, one), self.of(one, a), self.of(a, a)
        return Fraction(squares * count - total * total, count * self.denominator)

    def of(self, a: Key, b: Key) -> int:
        """Return the numerator of Σ weight·a·b."""
        return self.products.get(pair_of(a, b), 0)

    def keys(self) -> set[Key]:
        """Return the keys of the columns that are not all 0."""
        return {key for pair in self.products for key in pair}

    def matrix(self, keys: Sequence[Key]) -> list[list[int]]:
        """Return the numerators for these columns, as a symmetric matrix."""
        position = {key: j for j, key in enumerate(keys)}
        rows = [[0] * len(keys) for _ in keys]
        for (a, b), value in self.products.items():
            i, j = position.get(a), position.get(b)
            if i is not None and j is not None:
                rows[i][j] = rows[j][i] = value
        return rows


def pair_of(a: Key, b: Key) -> tuple[Key, Key]:
    """Return the two keys in the order that `Sums.products` uses."""
    return (a, b) if a <= b else (b, a)


def add_up(
    one: Key,
    unsplit: Mapping[Key, Numbers],
    splits: Sequence[Split[Key]] = (),
    weights: Numbers | None = None,
) -> Sums[Key]:
    """Return one batch's sums for every pair of columns (equations 13 and 14 of docs/spec.md).

    `one` is the key of the column of ones, which is implied. Each `Split` holds a set of
    columns such as one variable's dummies. `unsplit` holds the other columns, and may not be empty.

    >>> sums = add_up("1", {"x": Numbers.of([1, 3]), "y": Numbers.of([2, 6])})
    >>> sums.matrix(["1", "x", "y"])
    [[2, 4, 8], [4, 10, 20], [8, 20, 40]]
    """
    denominators = [column.denominator for column in unsplit.values()]
    unit = lcm(*denominators, *(split.values.denominator for split in splits))
    products = _among_unsplit(one, unsplit, weights, unit)
    for split in splits:
        products.update(_split_with_unsplit(one, split, unsplit, weights, unit))
    for first, second in combinations(splits, 2):
        products.update(_split_with_split(first, second, weights, unit))
    return Sums.reduced(products, unit * unit * (weights.denominator if weights else 1))


def _among_unsplit(
    one: Key, unsplit: Mapping[Key, Numbers], weights: Numbers | None, unit: int
) -> dict[tuple[Key, Key], int]:
    """Return the sums of products among the unsplit columns and the column of ones.

    Each is a numerator over unit², or over unit² times the weights' denominator if weighted."""
    keys = sorted(unsplit, key=lambda key: unsplit[key].bits)
    columns = [unsplit[key] for key in keys]
    weighted = [times(column, weights) for column in columns] if weights else columns
    # A column's lift brings its numerators over the common denominator.
    lifts = [unit // column.denominator for column in columns]
    mass = sum(weights.numerators) if weights else len(columns[0])
    products = {(one, one): mass * unit * unit}
    *triangle, totals = cross_products(columns, weighted)
    for key, lift, total, row in zip(keys, lifts, totals, triangle):
        products[pair_of(one, key)] = total * lift * unit
        for other, other_lift, value in zip(keys, lifts, row):
            products[pair_of(key, other)] = value * lift * other_lift
    return products


def _split_with_unsplit(
    one: Key, split: Split[Key], unsplit: Mapping[Key, Numbers], weights: Numbers | None, unit: int
) -> Iterator[tuple[tuple[Key, Key], int]]:
    """Yield the sums of each column of a split with itself, the ones and the unsplit columns.

    Such a column is 0 outside its own rows, so only those rows are summed.
    """
    weighted = _weighted(split.values, weights)
    lift = unit // split.values.denominator
    rows_by_code = defaultdict(list)
    for row, code in enumerate(split.codes):
        rows_by_code[code].append(row)
    for code, rows in rows_by_code.items():
        key = split.keys[code]
        own = [weighted[row] for row in rows]
        yield pair_of(one, key), sum(own) * lift * unit
        for other, column in [(key, split.values), *unsplit.items()]:
            total = dot(own, [column.numerators[row] for row in rows])
            yield pair_of(key, other), total * lift * (unit // column.denominator)


def _split_with_split(
    first: Split[Key], second: Split[Key], weights: Numbers | None, unit: int
) -> Iterator[tuple[tuple[Key, Key], int]]:
    """Yield the sums of products between two splits. Each row adds to only one pair of columns."""
    products = map(mul, _weighted(first.values, weights), second.values.numerators)
    totals: dict[tuple[int, int], int] = defaultdict(int)
    for codes, product in zip(zip(first.codes, second.codes), products):
        totals[codes] += product
    lift = (unit // first.values.denominator) * (unit // second.values.denominator)
    for (i, j), total in totals.items():
        yield pair_of(first.keys[i], second.keys[j]), total * lift


def _weighted(column: Numbers, weights: Numbers | None) -> list[int]:
    return times(column, weights).numerators if weights else column.numerators


def outer_products(vectors: Iterable[Mapping[int, int]], denominator: int) -> Sums[int]:
    """Return Σ xxᵀ, where each x is a sparse vector over this denominator.

    >>> outer_products([{0: 1, 1: 2}, {1: 3}], 1).matrix([0, 1])
    [[1, 2], [2, 13]]
    """
    products: dict[tuple[int, int], int] = defaultdict(int)
    for vector in vectors:
        for (i, left), (j, right) in combinations_with_replacement(sorted(vector.items()), 2):
            products[i, j] += left * right
    return Sums.reduced(dict(products), denominator**2)
