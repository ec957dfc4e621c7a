"""This module generates hard cases with one predictor, for solvers that fit only a line.

In each id, the part after the slash starts with "line-". Most cases have an intercept and no
weights, which all solvers take.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from math import ldexp

from .case import Case
from .precision import Precision
from .synthetic import Dice, float_quotient, float_sum, powers, rung, scaled, shifted


def line_cases(precision: Precision) -> Iterator[Case]:
    """Yield the cases with one predictor, not yet rounded to the precision."""
    for make in (_offsets, _scales, _ladder, _powers, _weights, _origin, _perfect, _constants):
        yield from make(Dice(f"line{make.__name__}"), precision)


def _times(x: Sequence[Sequence[float]], power: int) -> list[list[float]]:
    return [scaled(row, [power]) for row in x]


def _overflowing_power(precision: Precision) -> int:
    """Return an exponent e such that (10^e)² overflows: 160 in float64, and 20 in float32."""
    return (precision.max_exponent + 1) * 5 // 32


def _offsets(dice: Dice, precision: Precision) -> Iterator[Case]:
    for k in (4, 8, 12):
        offset = ldexp(1.0, rung(k, precision))
        x = dice.rows(14, 1)
        y = [float_sum(value, offset) for value in dice.target(x)]
        catches = f"cancellation in sums of products, with an offset of {offset:.0e}"
        yield Case(f"offset/line-y-{k}", catches, x, y)
        yield Case(f"offset/line-both-{k}", catches, shifted(x, offset), y)


def _scales(dice: Dice, precision: Precision) -> Iterator[Case]:
    def case(name: str, catches: str, x_power: int, y_power: int) -> Case:
        x = dice.rows(10, 1)
        y = scaled(dice.target(x), [y_power] * len(x))
        return Case(f"scale/line-{name}", catches, _times(x, x_power), y)

    extreme = _overflowing_power(precision)
    # Because of subnormal numbers, a square underflows to 0 only at an exponent beyond -extreme.
    for way, sign, beyond in [("large", 1, extreme), ("small", -1, -extreme * 9 // 8)]:
        for k, size in enumerate([4, precision.bits // 5 + 2, extreme * 3 // 4], 1):
            power = sign * size
            yield case(f"all-{way}-{k}", f"an absolute threshold: all near 1e{power}", power, power)
        power = sign * (extreme * 3 // 4)
        yield case(f"y-{way}", f"an absolute threshold: y near 1e{power}", 0, power)
        lost = "that leave the float range"
        yield case(f"x-squares-{way}", f"squares {lost}: x near 1e{beyond}", beyond, 0)
        yield case(f"y-squares-{way}", f"squares {lost}: y near 1e{beyond}", 0, beyond)
        yield case(f"squares-{way}", f"products {lost}: all near 1e{beyond}", beyond, beyond)


def _ladder(dice: Dice, precision: Precision) -> Iterator[Case]:
    for k in (2, 4, 6, 8, 10, 12):
        bits = rung(k, precision)
        x = [[float_sum(1, ldexp(dice.normal(), -bits))] for _ in range(12)]
        near = f"x is within about {ldexp(2.0, -bits):.0e} of 1"
        catches = f"an error that grows as κ² where it need not; {near}"
        yield Case(f"ladder/line-{k}-small-residual", catches, x, dice.target(x, noise=0))
        catches = f"an error beyond what a large residual excuses; {near}"
        yield Case(f"ladder/line-{k}-large-residual", catches, x, dice.with_residual(x, precision))


def _powers(dice: Dice, _: Precision) -> Iterator[Case]:
    for name, values, degree in [("ones", range(21), 9), ("years", range(2000, 2025), 4)]:
        x = [row[-1:] for row in powers(values, degree)]
        line = [float_sum(5, float_quotient(row[0], x[-1][0])) for row in x]
        y = [float_sum(value, float_quotient(dice.normal(), 1000)) for value in line]
        catches = f"a rank cut-off that loses the intercept, because x = t^{degree} is so large"
        yield Case(f"polynomial/line-{name}-{degree}", catches, x, y)


def _weights(dice: Dice, precision: Precision) -> Iterator[Case]:
    bits = rung(8, precision)
    for name, catches, low, high in [
        ("tiny", "small weights taken for 0", -42, -40),
        ("huge", "a result that depends on the weights' unit", 40, 42),
        ("spread", f"light rows lost: weights from 2^-{bits} to 2^{bits}", -bits, bits),
    ]:
        x = dice.rows(16, 1)
        weights = [ldexp(1 + dice.uniform(), dice.integer(low, high)) for _ in x]
        yield Case(f"weights/line-{name}", catches, x, dice.target(x), weights=weights)


def _origin(dice: Dice, precision: Precision) -> Iterator[Case]:
    power = _overflowing_power(precision)
    x = dice.rows(10, 1)
    y = dice.target(x, intercept=False)
    catches = f"squares that leave the float range: x near 1e{power}"
    yield Case("origin/line-x-squares-large", catches, _times(x, power), y, intercept=False)
    yield Case("origin/line-offset", "x centred anyway", shifted(x, 1000), y, intercept=False)


def _perfect(_: Dice, __: Precision) -> Iterator[Case]:
    x = [[k / 10] for k in range(1, 8)]
    y = [(3 * k + 1) / 10 for k in range(1, 8)]
    yield Case("perfect/line-tenths", "a sum of squares that rounds below 0", x, y)
    catches = "a constant y whose mean rounds to something else"
    yield Case("perfect/line-constant-tenths", catches, x, [0.1] * len(x))


def _constants(dice: Dice, _: Precision) -> Iterator[Case]:
    rounds_away = "a constant x whose mean rounds to something else"
    for name, catches, value, rows in [
        ("tenths-3", rounds_away, 0.1, 3),
        ("tenths-10", rounds_away, 0.1, 10),
        ("thirds", rounds_away, 1 / 3, 25),
        ("timestamp", rounds_away, 1_700_000_000.1, 7),
        ("zeros", "a division by a column of length 0", 0.0, 4),
    ]:
        y = [float(dice.integer(1, 9)) for _row in range(rows)]
        yield Case(f"dependent/line-{name}", catches, [[value] for _row in y], y)
