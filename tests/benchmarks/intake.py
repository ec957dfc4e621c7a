"""Time kinds of cells, formulas, small fits and starting up, on synthetic data, and print a table.

python -m tests.benchmarks.intake [WORD]  runs the rows whose description has that word.
"""

import os
import random
import statistics
import subprocess
import sys
from decimal import Decimal
from functools import partial
from math import exp, log

import statsmodels.api as sm

from purereg import fit, fit_formula

from .speed import float_fit_of_columns, gaussian, print_table, repeated

ROWS = 20_000


def price(r):
    return Decimal(r.randrange(100_000)).scaleb(-2)


def json_number(r):
    return r.randrange(1000) if r.random() < 0.2 else r.uniform(0, 1000)


def cells(make_cell):
    """Give both sides of a fit to five predictors. The float side calls float() on each cell."""
    r = random.Random(25)
    y, *columns = ([make_cell(r) for _ in range(ROWS)] for _ in range(6))
    frame = {f"x{j}": column for j, column in enumerate(columns)}

    def floats():
        target, *predictors = (list(map(float, column)) for column in (y, *columns))
        return float_fit_of_columns(predictors, target)

    return lambda: fit(frame, y).coefficients, floats


def power_law():
    r = random.Random(25)
    x = [exp(r.gauss(3, 1)) for _ in range(ROWS)]
    return x, [value**0.7 * exp(r.gauss(0, 0.2)) for value in x]


def logarithms():
    x, y = power_law()
    return (
        lambda: fit_formula("log(y) ~ log(x)", {"x": x, "y": y}).coefficients,
        lambda: statistics.linear_regression(list(map(log, x)), list(map(log, y))),
    )


def small():
    x, y = gaussian(20, 2)
    with_ones = [[1.0, *row] for row in x]
    return (
        repeated(lambda: fit(x, y).standard_errors, 100),
        repeated(lambda: sm.OLS(y, with_ones).fit().bse, 100),
    )


def starting():
    # An installed package has its bytecode, so the first run must be free to write it.
    environment = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}
    ours = "import purereg; purereg.fit([1, 2, 4], [2, 3, 8]).coefficients"
    return [
        partial(subprocess.run, [sys.executable, "-c", code], env=environment, check=True)
        for code in (ours, "import statistics")
    ]


def cluster_labels():
    x, y = power_law()
    line = fit(x, y)
    numbers = random.Random(25).choices(range(500), k=ROWS)
    names = [f"firm {number}" for number in numbers]
    return (
        lambda: line.robust(x, y, cluster=numbers).standard_errors,
        lambda: line.robust(x, y, cluster=names).standard_errors,
    )


def comparisons():
    yield "Columns of Decimals", "float code", 3, partial(cells, price)
    yield "Ints mixed with floats", "float code", 3, partial(cells, json_number)
    yield "`log(y) ~ log(x)`", "`statistics.linear_regression`", 4, logarithms
    yield "20 × 2 with standard errors, 100 times", "statsmodels' `OLS`", 1, small
    yield "Starting Python, importing and one small fit", "`import statistics`", 3, starting
    yield "500 clusters with integer labels", "text labels", None, cluster_labels


if __name__ == "__main__":
    print_table(comparisons())
