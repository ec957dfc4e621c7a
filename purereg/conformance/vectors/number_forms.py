"""This module writes the exact results in the test vectors, which `purereg vectors` exports.

Each has three forms: rounded, in hexadecimal and as an exact fraction.
"""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction

from ..cases.precision import Precision


class Notation:
    """Writes numbers for one precision."""

    def __init__(self, precision: Precision) -> None:
        self._precision = precision

    def number(self, exact: Fraction) -> dict[str, object]:
        """The number in its three forms."""
        value = self._precision.round(exact)
        return {"value": value, "hex": value.hex(), "exact": str(exact)}

    def vector(self, values: Iterable[Fraction]) -> list[object]:
        """A list of numbers."""
        return list(map(self.number, values))

    def matrix(self, rows: Iterable[Iterable[Fraction]]) -> list[object]:
        """A list of rows."""
        return list(map(self.vector, rows))
