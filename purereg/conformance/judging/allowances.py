"""The rule: how far an answer may miss, and how near it must come to be of use.

`check`, `purereg.testing` and the vectors' tolerances all take their numbers from here.
The notation is that of truth.py, with m rows and the unit roundoff u:

    ε  = 10·√m·u                        what a sound method may change each column by
    Sⱼ = T·√Cⱼⱼ + ‖r‖·Σₖ |Cⱼₖ|·‖aₖ‖     such a change moves wⱼ by at most ε·Sⱼ
    Nⱼ = T·Σₖ |Cⱼₖ|·‖aₖ‖                forming AᵀA in floats moves wⱼ by about ε·Nⱼ
    D  = m·u/4·(|ȳ| + Σₖ |x̄ₖ·wₖ|)       what a long sum may add to every y
"""

from __future__ import annotations

from fractions import Fraction
from math import isfinite, log10

from ..cases.precision import Precision
from .rational import inner, ratio, square_root
from .truth import Coefficients, Miss, Truth

ONE_DIGIT = Fraction(1, 10)
THREE_DIGITS = Fraction(1, 1000)
_MARGIN = 10


class Allowances:
    """The bounds for one case in one precision."""

    def __init__(self, truth: Truth, precision: Precision) -> None:
        self.truth, self.precision = truth, precision
        self.epsilon = _MARGIN * square_root(Fraction(truth.fit.observations)) * precision.roundoff
        # The bounds are of the first order, and mean nothing once rounding can change the rank.
        may_lose_rank = self.epsilon * truth.condition >= ONE_DIGIT
        self.overflows = not all(map(isfinite, truth.rounded(precision)))
        self.is_beyond_precision = may_lose_rank or self.overflows
        self.term_size = truth.term_size(truth.w)
        # A constant y has no spread, so its length stands in.
        self.spread = truth.target_spread or truth.target_length

        shifts = [
            self.term_size * sensitivity + truth.residual_length * reach
            for sensitivity, reach in zip(truth.sensitivities, truth.reaches)
        ]
        fitted = self.epsilon * (self.term_size + truth.condition * truth.residual_length)
        drift = self._drift()
        fitted += drift.fitted
        if truth.is_dependent:
            # Only the fitted values are determined, so allow whatever they imply.
            allowed = [fitted * sensitivity for sensitivity in truth.sensitivities]
        else:
            allowed = [self.epsilon * s + d for s, d in zip(shifts, drift.coefficients)]
        self.stable = Miss(allowed, fitted)
        """The most that rounding the data explains."""

        self.sizes: list[Fraction] = []
        """What the digits of each coefficient are counted against."""
        useful = []
        for j, (value, shift) in enumerate(zip(truth.w, shifts)):
            # A coefficient that one rounding of the data could make 0 has no digits of its own.
            # But if that rounding could also make it matter, the data do not show it to be 0.
            scale = self._natural_scale(j)
            is_as_good_as_zero = abs(value) <= precision.roundoff * shift <= THREE_DIGITS * scale
            if not is_as_good_as_zero:
                scale = Fraction(0)
            self.sizes.append(max(abs(value), scale))
            useful.append(max(ONE_DIGIT * abs(value), THREE_DIGITS * scale))
        self.useful = Miss(useful, ONE_DIGIT * self.spread)
        """The most that leaves a correct digit in each coefficient and in the fitted values."""

    def _drift(self) -> Miss:
        """The effect of adding D to every y. With an intercept, it moves no slope.

        A sum of m nearly equal terms rounds the same way at each step, so its error grows as m
        and not as √m. The terms are nearly equal only in what they share: their mean.
        """
        truth = self.truth
        level = abs(truth.target_mean) + inner(map(abs, truth.means), map(abs, truth.w))
        drift = truth.fit.observations * self.precision.roundoff / 4 * level
        pull = [drift * truth.total_weight * mean for mean in truth.means]
        moves = list(map(abs, truth.times_inverse(pull)))
        return Miss(moves, drift * square_root(truth.total_weight))

    def _natural_scale(self, j: int) -> Fraction:
        """The slope that would account for all of y's spread; for a constant, the terms' size."""
        if self.truth.spreads[j]:
            return self.spread / self.truth.spreads[j]
        if self.truth.lengths[j]:
            return self.term_size / self.truth.lengths[j]
        return Fraction(0)

    @property
    def is_decidable(self) -> bool:
        """Whether every answer within the allowances is of use, so that none is unjudged."""
        return not self.is_beyond_precision and is_within(self.stable, self.useful)

    @property
    def is_clear(self) -> bool:
        """Whether a sound method is sure of three digits on the independent columns."""
        sure = Miss([THREE_DIGITS * size for size in self.sizes], THREE_DIGITS * self.spread)
        return not self.is_beyond_precision and is_within(self.stable, sure)

    @property
    def must_solve(self) -> bool:
        """Whether a refusal is wrong."""
        return not self.truth.is_dependent and self.is_clear

    def digits(self, miss: Miss) -> float:
        """The correct digits of the worst coefficient, from 0 to those of the precision."""
        errors = [ratio(miss.coefficients[j], self.sizes[j]) for j in self.truth.kept]
        error = max([float(self.precision.roundoff), *errors])
        return -log10(error) if error < 1 else 0.0

    def fits_normal_equations(self, miss: Miss) -> bool:
        """Whether forming AᵀA explains the miss, be it then solved or inverted.

        Solving errs by ε·Nⱼ. A computed inverse is not the exact inverse of any one nearby matrix,
        and multiplying by it can cost a further factor of κ.
        """
        factor = self.epsilon * self.term_size * self.truth.condition
        allowed = [factor * reach for reach in self.truth.reaches]
        return all(error <= most for error, most in zip(miss.coefficients, allowed))

    def fits_known_method(self, answer: Coefficients, miss: Miss) -> bool:
        """Whether the normal equations explain the miss, or an SVD of unscaled columns does."""
        return self.fits_normal_equations(miss) or self.truth.backward_error(answer) <= self.epsilon


def is_within(miss: Miss, bounds: Miss) -> bool:
    """Whether the fitted values and every coefficient keep to their bounds."""
    pairs = zip(miss.coefficients, bounds.coefficients)
    return miss.fitted <= bounds.fitted and all(error <= most for error, most in pairs)
