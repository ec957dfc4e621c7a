"""The defect E = I − RÂ of an approximate inverse R, from only the bits of Â that matter.

High powers, or one tiny cell, give Â thousands of bits, of which the proof needs few. Cut Â to
Ã = Â − Δ, with every entry of Δ below 2^−kept. Then I − RÃ, which is cheap to compute exactly,
differs from E by ‖RΔ‖ ≤ ‖R‖·n·2^−kept. Norms are largest absolute row sums.
"""

from __future__ import annotations

from .fast.packed import IntegerMatrix, multiply

# The cut moves R + ER by at most ‖R‖²·n·2^−kept. This many bits keep that well out of the way.
_SPARE_BITS = 80


class Defect:
    """For R = inverse / 2^precision and Â = matrix / 2^matrix_point.

    E is within doubt / 2^point of rows / 2^point in norm, and ‖E‖ ≤ bound / 2^point.

    >>> defect = Defect([[5]], 2, [[3]], 2)  # R = 5/4 and Â = 3/4.
    >>> defect.rows, defect.point, defect.doubt
    ([[1]], 4, 0)
    """

    def __init__(
        self, inverse: IntegerMatrix, precision: int, matrix: IntegerMatrix, matrix_point: int
    ) -> None:
        n = len(matrix)
        self.inverse_norm = _norm(inverse)
        """‖R‖·2^precision."""
        self.magnification = max(0, self.inverse_norm.bit_length() - precision)
        """‖R‖ < 2^magnification."""
        kept = min(matrix_point, 2 * self.magnification + n.bit_length() + _SPARE_BITS)
        cut = matrix_point - kept
        negated = [[-(entry >> cut) for entry in row] for row in matrix]
        self.point = precision + kept
        self.rows = multiply(inverse, negated)
        for j, row in enumerate(self.rows):
            row[j] += 1 << self.point
        self.doubt = n * self.inverse_norm if cut else 0
        self.bound = _norm(self.rows) + self.doubt


def _norm(rows: IntegerMatrix) -> int:
    return max([sum(map(abs, row)) for row in rows], default=0)
