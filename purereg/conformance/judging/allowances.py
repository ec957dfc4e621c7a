"""This module computes the error bounds of docs/judging.md, by which an answer is judged.

`stable` holds the allowances, which are the errors that rounding can explain. `useful` holds the
largest errors that a user could accept.
`check`, `purereg.testing` and the vectors' tolerances all take their numbers from here.
The notation is that of truth.py, and u is the unit roundoff:

    ε  = (10·√N + N/4)·u                the relative change in a column that a stable method makes
    Sⱼ = T·√Cⱼⱼ + ‖r‖·Σₖ |Cⱼₖ|·‖xₖ‖     such a change moves wⱼ by at most ε·Sⱼ
"""

from __future__ import annotations

from fractions import Fraction
from math import inf, isfinite, log10

from ..cases.precision import Precision
from .rational import ratio, square_root
from .truth import AbsoluteErrors, Coefficients, Truth

ONE_DIGIT = Fraction(1, 10)
TWO_DIGITS = Fraction(1, 100)
THREE_DIGITS = Fraction(1, 1000)
_CLEAR_T = 10
"""A coefficient of more than this many standard errors is clearly not 0."""


class Allowances:
    """The error bounds for one case in one precision."""

    def __init__(self, truth: Truth, precision: Precision) -> None:
        self.truth, self.precision = truth, precision
        # Rounding errors usually cancel, and grow as √N. But sorted or repeated rows give sums of
        # nearly equal terms. Those round the same way at each step, so their error grows as N.
        N = Fraction(truth.fit.observations)
        self.epsilon = (10 * square_root(N) + N / 4) * precision.roundoff
        self.usual_error = min(self.epsilon, 100 * precision.roundoff)
        """ε₀: the backward error of a stable method when its rounding errors mostly cancel."""
        # The bounds are of the first order, and mean nothing once rounding can change the rank.
        may_lose_rank = self.epsilon * truth.condition >= ONE_DIGIT
        self.overflows = not all(map(isfinite, truth.rounded(precision)))
        self.is_beyond_precision = may_lose_rank or self.overflows
        self.term_size = truth.term_size(truth.w)
        # A constant y has no spread, so its length stands in.
        self.spread = truth.target_spread or truth.target_length

        sensitivities = [
            self.term_size * root + truth.residual_length * reach
            for root, reach in zip(truth.root_C, truth.reaches)
        ]
        fitted = self.epsilon * (self.term_size + truth.condition * truth.residual_length)
        if truth.is_dependent:
            # Only the fitted values are determined, so allow whatever they imply.
            allowed = [fitted * root for root in truth.root_C]
        else:
            allowed = [self.epsilon * S for S in sensitivities]
        self.stable = AbsoluteErrors(allowed, fitted)
        """The largest errors that rounding the data explains."""

        self.sizes: list[Fraction] = []
        """The divisor of each coefficient's relative error: |wⱼ|, or a scale if wⱼ counts as 0."""
        useful = []
        for j, (value, S) in enumerate(zip(truth.w, sensitivities)):
            scale = self._natural_scale(j)
            # A coefficient counts as 0 if one rounding of the data could make it 0, provided that
            # so large a change in it would have a negligible effect on the fit.
            is_as_good_as_zero = abs(value) <= precision.roundoff * S <= THREE_DIGITS * scale
            self.sizes.append(scale if is_as_good_as_zero else abs(value))
            negligible = THREE_DIGITS * scale
            if self._is_clearly_not_zero(j) and not is_as_good_as_zero:
                # A term can be small beside the others, and yet be what the user is after.
                negligible = min(negligible, max(TWO_DIGITS * abs(value), self.usual_error * S))
            useful.append(max(THREE_DIGITS * abs(value), negligible))
        self.useful = AbsoluteErrors(useful, TWO_DIGITS * self.spread)
        """The largest errors that leave each coefficient three digits, or are negligible."""

    def _is_clearly_not_zero(self, j: int) -> bool:
        """Whether coefficient j is many times its standard error, ‖r‖·√Cⱼⱼ/√(N − K)."""
        truth = self.truth
        root_df = square_root(Fraction(truth.fit.residual_df))
        return abs(truth.w[j]) * root_df > _CLEAR_T * truth.residual_length * truth.root_C[j]

    def _natural_scale(self, j: int) -> Fraction:
        """The wⱼ at which column j alone has y's spread. For a constant column it is T/‖xⱼ‖."""
        if self.truth.spreads[j]:
            return self.spread / self.truth.spreads[j]
        if self.truth.lengths[j]:
            return self.term_size / self.truth.lengths[j]
        return Fraction(0)

    def relative_bounds(self, share: Fraction) -> AbsoluteErrors:
        """Bound each coefficient's error by `share` times its entry of `sizes`.

        The bound for the fitted values is always 10⁻³ of y's spread.
        """
        return AbsoluteErrors([share * size for size in self.sizes], THREE_DIGITS * self.spread)

    @property
    def is_decidable(self) -> bool:
        """Whether every answer within the allowances is useful, so that none is unjudged."""
        return not self.is_beyond_precision and is_within(self.stable, self.useful)

    @property
    def guarantees_three_digits(self) -> bool:
        """Whether the case is within the precision, and the allowances ensure three digits.

        They must do so in each coefficient and in the fitted values.
        """
        sure = self.relative_bounds(THREE_DIGITS)
        return not self.is_beyond_precision and is_within(self.stable, sure)

    @property
    def must_solve(self) -> bool:
        """Whether a refusal is wrong."""
        return not self.truth.is_dependent and self.guarantees_three_digits

    def digits(self, errors: AbsoluteErrors) -> float:
        """The correct digits of the worst coefficient, from 0 to those of the precision."""
        relative = [ratio(errors.coefficients[j], self.sizes[j]) for j in self.truth.kept]
        return digits_of(max([float(self.precision.roundoff), *relative]))

    def digits_met(self, errors: AbsoluteErrors) -> float:
        """The greatest `min_digits` that would accept an answer with these errors.

        An error that is within both `stable` and `useful` is ignored, since even QR guarantees no
        better. So is the error of fitted values that have three correct digits.
        """
        stable, useful = self.stable, self.useful
        parts = zip(errors.coefficients, self.sizes, stable.coefficients, useful.coefficients)
        relative = [ratio(error, size) for error, size, *bounds in parts if error > min(bounds)]
        if errors.fitted > max(THREE_DIGITS * self.spread, min(stable.fitted, useful.fitted)):
            relative.append(ratio(errors.fitted, self.spread))
        return digits_of(max(relative, default=0.0))

    def fits_normal_equations(self, errors: AbsoluteErrors) -> bool:
        """Whether the error is one that the normal equations make, solved or with an inverse.

        Forming XᵀX in floats moves wⱼ by about ε·T·Σₖ |Cⱼₖ|·‖xₖ‖. A computed inverse is not the
        exact inverse of any one nearby matrix, and multiplying by it can cost a further factor κ.
        """
        factor = self.epsilon * self.term_size * self.truth.condition
        allowed = [factor * reach for reach in self.truth.reaches]
        return all(error <= most for error, most in zip(errors.coefficients, allowed))

    def fits_known_method(self, answer: Coefficients, errors: AbsoluteErrors) -> bool:
        """Whether the normal equations explain the errors, or an SVD of unscaled columns does."""
        if self.fits_normal_equations(errors):
            return True
        return self.truth.backward_error(answer) <= self.epsilon


def is_within(errors: AbsoluteErrors, bounds: AbsoluteErrors) -> bool:
    """Whether the fitted values and every coefficient keep to their bounds."""
    pairs = zip(errors.coefficients, bounds.coefficients)
    return errors.fitted <= bounds.fitted and all(error <= most for error, most in pairs)


def digits_of(error: float) -> float:
    """The correct digits that a relative error leaves.

    >>> digits_of(0.001), digits_of(7.0)
    (3.0, 0.0)
    """
    if not error:
        return inf
    return -log10(error) if error < 1 else 0.0
