"""The solution of Aw = b, enclosed as tightly as asked, and in the end exactly.

The work is on the scaled system B·z = c, where B is Â·2^point. For a guess with the residual ρ,
the error of z is B⁻¹ρ. The factor M of cholesky.py gives that as MᵀMρ, with a proven bound.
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
    """z lies within radii / 2^point of digits / 2^point, and B·digits + residual = c·2^point."""

    digits: Sequence[int]
    radii: Sequence[int]
    residual: Sequence[int]
    point: int
    steps: int


class Refinement:
    """Iterative refinement in integers. Nothing is changed in place, for Ctrl-C and threads."""

    def __init__(self, factor: InverseFactor, b: Sequence[int]) -> None:
        self._factor = factor
        self._c = [value << shift for value, shift in zip(b, factor.scaled.shifts)]
        self._guess = self._start()
        self._exact: Enclosure | None = None

    def at(self, stage: int) -> Enclosure:
        """Bounds on w after 2^stage steps or more, or else w itself."""
        if stage and self._exact:
            return self._exact
        guess = self._guess
        while guess.steps < 1 << stage:
            guess = self._guess = self._refined(guess)
            if stage:
                report(f"refining the solution: {guess.point:,} bits")
        # The first stage settles nearly every rounding, so it is spared the search.
        if stage and (exact := self._recognised(guess)):
            self._exact = exact
            return exact
        return self._unscaled(guess.digits, guess.radii, 1 << guess.point)

    def _unscaled(self, z: Sequence[int], radii: Sequence[int], scale: int) -> Enclosure:
        """Bounds on w from those on z."""
        shifts = self._factor.scaled.shifts
        return Enclosure(
            [value << shift for value, shift in zip(z, shifts)],
            [radius << shift for radius, shift in zip(radii, shifts)],
            scale,
        )

    def _start(self) -> _Guess:
        """z = 0, in units that make the solution about 1 or more, so that every step adds bits."""
        largest = max(map(abs, self._c), default=0)
        point = max(0, self._factor.scaled.point - largest.bit_length())
        zeros = [0] * len(self._c)
        return _Guess(zeros, zeros, [value << point for value in self._c], point, steps=0)

    def _refined(self, guess: _Guess) -> _Guess:
        """One step. It appends a bit fewer than ε gains, so that the radii do not grow."""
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
            # Entry j is off by ε·|Meⱼ|·|Mρ| at most. Add 1 for rounding that, and 1 for the digit.
            reach = length_of(image)
            radii = [(length * reach >> surplus + factor.gain) + 2 for length in factor.lengths]
        return _Guess(digits, radii, residual, guess.point + bits, guess.steps + 1)

    def _recognised(self, guess: _Guess) -> Enclosure | None:
        """The solution from the simplest fractions near z, if B·z = c holds exactly.

        Fractions with denominators up to `limit` lie too far apart for two to be that near, so
        they are the solution once `limit` has grown past its denominator.
        """
        scale, radius = 1 << guess.point, max(guess.radii, default=0)
        if not radius:
            return self._unscaled(guess.digits, guess.radii, scale)
        limit = isqrt(scale // (4 * radius))
        common = 1
        for value in guess.digits:
            # What the denominator so far does not explain is all that is left to find.
            most = max(1, limit // common)
            simplest = Fraction(value * common, scale).limit_denominator(most)
            common *= simplest.denominator
            if abs(simplest.numerator * scale - value * common) > radius * common:
                return None
        # The integers nearest to the digits times `common`.
        z = [(2 * value * common + scale) // (2 * scale) for value in guess.digits]
        rows = self._factor.scaled.rows
        solves = all(dot(row, z) == c * common for row, c in zip(rows, self._c))
        return self._unscaled(z, [0] * len(z), common) if solves else None
