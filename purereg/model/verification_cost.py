"""This module refuses a verification that would take too long, before it starts."""

from __future__ import annotations

from ..errors import PureregError
from ..support.formatting import counted
from ..support.limits import MAX_VERIFIED_CELLS, MAX_VERIFYING_MINUTES
from .covariance import Covariance


def require_affordable(covariance: Covariance) -> None:
    """Raise an error if `verify` would need too much memory, or is expected to take too long."""
    solution = covariance.solution
    size = f"{counted(solution.N, 'row')} of {counted(len(solution.terms), 'term')}"
    advice = "Verify a fit of fewer rows or terms"
    if solution.N * len(solution.terms) > MAX_VERIFIED_CELLS:
        limit = f"the limit is {MAX_VERIFIED_CELLS:,} numbers in X"
        raise PureregError(f"{size} are too many to verify: {limit}. {advice}")
    minutes = expected_seconds(covariance) / 60
    if minutes > MAX_VERIFYING_MINUTES:
        raise PureregError(
            f"verifying {size} in Fractions would take roughly {minutes:,.0f} minutes, and the "
            f"limit is {MAX_VERIFYING_MINUTES}. {advice}"
        )


def expected_seconds(covariance: Covariance) -> float:
    """Estimate the time from a count of operations on Fractions, as timed on CPython 3.11."""
    solution = covariance.solution
    sums, K = solution.state.sums, len(solution.terms)
    # An entry of A⁻¹ has about as many bits as det A, which is at most the product of A's diagonal.
    bits = sum(sums.value(term, term).numerator.bit_length() for term in solution.terms)
    # Reducing a Fraction takes a greatest common divisor, whose cost is quadratic in the length.
    reduction = 1e-6 * (1 + bits / 300 + (bits / 1000) ** 2)
    sandwich = 1 if covariance.robust is None else 6
    lags = covariance.robust.lags or 0 if covariance.robust else 0

    eliminations = 1 + len(solution.not_kept)
    of_terms = 5 * K**3 * reduction * (eliminations + sandwich)
    of_one_row = 3e-4 + (100 + 4 * K * sandwich) * reduction + (2e-6 * K + 1e-5 * lags) * K
    return of_terms + solution.N * of_one_row
