"""An approximate inverse from the core's Gauss-Jordan, with a proof of how good it is.

A is a symmetric integer matrix. Powers of two scale it to Â = SAS, with a diagonal just under 1.
R is the approximate inverse of Â and E = I − RÂ its defect, which is bounded in integers.
If ‖E‖ < 1 then Â is invertible, and Â⁻¹ = R + ER + E²Â⁻¹. Norms are largest absolute row sums.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal
from itertools import count
from typing import NamedTuple

from ..errors import SingularMatrixError
from ..linalg import Scalar, eliminate
from ..support.caching import cached
from ..support.decimal_context import in_decimals
from ..support.progress import report
from .defect import Defect
from .fast.packed import IntegerMatrix, Sparse, dot, multiply
from .interval import Interval, divide_up

FLOAT_BITS = 53
# Polish until ‖E‖²‖R‖ < 2⁻⁷²: R + ER then settles the rounding of nearly every entry.
_ENTRY_BITS = 72
# Fewer columns are inverted in no time.
_FEWEST_REPORTED = 10


def precisions() -> Iterator[int]:
    """The working precisions to try in turn, in bits."""
    yield FLOAT_BITS
    for doublings in count():
        yield 160 << doublings


class TooCoarseError(ArithmeticError):
    """The precision is too low for this matrix, or the matrix is singular."""

    def __init__(self, suspect: int | None = None) -> None:
        self.suspect = suspect
        """The first column that seemed to depend on earlier ones, if any did."""


class Inverse:
    """Â = matrix / 2^point and R = rows / 2^precision, with ‖E‖ ≤ 2^−(gain + 1) proven.

    Raises TooCoarseError if `precision` is too low for that, or A is singular.
    """

    def __init__(self, a: IntegerMatrix, precision: int) -> None:
        self.matrix, self.point, self.shifts = equilibrated(a)
        self.precision = precision
        self.rows = _approximate(self.matrix, self.point, precision) if a else []
        self._measure()
        if self.gain < 4:
            raise TooCoarseError
        while 2 * self.gain < _ENTRY_BITS + self._defect.magnification:
            self._polish()

    @classmethod
    def of_regular(cls, a: IntegerMatrix) -> Inverse:
        """For a matrix known to be positive definite, so that some precision is enough."""
        tries = precisions()
        while True:
            with suppress(TooCoarseError):
                return cls(a, next(tries))

    def _measure(self) -> None:
        self._defect = Defect(self.rows, self.precision, self.matrix, self.point)
        proven = self._defect.point - self._defect.bound.bit_length() - 1
        self.gain = min(proven, self.precision)

    def _corrected(self, surplus: int) -> list[list[int]]:
        """R + ER with E as it was measured, over 2^(defect.point + precision − surplus)."""
        point = self._defect.point
        changes = multiply(self._defect.rows, self.rows)
        return [
            [((entry << point) + change) >> surplus for entry, change in zip(row, row_changes)]
            for row, row_changes in zip(self.rows, changes)
        ]

    def _polish(self) -> None:
        """One Newton step, which squares the defect."""
        available = self._defect.point + self.precision
        precision = min(2 * self.gain + 24, available)
        self.rows = self._corrected(surplus=available - precision)
        self.precision = precision
        self._measure()

    @cached
    def _entries(self) -> _Entries:
        defect = self._defect
        # ‖E²Â⁻¹‖ ≤ ‖E‖²·2‖R‖, because ‖Â⁻¹‖ ≤ ‖R‖ / (1 − ‖E‖).
        second_order = divide_up(2 * defect.bound**2 * defect.inverse_norm, 1 << defect.point)
        radius = second_order + defect.doubt * defect.inverse_norm
        # Bits far below the radius would only slow the products down.
        surplus = max(0, radius.bit_length() - 8)
        if surplus:
            # The shift cuts under 1 off the radius, and moves each centre by under 1.
            radius = (radius >> surplus) + 2
        scale = 1 << (self.point + defect.point + self.precision - surplus)
        return _Entries(self._corrected(surplus), radius, scale)

    @property
    def scale(self) -> int:
        """That of every interval which this inverse gives."""
        return self._entries.scale

    def inflation(self, j: int) -> int:
        """Roughly Aⱼⱼ·(A⁻¹)ⱼⱼ, rounded down. It costs far less than bounds do."""
        return (self.rows[j][j] * self.matrix[j][j]) >> (self.point + self.precision)

    def entry(self, i: int, j: int) -> Interval:
        """Bounds on (A⁻¹)ᵢⱼ."""
        centres, radius, scale = self._entries
        shift = self.shifts[i] + self.shifts[j]
        return Interval.around(centres[i][j] << shift, radius << shift, scale)

    def quadratic(self, x: Sparse) -> Interval:
        """Bounds on xᵀA⁻¹x."""
        return self.bilinear(x, x)

    def bilinear(self, x: Sparse, y: Sparse) -> Interval:
        """Bounds on xᵀA⁻¹y."""
        centres, radius, scale = self._entries
        left = [value << self.shifts[i] for i, value in x.items()]
        right = [value << self.shifts[j] for j, value in y.items()]
        products = [dot(map(centres[i].__getitem__, y), right) for i in x]
        reach = sum(map(abs, left)) * sum(map(abs, right))
        return Interval.around(dot(left, products), radius * reach, scale)


class _Entries(NamedTuple):
    """The entries of A⁻¹, short of their shifts, lie within radius / scale of centres / scale."""

    centres: IntegerMatrix
    radius: int
    scale: int


def equilibrated(a: IntegerMatrix) -> tuple[list[list[int]], int, list[int]]:
    """The matrix, point and shifts of Â: entry i, j is Aᵢⱼ·2^(shifts[i] + shifts[j] − point).

    >>> equilibrated([[3, 5], [5, 60]])
    ([[48, 20], [20, 60]], 6, [2, 0])
    """
    root_bits = [(row[j].bit_length() + 1) // 2 for j, row in enumerate(a)]
    longest = max(root_bits, default=0)
    shifts = [longest - bits for bits in root_bits]
    matrix = [
        [entry << (row_shift + shift) for entry, shift in zip(row, shifts)]
        for row, row_shift in zip(a, shifts)
    ]
    return matrix, 2 * longest, shifts


def _approximate(matrix: IntegerMatrix, point: int, precision: int) -> list[list[int]]:
    """R·2^precision, from Gauss-Jordan in floats or in Decimals of that many bits."""
    unit = 1 << precision
    fixed = [[(entry << precision) >> point for entry in row] for row in matrix]
    # A pivot of 0 comes out as rounding error. This grows with the precision, and so catches it.
    noise = 1 << (precision // 4)
    if precision == FLOAT_BITS:
        floats = [[entry / unit for entry in row] for row in fixed]
        return _gauss_jordan(floats, float(unit), noise)
    digits = precision * 3 // 10

    def invert() -> list[list[int]]:
        one = Decimal(unit)
        decimals = [[Decimal(entry) / one for entry in row] for row in fixed]
        return _gauss_jordan(decimals, one, noise)

    return in_decimals(Context(digits, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, traps=[]), invert)


def _gauss_jordan(a: Sequence[Sequence[Scalar]], unit: Scalar, noise: int) -> list[list[int]]:
    """The inverse times `unit`, in integers. A pivot below noise / unit counts as 0."""
    n = len(a)
    try:
        for step in eliminate(a):
            if n >= _FEWEST_REPORTED:
                report(f"solving: column {step.column + 1} of {n}")
            if abs(step.value) * unit < noise:
                raise TooCoarseError(step.column)
        return [[int(entry * unit) for entry in row[n:]] for row in step.rows]
    except SingularMatrixError as error:
        raise TooCoarseError(error.column) from None
    except (OverflowError, ValueError):  # An entry is infinite or NaN.
        raise TooCoarseError from None
