"""This module converts Python's numbers to a column. Each is taken at its exact value."""

from __future__ import annotations

from collections.abc import Sequence
from decimal import Context, Decimal, DecimalException, Rounded, localcontext
from math import floor, frexp, inf, lcm, ldexp
from numbers import Rational
from typing import SupportsInt, cast

from ..errors import CellError
from ..support.formatting import quoted
from ..support.limits import MAX_DIGITS, MAX_EXPONENT, NUMBER_LIMITS
from .column import Numbers, bound_on_length
from .input_rounding import (
    FLOAT_TYPES,
    INTEGERS_BELOW,
    Rounding,
    rounding_of,
    roundings_of_decimals,
)

FOR_A_FILE = "If the rows come from a file, fit_file reads its numbers"

_LARGEST: int = 10**MAX_EXPONENT
_LONGEST: int = 10 ** (MAX_DIGITS + MAX_EXPONENT)
# These tables for `bytes.translate` map a flag "is an integer" to a `Rounding`: an integer counts
# as exact, and any other value as rounded to its float type.
_UNLESS_INTEGER = {held_in: bytes([held_in]).ljust(256, b"\0") for held_in in Rounding}
_SHORT_DECIMALS = Context(prec=100, traps=[Rounded])
"""In this context, arithmetic raises if it needs over 100 digits, so it never rounds."""


def to_numbers(values: Sequence[object], floats_from: Rounding = Rounding.DOUBLE) -> Numbers:
    """Return the exact values of ints, floats, Fractions and Decimals.

    `floats_from` is the precision that the floats had at their source, such as a float32 array.

    >>> column = to_numbers([1, 0.5, Decimal("0.2")])
    >>> column.numerators, column.denominator
    ([10, 5, 2], 10)
    """
    column = None
    if values and isinstance(values[0], float):
        column = _from_floats(cast("Sequence[float]", values), floats_from)
    if column is None:
        column = _from_builtin_types(values, floats_from)
    if column is not None and column.bits < _LARGEST.bit_length():
        return column
    return _one_by_one(values, floats_from)


def _from_builtin_types(values: Sequence[object], floats_from: Rounding) -> Numbers | None:
    """Convert the column in one step if the types of its values allow that, or return None."""
    types = set(map(type, values))
    if types <= {int}:
        return Numbers.of(list(cast("Sequence[int]", values)))
    if types <= {int, Decimal}:
        return _from_decimals(cast("Sequence[Decimal]", values))
    if types <= {int, bool, float}:
        numbers = cast("Sequence[float]", values)
        # Below this limit, each int converts to a float exactly. The Euclidean length bounds every
        # value, and is quicker to find than the largest.
        limit = INTEGERS_BELOW[floats_from]
        if bound_on_length(numbers) < limit or max(map(abs, numbers)) < limit:
            return _from_floats(list(map(float, numbers)), floats_from)
    return None


def _from_decimals(values: Sequence[Decimal]) -> Numbers | None:
    """Scale by one power of ten. Return None if some value is very long, large or not finite."""
    try:
        with localcontext(_SHORT_DECIMALS):
            # An exact sum has as many decimal places as the value that has the most.
            exponent = sum(values, Decimal(0)).as_tuple().exponent
            if not isinstance(exponent, int) or -exponent > _SHORT_DECIMALS.prec:
                return None
            denominator = 10**-exponent
            scale = Decimal(denominator)
            numerators = [int(value * scale) for value in values]
    except DecimalException:
        return None
    if max(map(abs, numerators)) >= INTEGERS_BELOW[Rounding.DOUBLE] * denominator:
        return None
    return Numbers.of(numerators, denominator, roundings_of_decimals(numerators, denominator))


def _from_floats(values: Sequence[float], held_in: Rounding) -> Numbers | None:
    """Convert floats to integers by scaling them all by one power of two, which is exact.

    Return None if that might leave the float range, or if some value is not a float.
    """
    try:
        shift, has_integer = _binary_places(values)
    except TypeError:
        return None
    size = bound_on_length(values)
    if shift > 600 or not size < 2.0**400:
        return None
    is_integer = bytes(map(float.is_integer, values)) if has_integer else bytes(len(values))
    if has_integer and size >= INTEGERS_BELOW[held_in]:
        is_short = (abs(value) < INTEGERS_BELOW[held_in] for value in values)
        is_integer = bytes(map(min, is_integer, is_short))
    scale = ldexp(1.0, shift)
    numerators = [floor(value * scale) for value in values]
    bits = max(0, frexp(size)[1] + shift)
    return Numbers(numerators, 1 << shift, bits, is_integer.translate(_UNLESS_INTEGER[held_in]))


def _binary_places(values: Sequence[float]) -> tuple[int, bool]:
    """Return a number of binary places that holds every float, and whether any is an integer.

    A float has 53 significant bits, so the least exponent among those with a fraction decides.

    >>> _binary_places([4.0, 0.75, -0.25]), _binary_places([4.0, 0.0])
    ((54, True), (0, True))
    """
    least_exponent, low, high = 53, -inf, inf
    has_integer = False
    is_integer = float.is_integer  # It raises TypeError for anything but a float.
    for value in values:
        if is_integer(value):
            has_integer = True
        elif low < value < high:  # Only such a value has a lower exponent than those before it.
            _, least_exponent = frexp(value)
            high = ldexp(0.5, least_exponent)
            low = -high
    return 53 - least_exponent, has_integer


def _one_by_one(values: Sequence[object], floats_from: Rounding) -> Numbers:
    ratios = [exact_ratio(value, row) for row, value in enumerate(values)]
    denominator = lcm(*{bottom for _, bottom in ratios})
    numerators = [top * (denominator // bottom) for top, bottom in ratios]
    roundings = bytes(
        rounding_of(*ratio, _held_in(value, floats_from)) for value, ratio in zip(values, ratios)
    )
    return Numbers.of(numerators, denominator, roundings)


def _held_in(value: object, floats_from: Rounding) -> Rounding:
    if isinstance(value, float):
        return floats_from
    if isinstance(value, Decimal):
        is_written_as_integer = value.as_tuple().exponent == 0
        return Rounding.NONE if is_written_as_integer else Rounding.DOUBLE
    if isinstance(value, Rational):
        return Rounding.NONE
    return FLOAT_TYPES.get(type(value).__name__, Rounding.DOUBLE)


def exact_ratio(value: object, row: int) -> tuple[int, int]:
    """Return the numerator and the denominator of one value. An error names the given `row`."""
    if isinstance(value, Decimal) and value.is_finite():
        # Look before converting: the integer of 1e999999999 would fill the memory.
        too_long = len(value.as_tuple().digits) > MAX_DIGITS
        if too_long or (value and abs(value.adjusted()) > MAX_EXPONENT):
            raise CellError(row, f"{quoted(value)} is past the limits: {NUMBER_LIMITS}")
    try:
        if getattr(getattr(value, "dtype", None), "kind", "") in ("i", "u", "b"):
            value = int(cast("SupportsInt", value))  # NumPy's integers and booleans have no ratio.
        top, bottom = cast("float", value).as_integer_ratio()
    except ValueError:
        raise CellError(row, "NaN is not a number") from None
    except OverflowError:
        raise CellError(row, "infinity is not a finite number") from None
    except (AttributeError, TypeError):
        cause = (
            f"is text, not a number. {FOR_A_FILE}" if isinstance(value, str) else "is not a number"
        )
        raise CellError(row, f"{quoted(value)} {cause}") from None
    if not _is_within_limits(abs(top), bottom):
        raise CellError(row, f"the value is past the limits: {NUMBER_LIMITS}")
    return top, bottom


def _is_within_limits(top: int, bottom: int) -> bool:
    if top < _LARGEST and bottom < _LARGEST:
        return True
    return top < 10 * _LARGEST * bottom and bottom <= min(_LARGEST * top, _LONGEST)
