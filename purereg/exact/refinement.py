"""This module bounds the solution of Aw = B ever more tightly, until it is known exactly.

The work is on the scaled system rows·z = right_side, with the rows of `Scaled`. A guess with the
residual ρ errs by rows⁻¹ρ. With P, the inverse factor of cholesky.py, that is
PᵀPρ / 2^scaled.point, to within a proven bound.
"""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt
from typing import NamedTuple

from ..support.progress import report
from .cholesky import InverseFactor, length_of
from .integers import dot
from .interval import Enclosure


class _Guess(NamedTuple):
    """A guess is z = digits / 2^point. The true solution lies within radii / 2^point of it.

    Its residual is exact: rows·digits + residual = right_side·2^point.
    """

    digits: Sequence[int]
    radii: Sequence[int]
    residual: Sequence[int]
    point: int
    steps: int


class Refinement:
    """This is iterative refinement in integers.

    A guess is replaced and never mutated, so that Ctrl-C and threads cannot corrupt it.
    """

    def __init__(self, factor: InverseFactor, b: Sequence[int]) -> None:
        self._factor = factor
        self._right_side = [value << shift for value, shift in zip(b, factor.scaled.shifts)]
        self._guess = self._start()
        self._exact: Enclosure | None = None

    def at(self, stage: int) -> Enclosure:
        """Return bounds on w after 2^stage steps or more, or else w itself."""
        if stage and self._exact:
            return self._exact
        guess = self._guess
        while guess.steps < 1 << stage:
            guess = self._guess = self._refined(guess)
            if stage:
                report(f"refining the solution: {guess.point:,} bits")
        # Stage 0 decides nearly every rounding, so it skips the search for exact fractions.
        if stage and (exact := self._recognised(guess)):
            self._exact = exact
            return exact
        return self._unscaled(guess.digits, guess.radii, 1 << guess.point)

    def _unscaled(self, z: Sequence[int], radii: Sequence[int], scale: int) -> Enclosure:
        """Return bounds on w from those on z."""
        shifts = self._factor.scaled.shifts
        return Enclosure(
            [value << shift for value, shift in zip(z, shifts)],
            [radius << shift for radius, shift in zip(radii, shifts)],
            scale,
        )

    def _start(self) -> _Guess:
        """Return the guess z = 0, in a unit so fine that the solution is about one unit or more.

        Every step then adds significant bits.
        """
        largest = max(map(abs, self._right_side), default=0)
        point = max(0, self._factor.scaled.point - largest.bit_length())
        zeros = [0] * len(self._right_side)
        return _Guess(zeros, zeros, [value << point for value in self._right_side], point, steps=0)

    def _refined(self, guess: _Guess) -> _Guess:
        """Do one step, which shrinks the error by about the factor θ ≤ 2^−gain.

        It appends only gain − 1 bits to z, so the radii, in units of z's last bit, do not grow.
        """
        factor = self._factor
        bits = factor.gain - 1
        residual = [value << bits for value in guess.residual]
        image = factor.times(residual)
        surplus = 2 * factor.precision + factor.scaled.point
        correction = [value >> surplus for value in factor.transposed_times(image)]

        digits = [(value << bits) + change for value, change in zip(guess.digits, correction)]
        residual = [
            value - dot(row, correction) for value, row in zip(residual, factor.scaled.rows)
        ]
        radii = [0] * len(digits)
        if any(residual):
            # Entry j is off by θ·|column j of P|·|Pρ| at most.
            # Add 2, as that and the correction round down.
            image_length = length_of(image)
            radii = [
                (length * image_length >> surplus + factor.gain) + 2 for length in factor.lengths
            ]
        return _Guess(digits, radii, residual, guess.point + bits, guess.steps + 1)

    def _recognised(self, guess: _Guess) -> Enclosure | None:
        """Return the simplest fractions near z if they solve the system exactly, or else None.

        At most one fraction with a denominator up to `limit` fits within an entry's bounds. So the
        solution is found once `limit` exceeds its denominator.
        """
        scale, radius = 1 << guess.point, max(guess.radii, default=0)
        if not radius:
            return self._unscaled(guess.digits, guess.radii, scale)
        limit = isqrt(scale // (4 * radius))
        common = 1
        for value in guess.digits:
            # Multiply by the common denominator so far, and look only for its missing factor.
            most = max(1, limit // common)
            simplest = Fraction(value * common, scale).limit_denominator(most)
            common *= simplest.denominator
            if abs(simplest.numerator * scale - value * common) > radius * common:
                return None
        # Round each of digits·common / scale to the nearest integer.
        z = [(2 * value * common + scale) // (2 * scale) for value in guess.digits]
        rows = self._factor.scaled.rows
        solves = all(dot(row, z) == value * common for row, value in zip(rows, self._right_side))
        return self._unscaled(z, [0] * len(z), common) if solves else None
