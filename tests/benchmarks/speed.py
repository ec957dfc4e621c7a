"""Time purereg beside its alternatives, on synthetic Gaussian floats, and print a table.

python -m tests.benchmarks.speed [WORD]  runs the rows whose description has that word.
"""

import contextlib
import csv
import gc
import importlib.util
import io
import platform
import random
import statistics
import sys
import tempfile
import time
from functools import partial
from operator import mul
from pathlib import Path

from purereg import PureregError, fit
from purereg.cli import main

from ..support import PUREREG, run

ROUNDS = 5


def gaussian(rows, columns):
    r = random.Random(0)
    x = [[r.gauss(0, 1) for _ in range(columns)] for _ in range(rows)]
    return x, [sum(row) + r.gauss(0, 1) for row in x]


def coefficients(x, y):
    return fit(x, y).coefficients


def dot(u, v):
    return sum(map(mul, u, v))


def float_gram(left, right):
    """Give the symmetric matrix of the columns' products, from one triangle."""
    lower = [[dot(u, v) for v in right[: i + 1]] for i, u in enumerate(left)]
    return [row + [below[i] for below in lower[i + 1 :]] for i, row in enumerate(lower)]


def float_fit(x, y):
    """Give w, the inverse of XᵀX and the columns of X, by tight float code."""
    return float_fit_of_columns(zip(*x), y)


def float_fit_of_columns(predictors, y):
    columns = [[1.0] * len(y), *predictors]
    rows = float_gram(columns, columns)
    for k in range(len(rows)):
        pivot, rows[k][k] = rows[k][k], 1.0
        rows[k] = own = [value / pivot for value in rows[k]]
        for i, row in enumerate(rows):
            if i != k:
                factor, row[k] = row[k], 0.0
                rows[i] = [a - factor * b for a, b in zip(row, own)]
    moment = [dot(u, y) for u in columns]
    return [dot(row, moment) for row in rows], rows, columns


def float_errors(x, y):
    w, inverse, columns = float_fit(x, y)
    r = [target - dot(w, row) for row, target in zip(zip(*columns), y)]
    variance = dot(r, r) / (len(y) - len(w))
    return [(variance * row[j]) ** 0.5 for j, row in enumerate(inverse)]


def with_errors(rows, columns):
    x, y = gaussian(rows, columns)
    return lambda: fit(x, y).standard_errors, partial(float_errors, x, y)


def standard_library(x, y):
    return statistics.linear_regression(x, y)


def mpmath_qr(x, y):
    import mpmath

    with mpmath.workdps(50):
        return mpmath.qr_solve(mpmath.matrix([[1, *row] for row in x]), mpmath.matrix(y))


def lstsq(x, y):
    import numpy as np

    return np.linalg.lstsq(np.column_stack([np.ones(len(x)), np.array(x)]), np.array(y))


def against(peer, rows, columns):
    x, y = gaussian(rows, columns)
    x = [row[0] for row in x] if columns == 1 else x
    return partial(coefficients, x, y), partial(peer, x, y)


def by_columns(rows, columns):
    """Float code is quickest on floats that lie side by side in memory, as new ones do."""
    x, y = gaussian(rows, columns)
    y, *predictors = ([value + 0.0 for value in column] for column in (y, *zip(*x)))
    frame = {f"x{j}": column for j, column in enumerate(predictors)}
    return partial(coefficients, frame, y), partial(float_fit_of_columns, predictors, y)


def wide(work):
    x, y = gaussian(400, 200)
    return partial(work, x, y), partial(coefficients, x, y)


def summary(x, y):
    return fit(x, y).summary()


def perfect(x, _):
    return fit(x, [2 * row[0] for row in x]).summary()


def refusal(x, y):
    try:
        fit([[*row[:-1], row[0] + row[1]] for row in x], y)
    except PureregError:
        return
    raise AssertionError("the dependent column was accepted")


def write_csv(folder, rows, layout):
    path = Path(folder, "data.csv")
    x, y = gaussian(rows, 5)
    lines = (",".join(map(layout.format, [*row, target])) + "\n" for row, target in zip(x, y))
    path.write_text("a,b,c,d,e,y\n" + "".join(lines))
    return path


def command(folder, layout):
    path = write_csv(folder, 300_000, layout)

    def ours():
        with contextlib.redirect_stdout(io.StringIO()):
            assert main(["fit", str(path), "--target", "y"]) == 0

    def floats():
        with path.open(newline="") as file:
            rows = csv.reader(file)
            next(rows)
            for row in rows:
                [float(cell) for cell in row]

    return ours, floats


def jobs(folder):
    fitting = [*PUREREG, "fit", write_csv(folder, 1_000_000, "{!r}"), "--target", "y", "--jobs"]
    return [lambda n=n: run([*fitting, n]).check_returncode() for n in (2, 1)]


def comparisons(folder):
    if hasattr(statistics, "linear_regression"):
        pair = partial(against, standard_library, 200_000, 1)
        yield "200,000 × 1", "statistics.linear_regression", 2.5, pair
    shapes = [(50_000, 10, 1), (5000, 50, 0.5), (400, 200, 0.5)]
    for rows, columns, target in shapes:
        size = f"{rows:,} × {columns}"
        yield f"{size}, by columns", "float code", target, partial(by_columns, rows, columns)
        yield f"{size}, by rows", "float code", target, partial(against, float_fit, rows, columns)
    yield "360 × 180, with standard errors", "float code", 0.8, partial(with_errors, 360, 180)
    if importlib.util.find_spec("mpmath"):
        yield "1,000 × 10", "mpmath qr_solve", 1 / 80, partial(against, mpmath_qr, 1000, 10)
    for digits, layout in [("17 digits", "{!r}"), ("6 places", "{:.6f}")]:
        work = f"command, 300,000 × 6, {digits}"
        yield work, "csv.reader and float", 4, partial(command, folder, layout)
    yield "command, 1,000,000 × 6, --jobs 2", "--jobs 1", 1 / 1.5, partial(jobs, folder)
    for work, target in [(summary, 2), (perfect, None), (refusal, None)]:
        yield f"400 × 200, {work.__name__}", "coefficients", target, partial(wide, work)
    yield "10 × 2", "float code", None, partial(against, float_fit, 10, 2)
    if importlib.util.find_spec("numpy"):
        for rows, columns, _ in [(200_000, 1, None), *shapes]:
            pair = partial(against, lstsq, rows, columns)
            yield f"{rows:,} × {columns}", "numpy.linalg.lstsq", None, pair


def repeated(work, times):
    def run():
        for _ in range(times):
            work()

    return run


def best_times(pair):
    """Turn about, so that a busy moment hits both alike."""
    best = [float("inf")] * 2
    for _ in range(ROUNDS):
        for side, work in enumerate(pair):
            gc.collect()
            start = time.perf_counter()
            work()
            best[side] = min(best[side], time.perf_counter() - start)
    return best


def print_table(rows):
    """Each row has the work, its peer, the target ratio, and what makes the pair to time."""
    print(f"{platform.python_implementation()} {platform.python_version()}\n")
    print("| Work | Against | Seconds | Ratio | At most |\n|---|---|---|---|---|")
    for work, peer, target, make in rows:
        if all(word in f"{work} {peer}" for word in sys.argv[1:]):
            ours, theirs = best_times(make())
            goal = f"{target:.3g}" if target else ""
            if target and ours > target * theirs:
                goal += ", missed"
            print(f"| {work} | {peer} | {ours:.3g} | {ours / theirs:.3g} | {goal} |", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(comparisons(scratch))
