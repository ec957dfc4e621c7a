"""This module reduces sparse linear equations in Fractions to echelon form.

An equation Σ aⱼuⱼ = 0 is stored as a mapping from j to each nonzero aⱼ.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import lcm

Equation = Mapping[int, Fraction]
Echelon = Mapping[int, Equation]
"""This maps each pivot to its equation. Its coefficient is 1 there, and 0 in other equations."""


def echelon(equations: Iterable[Equation]) -> Echelon:
    """Return the reduced echelon form. Each equation's pivot is its first remaining unknown.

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
    """Return a basis of the solutions. In each, one free unknown is 1 and other free ones are 0."""
    solutions = {j: {j: Fraction(1)} for j in unknowns if j not in equations}
    for pivot, equation in equations.items():
        for j, factor in equation.items():
            if j != pivot:
                solutions[j][pivot] = -factor
    return list(solutions.values())


def in_integers(equation: Equation) -> tuple[dict[int, int], int]:
    """Return the numerators, and their common denominator."""
    denominator = lcm(*(factor.denominator for factor in equation.values()))
    return {j: int(factor * denominator) for j, factor in equation.items()}, denominator


def _cleared(equation: Equation, pivot: int, by: Equation) -> Equation:
    """Eliminate the unknown `pivot` from the equation, by subtracting a multiple of `by`."""
    if pivot not in equation:
        return equation
    rest = dict(equation)
    for j, factor in by.items():
        rest[j] = rest.get(j, 0) - equation[pivot] * factor
    return {j: factor for j, factor in rest.items() if factor}
