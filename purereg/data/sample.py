"""This module reads one sample's signals (measured values of y), for inverse prediction."""

from __future__ import annotations

from fractions import Fraction

from ..errors import CellError, PureregError
from .numbers import exact_ratio
from .pieces import is_sequence, pieces


def exact_signals(signals: object) -> list[Fraction]:
    """Return the exact values of one signal, or of a sequence of replicates.

    >>> exact_signals(0.5), exact_signals([1, 2])
    ([Fraction(1, 2)], [Fraction(1, 1), Fraction(2, 1)])
    """
    if not is_sequence(signals):
        return [_exact(signals, "a signal")]
    values = [_exact(value, "a signal") for piece in pieces(signals, "signals") for value in piece]
    if not values:
        raise PureregError("there are no signals")
    return values


def exact_weight(weight: object) -> Fraction:
    """Return the exact weight that each of the signals has."""
    return _exact(weight, "the weight")


def _exact(value: object, subject: str) -> Fraction:
    try:
        return Fraction(*exact_ratio(value, 0))
    except CellError as error:
        raise PureregError(f"{subject}: {error.cause}") from None
