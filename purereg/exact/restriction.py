"""Least squares under linear restrictions, by solving them for some of the unknowns.

An equation Σ aⱼuⱼ = 0 is held as its factors other than 0. To restrict coefficients to Rw = c, let
u be w followed by −1, and the equation R followed by c. Then the residual is −[X y]·u.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import lcm

from .fast.packed import IntegerMatrix
from .interval import Bounds, Interval
from .system import System

Equation = Mapping[int, Fraction]
Echelon = Mapping[int, Equation]
"""Independent equations, each by its pivot: a factor of 1 where all the others have 0."""


def echelon(equations: Iterable[Equation]) -> Echelon:
    """Equations with the same solutions, and none redundant. A pivot is the first unknown left.

    >>> echelon([{0: Fraction(2), 1: Fraction(4)}, {0: Fraction(1), 1: Fraction(2)}])
    {0: {0: Fraction(1, 1), 1: Fraction(2, 1)}}
    """
    found: dict[int, Equation] = {}
    for equation in equations:
        for pivot in found.keys() & equation.keys():
            equation = _cleared(equation, pivot, found[pivot])
        if not equation:
            continue
        pivot = min(equation)
        scaled = {j: factor / equation[pivot] for j, factor in equation.items()}
        found = {own: _cleared(other, pivot, scaled) for own, other in found.items()}
        found[pivot] = scaled
    return found


def null_space(equations: Echelon, unknowns: Iterable[int]) -> list[Equation]:
    """A solution for each unknown that is no pivot, in which it is 1 and the other such are 0."""
    solutions = {j: {j: Fraction(1)} for j in unknowns if j not in equations}
    for pivot, equation in equations.items():
        for j, factor in equation.items():
            if j != pivot:
                solutions[j][pivot] = -factor
    return list(solutions.values())


def in_integers(equation: Equation) -> tuple[dict[int, int], int]:
    """The numerators, and their common denominator."""
    denominator = lcm(*(factor.denominator for factor in equation.values()))
    return {j: int(factor * denominator) for j, factor in equation.items()}, denominator


def restricted_squares(gram: IntegerMatrix, equations: Echelon) -> Bounds:
    """The least residual sum of squares that obeys the equations.

    `gram` is [X y]ᵀ[X y] for independent columns of X. Each solution of the equations combines
    those columns into a new one, and the last into a new y. Their regression has no restriction.
    """
    solutions = [in_integers(each) for each in null_space(equations, range(len(gram)))]
    vectors = [vector for vector, _ in solutions]
    _, target_scale = solutions[-1]
    columns = list(zip(*(_combined(gram, vector) for vector in vectors)))
    *rows, last = (_combined(columns, vector) for vector in vectors)
    b, squares = last[:-1], Interval.at(last[-1])
    w = System.of_regular([row[:-1] for row in rows]).solve(b)
    return lambda stage: (squares - w.at(stage).dot(b)) / Interval.at(target_scale**2)


def _combined(rows: IntegerMatrix, factors: Mapping[int, int]) -> list[int]:
    """Σ factorᵢ·rowᵢ."""
    total = [0] * len(rows[0])
    for i, factor in factors.items():
        total = [so_far + factor * entry for so_far, entry in zip(total, rows[i])]
    return total


def _cleared(equation: Equation, pivot: int, by: Equation) -> Equation:
    """The equation, less the multiple of another that takes that one's pivot out of it."""
    if pivot not in equation:
        return equation
    rest = dict(equation)
    for j, factor in by.items():
        rest[j] = rest.get(j, 0) - equation[pivot] * factor
    return {j: factor for j, factor in rest.items() if factor}
