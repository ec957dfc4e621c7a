"""The sums that make XᵀX, Xᵀy and yᵀy, with no rounding."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from math import gcd, lcm
from typing import NamedTuple

from .column import Column
from .packed import cross_products


class Term(NamedTuple):
    """A column of the design: a power of a numeric variable, or one level of a text variable."""

    variable: int
    power: int = 1
    level: str = ""


ONE = Term(-1, 0)
TARGET = Term(-2)


@dataclass(frozen=True)
class Sums:
    """Σ weight·a·b = products[a, b] / denominator for terms a ≤ b; zero where absent.

    They are kept in lowest terms, so the same rows give the same object however they arrive.
    """

    products: Mapping[tuple[Term, Term], int] = field(default_factory=dict)
    denominator: int = 1

    @classmethod
    def reduced(cls, products: Mapping[tuple[Term, Term], int], denominator: int) -> Sums:
        common = gcd(denominator, *products.values())
        return cls({k: v // common for k, v in products.items() if v}, denominator // common)

    def __add__(self, other: Sums) -> Sums:
        denominator = lcm(self.denominator, other.denominator)
        mine, theirs = denominator // self.denominator, denominator // other.denominator
        products = {pair: value * mine for pair, value in self.products.items()}
        for pair, value in other.products.items():
            products[pair] = products.get(pair, 0) + value * theirs
        return Sums.reduced(products, denominator)

    def of(self, a: Term, b: Term) -> int:
        return self.products.get((a, b) if a <= b else (b, a), 0)

    def matrix(self, terms: Sequence[Term]) -> list[list[int]]:
        return [[self.of(a, b) for b in terms] for a in terms]


def add_up(
    numeric: Mapping[Term, Column], text: Mapping[int, Sequence[str]], weights: Column | None
) -> Sums:
    """The sums of one batch: equations 13 and 14, for every pair of terms.

    >>> x = Term(0)
    >>> sums = add_up({x: Column.of([1, 3], 1), TARGET: Column.of([2, 6], 1)}, {}, None)
    >>> sums.matrix([ONE, x, TARGET])
    [[2, 4, 8], [4, 10, 20], [8, 20, 40]]
    """
    terms, columns = list(numeric), list(numeric.values())
    weighted = [column.times(weights) for column in columns] if weights else columns
    mass = weights.numerators if weights else [1] * len(columns[0].numerators)
    unit = lcm(*(column.denominator for column in columns))
    lift = [unit // column.denominator for column in columns]
    products: dict[tuple[Term, Term], int] = {}

    def put(a: Term, b: Term, value: int) -> None:
        products[(a, b) if a <= b else (b, a)] = value

    put(ONE, ONE, sum(mass) * unit * unit)
    *triangle, totals = cross_products(columns, weighted)
    for i, row in enumerate(triangle):
        put(ONE, terms[i], totals[i] * lift[i] * unit)
        for j, value in enumerate(row):
            put(terms[i], terms[j], value * lift[i] * lift[j])

    # A level's column is 1 in its own rows and 0 elsewhere, so its products are sums over those.
    for variable, labels in text.items():
        rows_by_level = defaultdict(list)
        for index, label in enumerate(labels):
            rows_by_level[label].append(index)
        for label, rows in rows_by_level.items():
            level = Term(variable, 0, label)
            for other in (ONE, level):
                put(other, level, sum(map(mass.__getitem__, rows)) * unit * unit)
            for term, column, factor in zip(terms, weighted, lift):
                put(term, level, sum(map(column.numerators.__getitem__, rows)) * factor * unit)
    for first, second in combinations(text, 2):
        shared: Counter[tuple[str, str]] = Counter()
        for labels, weight in zip(zip(text[first], text[second]), mass):
            shared[labels] += weight
        for (a, b), weight in shared.items():
            put(Term(first, 0, a), Term(second, 0, b), weight * unit * unit)
    return Sums.reduced(products, unit * unit * (weights.denominator if weights else 1))
