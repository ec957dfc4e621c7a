"""This module holds the options, such as --full-rank, that say what a solver is meant for.

A case outside those limits is not sent to the solver, and does not count as a failure.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ...errors import PureregError
from ...support.formatting import significant
from ..cases.precision import Precision
from .rational import inner, ratio, shortened, square_root
from .truth import Truth

_EVERYDAY_LEAST, _EVERYDAY_MOST = 1e-6, 1e9


@dataclass(frozen=True)
class Scope:
    """The problems that a solver sets out to solve. By default that is all of them."""

    everyday: bool = False
    full_rank: bool = False
    rank_tolerance: float | None = None
    rcond: float | None = None

    def __post_init__(self) -> None:
        for name, value in (("the rank tolerance", self.rank_tolerance), ("rcond", self.rcond)):
            if value is not None and not 0 < value < 1:
                raise PureregError(f"{name} must lie between 0 and 1, not {value:g}")

    def excludes(self, truth: Truth, precision: Precision) -> str | None:
        """Why the case lies outside the declared limits, or None if it lies within them."""
        if self.full_rank and truth.is_dependent:
            return "the columns are dependent"
        if self.everyday and (extreme := next(extremes(truth, precision), None)):
            return extreme
        if self.rank_tolerance and (share := independence(truth)) < self.rank_tolerance:
            return f"a column's distance from the earlier ones is {share:.2g} of its length"
        if self.rcond and (share := singular_ratio(truth)) < self.rcond:
            return f"the least singular value is about {share:.2g} of the greatest"
        return None


def extremes(truth: Truth, precision: Precision) -> Iterator[str]:
    """Each way in which a case is too extreme for --everyday: in κ, in y's offset or in scale."""
    # If κ or y's length over its spread exceeds this, sums of squares lose over half their digits.
    most = square_root(square_root(1 / precision.roundoff))
    if truth.condition > most:
        yield f"κ is {significant(truth.condition, 2)}"
    if 0 < most * truth.target_spread < truth.target_length:
        yield f"y varies by only {ratio(truth.target_spread, truth.target_length):.0e} of its size"
    for size in truth.largest_numbers:
        if size and not _EVERYDAY_LEAST <= size <= _EVERYDAY_MOST:
            yield f"the data have numbers near {size:.0e}"


def independence(truth: Truth) -> float:
    """The least fraction of its norm that a column keeps when made orthogonal to earlier ones.

    The square of the norm that is left is the pivot that elimination finds in XᵀX.
    Exactly dependent columns do not count. The R function `lm` compares the fraction with `tol`.
    """
    rows = [[truth.gram[i, j] for j in truth.kept] for i in truth.kept]
    least = 1.0
    for j in truth.kept:
        (pivot, *top), *below = rows
        least = min(least, ratio(square_root(pivot), truth.lengths[j]))
        if not least:
            break
        rows = [
            [shortened(value - first * above / pivot) for value, above in zip(rest, top)]
            for first, *rest in below
        ]
    return least


def singular_ratio(truth: Truth) -> float:
    """A low estimate of the unscaled columns' least nonzero singular value over the greatest."""
    return _reciprocal_condition(truth.lengths, truth.root_C)


def centred_singular_ratio(truth: Truth) -> float:
    """The estimate of `singular_ratio`, on centred columns if the case has an intercept."""
    if not truth.case.intercept:
        return singular_ratio(truth)
    return _reciprocal_condition(truth.spreads[1:], truth.root_C[1:])


def _reciprocal_condition(lengths: Sequence[Fraction], root_C: Sequence[Fraction]) -> float:
    """1/(‖X‖·‖X⁺‖) in Frobenius norms, as an estimate of the ratio of singular values.

    For independent columns it is too small by a factor of at most their number. With dependent
    columns it can be far smaller.
    """
    product = square_root(inner(lengths, lengths) * inner(root_C, root_C))
    return min(1.0, ratio(Fraction(1), product))
