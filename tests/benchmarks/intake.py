"""Time the way in: kinds of cells, formulas, small fits and starting up.

Run it as ``python -m tests.benchmarks.intake``. Each ratio is purereg's processor time over the
other's, in one run. All data are synthetic.
"""

import os
import random
import resource
import statistics
import subprocess
import sys
import time
from decimal import Decimal
from functools import partial
from math import exp, log
from operator import mul

import purereg

ROWS = 20_000


def float_fit(columns, y):
    """Solve the normal equation in tight float code, after float() of each cell."""
    columns = [[1.0] * len(y), *(list(map(float, column)) for column in columns)]
    y = list(map(float, y))
    size = len(columns)
    table = [[0.0] * size for _ in columns]
    for i, u in enumerate(columns):
        for j in range(i + 1):
            table[i][j] = table[j][i] = sum(map(mul, u, columns[j]))
    for k in range(size):
        pivot, table[k][k] = table[k][k], 1.0
        table[k] = [value / pivot for value in table[k]]
        for i in range(size):
            if i != k:
                factor, table[i][k] = table[i][k], 0.0
                table[i] = [a - factor * b for a, b in zip(table[i], table[k])]
    right = [sum(map(mul, column, y)) for column in columns]
    return [sum(map(mul, row, right)) for row in table]


def seconds():
    """Return the processor time of this process and of its finished children."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def best_times(ours, theirs, repeats):
    """Run both sides in turn five times, and return the best time of each for one call."""
    best = [float("inf")] * 2
    for _ in range(5):
        for side, work in enumerate((ours, theirs)):
            start = seconds()
            for _ in range(repeats):
                work()
            best[side] = min(best[side], (seconds() - start) / repeats)
    return best


def against_floats(make_cell):
    """Return both sides of a fit to five predictors whose cells the given function makes."""
    y, *columns = ([make_cell() for _ in range(ROWS)] for _ in range(6))
    frame = {f"x{j}": column for j, column in enumerate(columns)}
    return lambda: purereg.fit(frame, y).coefficients, partial(float_fit, columns, y)


def python(code):
    """Return a function that runs the code in a new interpreter."""
    # An installed package has its bytecode, so the first run must be free to write it.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    return partial(subprocess.run, [sys.executable, "-c", code], env=environment, check=True)


def comparisons():
    """Yield the name of the work, the name of the other side, both sides and the repeats."""
    import statsmodels.api as sm

    rng = random.Random(25)

    def price():
        return Decimal(rng.randrange(100_000)).scaleb(-2)

    def json_number():
        return rng.randrange(1000) if rng.random() < 0.2 else rng.uniform(0, 1000)

    yield "Columns of Decimals", "floats", *against_floats(price), 1
    yield "Ints mixed with floats", "floats", *against_floats(json_number), 1

    x = [exp(rng.gauss(3, 1)) for _ in range(ROWS)]
    y = [value**0.7 * exp(rng.gauss(0, 0.2)) for value in x]
    yield (
        "`log(y) ~ log(x)`",
        "`statistics.linear_regression`",
        lambda: purereg.fit_formula("log(y) ~ log(x)", {"x": x, "y": y}).coefficients,
        lambda: statistics.linear_regression(list(map(log, x)), list(map(log, y))),
        1,
    )

    rows = [[rng.gauss(0, 1), rng.gauss(0, 1)] for _ in range(20)]
    with_ones = [[1.0, *row] for row in rows]
    few = y[:20]
    yield (
        "20 × 2 with standard errors",
        "statsmodels' `OLS`",
        lambda: purereg.fit(rows, few).standard_errors,
        lambda: sm.OLS(few, with_ones).fit().bse,
        100,
    )

    yield (
        "Starting Python, importing and one small fit",
        "`import statistics`",
        python("import purereg; purereg.fit([1, 2, 4], [2, 3, 8]).coefficients"),
        python("import statistics"),
        1,
    )

    line = purereg.fit(x, y)
    numbers = [rng.randrange(500) for _ in x]
    names = [f"firm {number}" for number in numbers]
    yield (
        "500 clusters with integer labels",
        "text labels",
        lambda: line.robust(x, y, cluster=numbers).standard_errors,
        lambda: line.robust(x, y, cluster=names).standard_errors,
        1,
    )


def main():
    """Print the table."""
    print("| Work | Against | Ratio | Milliseconds |\n|---|---|--:|--:|")
    for work, against, ours, theirs, repeats in comparisons():
        our_time, their_time = best_times(ours, theirs, repeats)
        print(f"| {work} | {against} | {our_time / their_time:.2g} | {1000 * our_time:.3g} |")


if __name__ == "__main__":
    main()
