"""This module detects answers that have lost digits to single precision or to printing.

Each test gives None if the answer is no evidence either way, as when its numbers are small
integers, which have few digits anyway.
"""

from __future__ import annotations

from decimal import Context, Decimal
from fractions import Fraction

from ...cases.precision import FLOAT32, FLOAT64
from ...judging.allowances import Allowances, is_within
from ...judging.judge import Judgement

FEW_DIGITS = "too few digits are printed; a double needs 17, and a float32 needs 9"

_SHORT_ANYWAY = FLOAT32._replace(bits=16)


def is_single_precision(judgement: Judgement) -> bool | None:
    """Whether every coefficient is a float32, and as good as that precision allows."""
    numbers = judgement.given
    is_asked = judgement.allowances.precision == FLOAT32
    if is_asked or all(_SHORT_ANYWAY.round(value) == value for value in numbers):
        return None
    if any(FLOAT32.round(value) != value for value in numbers):
        return False
    truth = judgement.truth
    return is_within(truth.errors_of(numbers), Allowances(truth, FLOAT32).stable)


def is_printed_short(judgement: Judgement) -> bool | None:
    """Whether the coefficients are right, but printed to a fixed count of digits or decimals."""
    # The shortest decimals that read back as the answer, without their trailing zeros.
    printed = [Decimal(repr(float(value))).normalize(Context(prec=17)) for value in judgement.given]
    digits = max(len(number.as_tuple().digits) for number in printed)
    if digits > (15 if judgement.allowances.precision == FLOAT64 else 6):
        return False
    if digits <= 2 or judgement.verdict in ("exact", "stable"):
        return None
    last_decimal = min(int(number.as_tuple().exponent) for number in printed)
    for number, true, slack in zip(
        printed, judgement.truth.w, judgement.allowances.stable.coefficients
    ):
        last_place = Fraction(10) ** max(last_decimal, number.adjusted() + 1 - digits)
        if abs(Fraction(number) - true) > last_place / 2 + slack:
            return False
    return True
