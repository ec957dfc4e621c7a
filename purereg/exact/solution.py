"""The solution of Aw = b, enclosed as tightly as asked, and in the end exactly."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from math import isqrt
from operator import mul
from typing import NamedTuple

from .interval import Interval
from .inverse import Inverse
from .packed import dot

_FIRST_LEVEL_BITS = 96


class Enclosure(NamedTuple):
    """Entry j lies within radii[j] / scale of centres[j] / scale."""

    centres: Sequence[int]
    radii: Sequence[int]
    scale: int

    def entry(self, j: int) -> Interval:
        return Interval.around(self.centres[j], self.radii[j], self.scale)

    def dot(self, x: Sequence[int], denominator: int = 1) -> Interval:
        radius = sum(map(mul, self.radii, map(abs, x)))
        return Interval.around(dot(self.centres, x), radius, self.scale * denominator)


class Solution:
    """Iterative refinement in integers, on the scaled system B·z = c with B = inverse.matrix.

    Throughout, B·digits + residual = c·2^point exactly. Each step appends `gain` bits to z.
    """

    def __init__(self, inverse: Inverse, b: Sequence[int]) -> None:
        self._inverse = inverse
        self._c = [value << shift for value, shift in zip(b, inverse.shifts)]
        # Start where z is about 1 or more, so that every step adds significant bits.
        self._point = max(0, inverse.point - max(map(abs, self._c), default=0).bit_length())
        self._digits = [0] * len(b)
        self._residual = [value << self._point for value in self._c]
        self._bits = 0
        self._levels: list[Enclosure] = []

    def at(self, level: int) -> Enclosure:
        """An enclosure with twice the bits of the level before, or the exact solution."""
        levels = self._levels
        while len(levels) <= level and not (levels and not any(levels[-1].radii)):
            while self._bits < _FIRST_LEVEL_BITS << len(levels):
                radius = self._refine()
            found = self._recognise(radius) if levels and radius else None
            z, radius, scale = found or (self._digits, radius, 1 << self._point)
            shifts = self._inverse.shifts
            centres = [value << shift for value, shift in zip(z, shifts)]
            levels.append(Enclosure(centres, [radius << shift for shift in shifts], scale))
        return levels[min(level, len(levels) - 1)]

    def _refine(self) -> int:
        """Take a step, and return a bound on every entry of B⁻¹·residual, the error of `digits`.

        With e the error before the step and δ = ⌊R·residual⌋ its estimate, the error after it is
        at most ‖E‖·‖e‖ + 1, and ‖e‖ ≤ (‖δ‖ + 1) / (1 − ‖E‖).
        """
        inverse = self._inverse
        gain = min(inverse.gain, _FIRST_LEVEL_BITS)
        residual = [value << gain for value in self._residual]
        delta = [dot(row, residual) >> (inverse.point + inverse.precision) for row in inverse.rows]
        self._digits = [(value << gain) + d for value, d in zip(self._digits, delta)]
        self._residual = [value - dot(row, delta) for value, row in zip(residual, inverse.matrix)]
        self._point += gain
        self._bits += gain
        return ((max(map(abs, delta)) + 1) >> inverse.gain) + 2 if any(self._residual) else 0

    def _recognise(self, radius: int) -> tuple[list[int], int, int] | None:
        """Guess z as the simplest fractions nearby, and keep the guess only if B·z = c exactly.

        Fractions with denominators up to `limit` lie too far apart for two to be that near, so
        the guess is right once `limit` has grown past the true denominator.
        """
        scale = 1 << self._point
        limit, common = isqrt(scale // (4 * radius)), 1
        for value in self._digits:
            guess = Fraction(value * common, scale).limit_denominator(max(1, limit // common))
            common *= guess.denominator
            if abs(guess.numerator * scale - value * common) > radius * common:
                return None
        z = [(2 * value * common + scale) // (2 * scale) for value in self._digits]
        solves = all(dot(row, z) == c * common for row, c in zip(self._inverse.matrix, self._c))
        return (z, 0, common) if solves else None
