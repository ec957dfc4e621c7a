"""This module builds the default suite from the cases in listed.py and from generated ones."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from math import ldexp

from .case import Case
from .line_cases import line_cases
from .listed import written_out
from .precision import FLOAT64, Precision
from .synthetic import Dice, float_quotient, float_sum, powers, rung, scaled, shifted

FAMILIES = (
    *("hand", "ordinary", "offset", "scale", "ladder", "polynomial"),
    *("weights", "origin", "perfect", "dependent", "few-rows"),
)


def suite(precision: Precision = FLOAT64) -> list[Case]:
    """Return the default cases in the order of their families, rounded to the precision."""
    makers = (_ordinary, _offsets, _scales, _ladder, _polynomials, _weights, _degenerate)
    # Each function's name is its seed, so changing one function leaves the others' cases alone.
    made = [case for make in makers for case in make(Dice(make.__name__), precision)]
    cases = [case.rounded(precision) for case in (*written_out(), *made, *line_cases(precision))]
    return sorted(cases, key=lambda case: FAMILIES.index(case.family))


def _ordinary(dice: Dice, _: Precision) -> Iterator[Case]:
    for rows, columns in [(7, 1), (8, 3), (9, 7), (17, 2), (33, 5), (65, 4), (60, 20), (1025, 1)]:
        x = dice.rows(rows, columns)
        catches = "lost precision, a hidden penalty, or the last rows lost when summing in blocks"
        yield Case(f"ordinary/{rows}-by-{columns}", catches, x, dice.target(x))
    for name, at in [("first", 0), ("last", 11)]:
        x = dice.rows(12, 2)
        y = dice.target(x)
        y[at] = float_sum(y[at], 500)
        yield Case(f"ordinary/outlier-{name}", f"the {name} row lost, or outliers trimmed", x, y)
    x = dice.rows(30, 3)
    yield Case("ordinary/noise", "weak effects pruned", x, dice.target(x, noise=100))
    x = [[a, b, float_quotient(c, 1e6)] for a, b, c in dice.rows(12, 3)]
    y = [float_sum(value, row[2]) for value, row in zip(dice.target(x, noise=1e-9), x)]
    yield Case("ordinary/faint-column", "a column of tiny values dropped", x, y)


def _offsets(dice: Dice, precision: Precision) -> Iterator[Case]:
    for k in (2, 4, 6, 8, 10, 12):
        offset = ldexp(1.0, rung(k, precision))
        x, plane = dice.rows(12, 1), dice.rows(14, 2)
        catches = f"cancellation in sums of squares, with an offset of {offset:.0e}"
        yield Case(f"offset/x-{k}", catches, shifted(x, offset), dice.target(x))
        if k % 4 == 0:
            y = [float_sum(value, offset) for value in dice.target(plane)]
            yield Case(f"offset/y-{k}", catches, plane, y)
            yield Case(f"offset/both-{k}", catches, shifted(plane, offset), y)
    for name, start, step in [
        ("years", 2001, 1),
        ("julian-days", 2_460_000, 1),
        ("seconds", 1_700_000_000, 1),
        ("seconds-hourly", 1_700_000_000, 3600),
        ("seconds-daily", 1_700_000_000, 86_400),
        ("milliseconds", 1_700_000_000_000, 60_000),
        ("nanoseconds", 1_700_000_000 * 10**9, 3600 * 10**9),
    ]:
        x = [[float(start + step * i)] for i in range(20)]
        y = dice.target([[i / 4] for i in range(20)])
        yield Case(f"offset/{name}", "digits lost to a timestamp", x, y)
        # These points lie exactly on a line, so no residual can excuse a lost slope.
        y = [3 + i / 4 for i in range(20)]
        yield Case(f"offset/{name}-on-a-line", "a timestamp taken for a constant", x, y)


def _scales(dice: Dice, precision: Precision) -> Iterator[Case]:
    def case(name: str, catches: str, x_powers: list[int], y_power: int, intercept: bool) -> Case:
        x = dice.rows(10, len(x_powers))
        y = scaled(dice.target(x, intercept=intercept), [y_power] * len(x))
        return Case(f"scale/{name}", catches, [scaled(row, x_powers) for row in x], y, intercept)

    decades = precision.max_exponent * 3 // 10
    for sign, way in [(1, "large"), (-1, "small")]:
        for k, size in enumerate([4, precision.bits // 5, precision.bits // 2, decades // 3], 1):
            e = sign * min(size, decades // 3)
            yield case(f"x-{way}-{k}", f"a rank test that units upset: x near 1e{e}", [e], 0, True)
            catches = f"an absolute threshold: all near 1e{e}"
            yield case(f"all-{way}-{k}", catches, [e, e], e, False)
        e = sign * (decades // 3)
        yield case(f"y-{way}", f"an absolute threshold: y near 1e{e}", [0, 0], e, True)
        e = sign * (decades * 2 // 3)
        catches = f"squares that leave the float range: all near 1e{e}"
        yield case(f"squares-{way}", catches, [e, e], e, False)
    for k in (1, 2, 3, 4):
        e = rung(k, precision) * 2 // 3
        catches = f"a column of tiny values dropped: sizes from 1e-{e} to 1e{e}"
        yield case(f"mixed-{k}", catches, [-e, 0, e], 0, True)


def _ladder(dice: Dice, precision: Precision) -> Iterator[Case]:
    for name, columns, rungs in [("pair", 3, range(1, 15)), ("graded", 5, range(2, 15, 2))]:
        for k in rungs:
            bits = rung(k, precision)
            x = dice.near_dependent(4 * columns, columns, bits, graded=name == "graded")
            near = f"κ is near {ldexp(2.0, bits):.0e}"
            catches = f"an error that grows as κ² where it need not; {near}"
            yield Case(f"ladder/{name}-{k}-small-residual", catches, x, dice.target(x, noise=0))
            catches = f"an error beyond what a large residual excuses; {near}"
            y = dice.with_residual(x, precision)
            yield Case(f"ladder/{name}-{k}-large-residual", catches, x, y)


def _polynomials(dice: Dice, _: Precision) -> Iterator[Case]:
    for degree in range(2, 10):
        x = powers(range(21), degree)
        catches = f"low powers cut off: y = 1 + x + … + x^{degree} at x = 0 … 20"
        yield Case(f"polynomial/ones-{degree}", catches, x, [float_sum(1, *row) for row in x])
    centred = [Fraction(i, 12) - 1 for i in range(25)]
    for name, start, step, degrees in [
        ("centred", -1, Fraction(1, 12), (3, 6, 9, 12)),
        ("one-sided", -9, Fraction(1, 4), (4, 7, 10)),
        ("years", 2000, Fraction(1), (2, 3, 4)),
    ]:
        for degree in degrees:
            x = powers([start + step * i for i in range(25)], degree)
            y = dice.target(powers(centred, degree), noise=0.01)
            yield Case(f"polynomial/{name}-{degree}", "powers that are nearly parallel", x, y)
        y = dice.target(powers(centred, degree), noise=0)
        catches = "a power lost where no residual excuses it"
        yield Case(f"polynomial/{name}-{degree}-on-a-curve", catches, x, y)


def _weights(dice: Dice, precision: Precision) -> Iterator[Case]:
    def case(name: str, catches: str, low: int, high: int, intercept: bool = True) -> Case:
        x = dice.rows(16, 3)
        weights = [ldexp(1 + dice.uniform(), dice.integer(low, high)) for _ in x]
        return Case(f"weights/{name}", catches, x, dice.target(x), intercept, weights)

    yield case("plane", "weights ignored, squared or rooted", -2, 2)
    yield case("plane-origin", "weights ignored when there is no intercept", -2, 2, False)
    yield case("tiny", "small weights taken for 0", -42, -40)
    yield case("huge", "a result that depends on the weights' unit", 40, 42)
    for k in (2, 4, 8):
        bits = rung(k, precision)
        yield case(
            f"spread-{k}", f"light rows lost: weights from 2^-{bits} to 2^{bits}", -bits, bits
        )


def _degenerate(dice: Dice, _: Precision) -> Iterator[Case]:
    for rows, columns in [(12, 3), (30, 8)]:
        x = dice.rows(rows, columns)
        y = dice.target(x)
        yield Case(f"origin/{rows}-by-{columns}", "an intercept fitted anyway", x, y, False)
    for rows, columns in [(4, 3), (9, 8), (15, 4), (40, 10)]:
        x = dice.integer_rows(rows, columns)
        y = [3 + sum((j - 1) * value for j, value in enumerate(row)) for row in x]
        yield Case(f"perfect/{rows}-by-{columns}", "integer coefficients missed", x, y)
    x = [[a, b, c, a + b, b - 2 * c] for a, b, c in dice.integer_rows(14, 3)]
    yield Case(
        "dependent/twice", "a rank test that stops at the first dependent column", x, dice.target(x)
    )
    x = [[a, b, float_sum(a, b)] for a, b in shifted(dice.rows(14, 2), 1 / 3)]
    catches = "a column that is the sum of two others, apart from rounding"
    yield Case("dependent/rounded-sum", catches, x, dice.target(x))
    for rows, columns in [(3, 3), (4, 9)]:
        x = dice.rows(rows, columns)
        yield Case(
            f"few-rows/{rows}-by-{columns}", "more coefficients than rows", x, dice.target(x)
        )
