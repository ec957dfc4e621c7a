"""Time the problems that are hard for the solver, on synthetic data, and print a table.

python -m tests.benchmarks.hard [WORD]  runs the rows whose description has that word.
"""

import random
import warnings
from functools import partial

import pandas as pd
import statsmodels
import statsmodels.formula.api as smf

from purereg import Fit, fit, fit_formula
from purereg.errors import DependentColumnsError

from .speed import gaussian, print_table, summary


def towns(count, rows=20_000):
    """Two numbers, a town, the region of ten towns that it lies in, one of 20 trades, a weight."""
    r = random.Random(0)
    x, y = gaussian(rows, 2)
    town = [r.randrange(count) for _ in y]
    return pd.DataFrame(
        {
            "y": [value + k % 7 for value, k in zip(y, town)],
            "a": [row[0] for row in x],
            "b": [row[1] for row in x],
            "town": [f"town {k}" for k in town],
            "region": [f"region {k % (count // 10)}" for k in town],
            "trade": [f"trade {r.randrange(20)}" for _ in y],
            "w": [r.uniform(0.5, 2) for _ in y],
        }
    )


def levels(formula, count=500, weights=None, dependent="error", refused=False):
    frame = towns(count)

    def ours():
        try:
            fit_formula(formula, frame, weights, dependent).summary()
        except DependentColumnsError:
            assert refused
        else:
            assert not refused

    def theirs():
        if weights:
            return str(smf.wls(formula, frame, weights=frame[weights]).fit().summary())
        return str(smf.ols(formula, frame).fit().summary())

    return ours, theirs


def beside_the_summary(count, work, weights=None):
    frame = towns(count)
    fitting = partial(fit_formula, "y ~ a + b + town", frame, weights)
    return lambda: work(fitting(), frame), lambda: fitting().summary()


def clustered(by):
    return lambda result, frame: result.robust(frame, cluster=by).summary()


def high_degree():
    r = random.Random(0)
    x = [r.random() for _ in range(200)]
    y = [value + r.gauss(0, 1) for value in x]
    return lambda: fit(x, y, degree=50).summary(), partial(summary, *gaussian(200, 50))


def one_cell(value, place):
    def work(x, y, weights):
        return fit(x, y, weights=weights).summary()

    def data():
        x, y = gaussian(1000, 100)
        return x, y, [1 + abs(row[0]) for row in x] if place == "weights" else None

    x, y, weights = data()
    {"x": x[3], "y": y, "weights": weights}[place][7] = value
    return partial(work, x, y, weights), partial(work, *data())


def comparisons():
    peer = "statsmodels"
    plain = "y ~ a + b + town"
    yield f"500 levels, `{plain}`", peer, 0.5, partial(levels, plain)
    for formula in ("y ~ a + b + town + region", "y ~ a + b + region + town"):
        nested = partial(levels, formula)
        yield f"Nested, `{formula}`, refused", peer, 0.5, partial(nested, refused=True)
        yield f"Nested, `{formula}`, drop", peer, 0.5, partial(nested, dependent="drop")
    yield f"Nested, `{formula}`, min-norm", peer, None, partial(nested, dependent="min-norm")
    yield "500 levels, weighted", peer, None, partial(levels, plain, weights="w")
    yield "500 levels crossed with 20", peer, None, partial(levels, f"{plain} + trade")
    yield "1,000 levels", peer, None, partial(levels, plain, 1000)
    for work, target, *given in [
        ("300 levels, 20 clusters that cross them", 5, 300, clustered("trade")),
        ("500 levels, clustered by themselves", None, 500, clustered("town")),
        ("500 levels, weighted, leverage", None, 500, Fit.leverage, "w"),
    ]:
        yield work, "the classical summary", target, partial(beside_the_summary, *given)
    yield "Degree 50 on 200 rows", "200 × 50", None, high_degree
    for value, place in [(1e-300, "x"), (1e-300, "y"), (1e-300, "weights"), (1e300, "x")]:
        work = f"1,000 × 100, one cell of {value} in {place}"
        yield work, "no such cell", 5, partial(one_cell, value, place)


if __name__ == "__main__":
    warnings.simplefilter("ignore")  # statsmodels warns of the nested levels.
    print(f"statsmodels {statsmodels.__version__}")
    print_table(comparisons())
