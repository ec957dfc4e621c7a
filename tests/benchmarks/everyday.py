"""Time the small, frequent calls beside their alternatives, on synthetic Gaussian floats.

python -m tests.benchmarks.everyday
"""

import contextlib
import io
import random
import tempfile
from functools import partial
from operator import mul, sub
from pathlib import Path

from purereg import Fit, Moments, fit, fit_formula
from purereg.cli import main

from .speed import dot, float_fit, float_gram, gaussian, print_table, repeated, summary, write_csv


def float_predictions(coefficients, x):
    intercept, *slopes = coefficients
    return [intercept + sum(w * value for w, value in zip(slopes, row)) for row in x]


def predicting(rows, times):
    x, y = gaussian(20_000, 5)
    result = fit(x, y)
    works = (
        partial(result.predict, x[:rows]),
        partial(float_predictions, result.coefficients, x[:rows]),
    )
    return [repeated(work, times) for work in works]


def updating():
    x, y = gaussian(1000, 5)
    moments, sums = Moments().update(x, y), [[0.0] * 7 for _ in range(7)]

    def ours():
        for row, target in zip(x, y):
            moments.update([row], [target])

    def floats():
        for row, target in zip(x, y):
            values = [1.0, *row, target]
            for totals, factor in zip(sums, values):
                totals[:] = [total + factor * value for total, value in zip(totals, values)]

    return ours, floats


def loading(folder):
    path = Path(folder, "model.json")
    fit(*gaussian(200, 100)).save(path)
    return partial(Fit.load, path), lambda: Fit.load(path).coefficients


def second_pass(work):
    x, y = gaussian(20_000, 5)
    data = {**dict(zip("abcde", zip(*x))), "y": y}
    data["firm"] = random.Random(0).choices(range(500), k=len(y))
    first_pass = partial(fit_formula, "y ~ . - firm", data)
    return partial(work, first_pass(), data), first_pass


SECOND_PASSES = {
    "HC1": lambda result, data: result.robust(data, errors="hc1").summary(),
    "500 clusters": lambda result, data: result.robust(data, cluster="firm").summary(),
    "Newey-West": lambda result, data: result.robust(data, newey_west=4).summary(),
    "HC1 and its intervals": lambda result, data: result.robust(
        data, errors="hc1"
    ).predict_intervals(data),
    "plot": Fit.plot,
}


class FloatRows:
    """The statistics of each row in tight float code, from a fit that is already made."""

    def __init__(self, x, y):
        self.x, self.y = x, y
        self.w, self.inverse, self.columns = float_fit(x, y)
        self.df = len(y) - len(self.w)
        self.variance = sum(r * r for r in self.residuals()) / self.df

    def predictions(self):
        intercept, *slopes = self.w
        return [intercept + dot(slopes, row) for row in self.x]

    def residuals(self):
        return [y - prediction for y, prediction in zip(self.y, self.predictions())]

    def leverage(self):
        rows = ([1.0, *row] for row in self.x)
        return [dot(x, [sum(map(mul, row, x)) for row in self.inverse]) for x in rows]

    def intervals(self):
        reaches = (1.96 * (self.variance * h) ** 0.5 for h in self.leverage())
        return [(p, p - reach, p + reach) for p, reach in zip(self.predictions(), reaches)]

    def cooks_distance(self):
        unit = len(self.w) * self.variance
        return [r * r * h / (unit * (1 - h) ** 2) for r, h in self._pairs()]

    def studentised(self):
        standardised = (r / (self.variance * (1 - h)) ** 0.5 for r, h in self._pairs())
        return [e * ((self.df - 1) / (self.df - e * e)) ** 0.5 for e in standardised]

    def score(self):
        r, mean = self.residuals(), sum(self.y) / len(self.y)
        left_out = [r_i / (1 - h) for r_i, h in zip(r, self.leverage())]
        centred, steps = [y - mean for y in self.y], list(map(sub, r[1:], r))
        return sum(map(abs, r)), [dot(u, u) for u in (r, left_out, centred, steps)]

    def hc3(self):
        factors = [(r / (1 - h)) ** 2 for r, h in self._pairs()]
        middle = float_gram([list(map(mul, u, factors)) for u in self.columns], self.columns)
        return [dot(c, [dot(row, c) for row in middle]) ** 0.5 for c in self.inverse]

    def _pairs(self):
        return zip(self.residuals(), self.leverage())


PER_ROW = [
    ("leverage", 2, lambda result, x, _: result.leverage(x), FloatRows.leverage),
    ("intervals", 2, lambda result, x, _: result.predict_intervals(x), FloatRows.intervals),
    ("Cook's distance", 2.5, Fit.cooks_distance, FloatRows.cooks_distance),
    ("studentised residuals", 2.5, Fit.studentised_residuals, FloatRows.studentised),
    ("score", 2.5, Fit.score, FloatRows.score),
    ("HC3", 2.5, lambda *given: Fit.robust(*given, errors="hc3").standard_errors, FloatRows.hc3),
]


def per_row(ours, floats):
    x, y = gaussian(20_000, 5)
    return partial(ours, fit(x, y), x, y), partial(floats, FloatRows(x, y))


def testing_terms():
    x, y = gaussian(1000, 60)
    return lambda: fit(x, y).term_tests(), partial(summary, x, y)


def diagnosing(folder):
    path, model = str(write_csv(folder, 200_000, "{:.6f}")), str(Path(folder, "model.json"))

    def command(*words):
        with contextlib.redirect_stdout(io.StringIO()):
            assert main(list(words)) == 0

    command("fit", path, "--target", "y", "--save", model)
    predict = partial(command, "predict", model, path)
    return partial(predict, "--diagnostics"), predict


def comparisons(folder):
    yield "predict, 20,000 × 5", "float code", 2.5, partial(predicting, 20_000, 1)
    yield "predict, 1,000 times one row of 5", "float code", None, partial(predicting, 1, 1000)
    yield "update, 1,000 times one row of 5", "float code", None, updating
    yield "Fit.load, 100 predictors", "loading and solving", None, partial(loading, folder)
    for name, target, ours, floats in PER_ROW:
        yield f"{name}, 20,000 × 5", "float code", target, partial(per_row, ours, floats)
    yield "fit and term_tests, 1,000 × 60", "fit and summary", 2, testing_terms
    yield "predict --diagnostics, 200,000 × 6", "predict", None, partial(diagnosing, folder)
    for name, work in SECOND_PASSES.items():
        yield f"{name}, 20,000 × 5", "the fit", None, partial(second_pass, work)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(comparisons(scratch))
