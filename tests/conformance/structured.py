"""Synthetic data with the structure of real tables, which Gaussian columns lack.

Each maker takes a random generator and a number of rows, and returns x, y and the weights. The
first column always matters to y.
"""

import random

from purereg.conformance.cases.case import Case

from .methods import ROUNDINGS


def sorted_groups(r, rows):
    levels = sorted(r.sample(range(-5, 6), r.randint(2, 4)))
    x = [[float(levels[i * len(levels) // rows])] for i in range(rows)]
    slope, noise = r.uniform(1, 2), r.choice([0, 0.1])
    return x, [slope * level + noise * r.gauss(0, 1) for (level,) in x], None


def repeated_rows(r, rows):
    distinct = [[r.uniform(k, k + 0.5), r.uniform(0, 1) + k % 2] for k in range(5)]
    targets = [3 * a - b + r.gauss(0, 0.1) for a, b in distinct]
    picks = [i * 5 // rows for i in range(rows)]
    return [distinct[k] for k in picks], [targets[k] for k in picks], None


def clock_beside_a_temperature(r, rows):
    step = r.choice([60, 3600, 86_400])
    x = [[round(r.gauss(15, 5), 1), 1.7e9 + step * i] for i in range(rows)]
    return x, [2 * heat + 10 * i / rows + r.gauss(0, 0.2) for i, (heat, _) in enumerate(x)], None


def clock_as_the_target(r, rows):
    step = r.choice([60, 3600, 86_400])
    y = [1.7e9 + step * (i + r.gauss(0, 0.3)) for i in range(rows)]
    return [[float(i)] for i in range(rows)], y, None


def years(r, rows):
    x = [[1990.0 + i * 31 // rows] for i in range(rows)]
    return x, [50 + 0.8 * (year - 1990) + r.gauss(0, 1) for (year,) in x], None


def idle_column(r, rows):
    x = [[r.uniform(0, 10), r.uniform(0, 10)] for _ in range(rows)]
    noise = r.choice([0, 10 ** r.uniform(-16, -4)])
    return x, [1 + 2.1 * a + noise * r.gauss(0, 1) for a, _ in x], None


def steep_weights(r, rows):
    """A calibration over six decades, weighted by 1/x²."""
    x = [[10 ** (6 * i / rows - 3)] for i in range(rows)]
    return x, [0.01 + 2 * v * r.gauss(1, 0.05) for (v,) in x], [v**-2 for (v,) in x]


MAKERS = (
    *(sorted_groups, repeated_rows, clock_beside_a_temperature, clock_as_the_target),
    *(years, idle_column, steep_weights),
)


def own_case(make, seed, rows, precision):
    """The maker's table as a user's own data, rounded to the precision."""
    fl = ROUNDINGS[precision]
    x, y, weights = make(random.Random(seed), rows)
    x, y = [list(map(fl, row)) for row in x], list(map(fl, y))
    name = f"data/{make.__name__}-{seed}-{rows}"
    return Case(name, "", x, y, True, weights and list(map(fl, weights)))


def is_beyond_reach(make, precision):
    """Whether the precision may leave a sound answer unjudged: a float32 clock ticks by 128 s."""
    return precision == "float32" and make in (clock_beside_a_temperature, clock_as_the_target)


def two_long_groups():
    """Every mean is 0, and yet each half of a long sum rounds the same way at every step."""
    x = [[-1.0]] * 10_000 + [[1.0]] * 10_000
    return Case("data/two-groups", "", x, [1.1 * value for (value,) in x])
