"""This module words the remark on a column that is very nearly a combination of others."""

from __future__ import annotations

from fractions import Fraction
from math import log10

from ..formula.terms import ONE, Term
from ..linalg.rounding import to_53_bits
from ..support.formatting import linear_combination
from .solution import Solution

NEAR_RELATION_INFLATION = 10**6
"""Above this variance inflation factor, the other columns predict a column to 3 digits."""


def near_relation(solution: Solution, j: int, inflation: float) -> str | None:
    """Return a remark that writes term j as nearly a linear combination of other terms.

    Column j of A⁻¹ holds the regression of term j on the others: term k has the coefficient
    −(A⁻¹)ₖⱼ / (A⁻¹)ⱼⱼ. Term k is listed if leaving it out would more than double the residual sum
    of squares of that regression. Return None if no term is listed, or if one shares a numeric
    variable with term j, as x² does with x.
    """
    own, terms = solution.inverse(j, j), solution.terms
    factors: dict[Term, Fraction] = {}
    for k in solution.kept:
        shared = solution.inverse(k, j)
        if k != j and own * solution.inverse(k, k) < 2 * shared * shared:
            factors[terms[k]] = -(shared / own).rounded_by(to_53_bits)
    if not factors or any(_bases(term) & _bases(terms[j]) for term in factors):
        return None
    names = solution.state.coding.names
    parts = [(factor, None if term == ONE else names[term]) for term, factor in factors.items()]
    relation = linear_combination(parts)
    digits = int(log10(min(inflation, 1e300)) / 2)
    return (
        f"To about {digits} digits, {names[terms[j]]} = {relation}. If that column was computed "
        "this way and then rounded, the estimates for these terms fit only its rounding errors; "
        "leave it out."
    )


def _bases(term: Term) -> set[int]:
    return {base for base, _ in term.powers}
