"""The solution of Aw = b, enclosed as tightly as asked, and in the end exactly."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from itertools import count
from math import isqrt
from typing import NamedTuple, Protocol

from ..support.progress import report
from .fast.packed import Sparse, dot, sparse_dot
from .interval import Interval
from .inverse import Inverse

_FIRST_STAGE_BITS = 96


class Enclosure(NamedTuple):
    """Entry j lies within radii[j] / scale of centres[j] / scale."""

    centres: Sequence[int]
    radii: Sequence[int]
    scale: int

    @property
    def is_exact(self) -> bool:
        """Whether every entry is a single point."""
        return not any(self.radii)

    def entry(self, j: int) -> Interval:
        """Bounds on one entry."""
        return Interval.around(self.centres[j], self.radii[j], self.scale)

    def dot(self, x: Sequence[int]) -> Interval:
        """Bounds on the product with the vector x."""
        radius = dot(self.radii, map(abs, x))
        return Interval.around(dot(self.centres, x), radius, self.scale)

    def sparse_dot(self, x: Sparse, denominator: int = 1) -> Interval:
        """Bounds on the product with the vector x / denominator."""
        centre = sparse_dot(self.centres, x)
        return Interval.around(centre, self.sparse_radius(x), self.scale * denominator)

    def sparse_radius(self, x: Sparse) -> int:
        """The radius of the product with x, over the same scale."""
        return dot(map(self.radii.__getitem__, x), map(abs, x.values()))


class Enclosed(Protocol):
    """A vector that is known through ever narrower enclosures, and in the end exactly."""

    def at(self, stage: int) -> Enclosure: ...


def exactly(vector: Enclosed) -> Enclosure:
    """The first of its enclosures that is exact."""
    return next(found for found in map(vector.at, count()) if found.is_exact)


class _Guess(NamedTuple):
    """z ≈ digits / 2^point, where B·digits + residual = c·2^point exactly."""

    digits: Sequence[int]
    residual: Sequence[int]
    point: int
    bits: int
    """How many of the `point` bits the refinement has added."""
    radius: int
    """A bound on the error of every digit."""


class _Stage(NamedTuple):
    enclosure: Enclosure
    guess: _Guess


class Solution:
    """Iterative refinement in integers, on the scaled system B·z = c with B = inverse.matrix.

    Nothing is changed in place. A finished stage is published by one assignment, so that Ctrl-C
    or another thread can never meet a half-taken step.
    """

    def __init__(self, inverse: Inverse, b: Sequence[int]) -> None:
        self._inverse = inverse
        self._c = [value << shift for value, shift in zip(b, inverse.shifts)]
        self._stages: tuple[_Stage, ...] = ()

    def at(self, stage: int) -> Enclosure:
        """An enclosure with twice the bits of the stage before, or the exact solution."""
        stages = self._stages
        while len(stages) <= stage:
            if stages and stages[-1].enclosure.is_exact:
                return stages[-1].enclosure
            stages = (*stages, self._next_stage(stages))
            self._stages = stages
        return stages[stage].enclosure

    def _next_stage(self, earlier: Sequence[_Stage]) -> _Stage:
        guess = earlier[-1].guess if earlier else self._start()
        while guess.bits < _FIRST_STAGE_BITS << len(earlier):
            guess = self._refined(guess)
            if earlier:
                report(f"refining the solution: {guess.bits:,} bits")
        # The first stage settles nearly every rounding, so it is spared the search.
        exact = self._recognised(guess) if earlier and guess.radius else None
        return _Stage(exact or self._unscaled(guess.digits, guess.radius, 1 << guess.point), guess)

    def _unscaled(self, z: Sequence[int], radius: int, scale: int) -> Enclosure:
        """Bounds on w from those on z."""
        shifts = self._inverse.shifts
        centres = [value << shift for value, shift in zip(z, shifts)]
        return Enclosure(centres, [radius << shift for shift in shifts], scale)

    def _start(self) -> _Guess:
        """z = 0, in units that make the solution about 1 or more, so that every step adds bits."""
        largest = max(map(abs, self._c), default=0)
        point = max(0, self._inverse.point - largest.bit_length())
        residual = [value << point for value in self._c]
        return _Guess([0] * len(self._c), residual, point, bits=0, radius=0)

    def _refined(self, guess: _Guess) -> _Guess:
        """One step, which appends `gain` bits to the digits.

        With e the error before the step and δ = ⌊R·residual⌋ its estimate, the error after it is
        at most ‖E‖·‖e‖ + 1, and ‖e‖ ≤ (‖δ‖ + 1) / (1 − ‖E‖).
        """
        inverse = self._inverse
        gain = min(inverse.gain, _FIRST_STAGE_BITS)
        residual = [value << gain for value in guess.residual]
        surplus = inverse.point + inverse.precision
        delta = [dot(row, residual) >> surplus for row in inverse.rows]
        digits = [(value << gain) + change for value, change in zip(guess.digits, delta)]
        residual = [value - dot(row, delta) for value, row in zip(residual, inverse.matrix)]
        radius = 0
        if any(residual):
            # ‖E‖·‖e‖ is below 2^−gain·(‖δ‖ + 1). Add 1 for the shift's floor, and 1 for δ's.
            radius = ((max(map(abs, delta)) + 1) >> inverse.gain) + 2
        return _Guess(digits, residual, guess.point + gain, guess.bits + gain, radius)

    def _recognised(self, guess: _Guess) -> Enclosure | None:
        """The solution from the simplest fractions near z, if B·z = c holds exactly.

        Fractions with denominators up to `limit` lie too far apart for two to be that near, so
        they are the solution once `limit` has grown past its denominator.
        """
        scale = 1 << guess.point
        limit = isqrt(scale // (4 * guess.radius))
        common = 1
        for value in guess.digits:
            # What the denominator so far does not explain is all that is left to find.
            most = max(1, limit // common)
            simplest = Fraction(value * common, scale).limit_denominator(most)
            common *= simplest.denominator
            if abs(simplest.numerator * scale - value * common) > guess.radius * common:
                return None
        # The integers nearest to the digits times `common`.
        z = [(2 * value * common + scale) // (2 * scale) for value in guess.digits]
        solves = all(dot(row, z) == c * common for row, c in zip(self._inverse.matrix, self._c))
        return self._unscaled(z, 0, common) if solves else None
