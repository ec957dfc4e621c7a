"""Solvers with planted bugs. Each takes a sound solver and the fields of a case."""

import math
import runpy
import struct
from functools import cache
from statistics import fmean

from purereg import PureregError, fit
from purereg.conformance.cases.precision import FLOAT64
from purereg.conformance.cases.suite import suite
from purereg.conformance.judging.answer import Answer
from purereg.conformance.judging.judge import judge
from purereg.conformance.judging.truth import Truth
from purereg.conformance.judging.verdict import Rules

from .conformance import methods
from .support import EXAMPLES, inner

householder = runpy.run_path(str(EXAMPLES / "adapter.py"))["solve"]


def single(value):
    return struct.unpack("f", struct.pack("f", value))[0] if abs(value) < 3e38 else value


def ridge(solve, x, y, intercept, weights, penalty):
    n = len(x[0]) + intercept
    rows = [[1.0] * intercept + row for row in x]
    extra = [[float(i == j) for j in range(n)] for i in range(intercept, n)]
    weights = [*(weights or [1.0] * len(y)), *[penalty] * len(extra)]
    return solve(rows + extra, y + [0.0] * len(extra), False, weights)


def drop_short_columns(solve, x, y, intercept, weights):
    kept = [j for j, column in enumerate(zip(*x)) if max(map(abs, column)) > 1e-5]
    w = iter(solve([[row[j] for j in kept] for row in x], y, intercept, weights))
    return [next(w) if j < 0 or j in kept else 0.0 for j in range(-intercept, len(x[0]))]


def gram_schmidt(_, x, y, intercept, weights):
    """The classical kind, whose columns drift from orthogonal."""
    roots = [math.sqrt(w) for w in weights or [1] * len(y)]
    table = zip(*([1.0] * intercept + row + [v] for row, v in zip(x, y)))
    *columns, b = [[v * root for v, root in zip(column, roots)] for column in table]
    q, r = [], []
    for column in columns:
        shares = [inner(unit, column) for unit in q]
        rest = [v - inner(shares, [unit[i] for unit in q]) for i, v in enumerate(column)]
        if (length := math.hypot(*rest)) <= 1e-14 * math.hypot(*column):
            raise ValueError("dependent")
        q.append([v / length for v in rest])
        r.append([*shares, length])
    w = [0.0] * len(q)
    for k in reversed(range(len(q))):
        w[k] = (inner(q[k], b) - sum(r[j][k] * w[j] for j in range(k + 1, len(q)))) / r[k][k]
    return w


def intercept_last(solve, x, y, intercept, weights):
    w = list(solve(x, y, intercept, weights))
    return w[intercept:] + w[:intercept]


def timid(solve, x, y, intercept, weights):
    if intercept and any(max(c) - min(c) < 1e-7 * abs(max(c)) for c in zip(*x)):
        raise ValueError("a column is constant")
    return solve(x, y, intercept, weights)


def rows(pick):
    return lambda solve, x, y, i, w: solve(pick(x), pick(y), i, w and pick(w))


def reweighted(change):
    return lambda solve, x, y, i, w: solve(x, y, i, w and list(map(change, w)))


def each(change):
    return lambda solve, *case: list(map(change, solve(*case)))


def single_input(solve, x, y, intercept, weights):
    return solve([list(map(single, row)) for row in x], list(map(single, y)), intercept, weights)


def no_intercept(solve, x, y, intercept, weights):
    return [0.0] * intercept + list(solve(x, y, False, weights))


def by_moments(divisor_of_covariance, divisor_of_variance):
    """A line from a covariance and a variance, each over n less so many."""

    def line(solve, x, y, intercept, weights):
        if weights or not intercept or len(x[0]) > 1:
            return Answer("skip", "a plain line only")
        n, mean_x, mean_y = len(y), fmean(row[0] for row in x), fmean(y)
        dx, dy = [row[0] - mean_x for row in x], [value - mean_y for value in y]
        covariance = inner(dx, dy) / (n - divisor_of_covariance)
        slope = covariance / (inner(dx, dx) / (n - divisor_of_variance))
        return [mean_y - slope * mean_x, slope]

    return line


def left_scaled(rescale):
    def solve_scaled(solve, x, y, intercept, weights):
        columns = [rescale(column) for column in zip(*x)]
        return solve(list(map(list, zip(*columns))), y, intercept, weights)

    return solve_scaled


def centred(column):
    mean = fmean(column)
    return [value - mean for value in column]


def standardised(column):
    deviation = math.hypot(*centred(column)) / math.sqrt(len(column))
    return [value / deviation for value in centred(column)]


def from_0_to_1(column):
    low, high = min(column), max(column)
    return [(value - low) / (high - low) for value in column]


def normal_sums(x, y, intercept, weights):
    columns = list(zip(*([1.0] * intercept + row for row in x)))
    weighted = [[v * w for v, w in zip(c, weights or [1] * len(y))] for c in columns]
    return [[inner(a, b) for b in columns] for a in weighted], [inner(a, y) for a in weighted]


def normal_equations(solve, *case):
    return solve(*normal_sums(*case), False, None)


def elementwise_reciprocal(_, *case):
    gram, right_side = normal_sums(*case)
    return [inner([1 / entry for entry in row], right_side) for row in gram]


def elementwise_product(solve, *case):
    gram, right_side = normal_sums(*case)
    units = [[float(i == j) for i in range(len(gram))] for j in range(len(gram))]
    return [solve(gram, units[j], False, None)[j] * right_side[j] for j in range(len(gram))]


def descent(steps):
    """From 0, at a rate that cannot diverge."""

    def descend(_, *case):
        gram, right_side = normal_sums(*case)
        rate = 1 / sum(row[j] for j, row in enumerate(gram))
        w = [0.0] * len(gram)
        for _ in range(steps):
            w = [v + rate * (c - inner(row, w)) for v, c, row in zip(w, right_side, gram)]
        return w

    return descend


def rank_tolerance(tolerance):
    """As R's lm: a column too near to those kept before it is aliased, and gets None."""

    def solve_kept(solve, x, y, intercept, weights):
        roots = [math.sqrt(weight) for weight in weights or [1] * len(y)]
        rows = [[root * v for v in [1.0] * intercept + row] for root, row in zip(roots, x)]
        units, kept = [], {}
        for j, column in enumerate(zip(*rows)):
            rest = column
            for unit in units * 2:
                share = inner(unit, rest)
                rest = [v - share * u for v, u in zip(rest, unit)]
            if math.hypot(*rest) > tolerance * math.hypot(*column):
                units.append([v / math.hypot(*rest) for v in rest])
                kept[j] = column
        b = [root * value for root, value in zip(roots, y)]
        w = dict(zip(kept, solve(list(map(list, zip(*kept.values()))), b, False, None)))
        return [w.get(j) for j in range(len(rows[0]))]

    return solve_kept


def by_method(method):
    return lambda _, *case: methods.solver(method)(*case)


# Each with words of the cause that the report should name, if the answers show one.
BUGS = {
    "single-precision output": (each(single), "single precision"),
    "single-precision input": (single_input, "single precision"),
    "ridge of 1e-8": (lambda *case: ridge(*case, 1e-8), "hidden penalty"),
    "ridge of 1e-12": (lambda *case: ridge(*case, 1e-12), "hidden penalty"),
    "short columns dropped": (drop_short_columns, "absolute threshold"),
    "weights ignored": (reweighted(lambda _: 1.0), "weights are ignored"),
    "weights squared": (reweighted(lambda w: w * w), "weights are squared"),
    "weights rooted": (reweighted(math.sqrt), "roots of the weights"),
    "weights floored at 1e-10": (reweighted(lambda w: max(w, 1e-10)), None),
    "intercept last": (intercept_last, "intercept is last"),
    "intercept left at 0": (no_intercept, "left at 0"),
    "last row lost": (rows(lambda r: r[:-1] or r), "last row"),
    "first row lost": (rows(lambda r: r[1:] or r), "first row"),
    "rows past 1024 lost": (rows(lambda r: r[:1024]), None),
    "ten digits printed": (each(lambda w: float(f"{w:.10g}")), "too few digits"),
    "tiny coefficients zeroed": (each(lambda w: w if abs(w) > 1e-14 else 0.0), None),
    "normal equations": (normal_equations, "κ²"),
    "an explicit inverse": (by_method(methods.explicit_inverse), "κ²"),
    "classical Gram-Schmidt": (gram_schmidt, "κ²"),
    "offsets taken for constants": (timid, None),
    "covariance over n - 1": (by_moments(1, 0), "covariance over n − 1"),
    "variance over n - 1": (by_moments(0, 1), "variance over n − 1"),
    "centring not undone": (left_scaled(centred), "not shifted back"),
    "standardising not undone": (left_scaled(standardised), "not scaled back"),
    "scaling to 0..1 not undone": (left_scaled(from_0_to_1), "not scaled back"),
    "an elementwise reciprocal": (elementwise_reciprocal, "elementwise reciprocal"),
    "an elementwise product": (elementwise_product, "elementwise product"),
    "a descent of 100 steps": (descent(100), None),
    "a rank tolerance of 1e-7": (rank_tolerance(1e-7), "--rank-tolerance 1e-7"),
}


def exact(x, y, intercept, weights):
    """purereg's own answer, with every statistic."""
    result = fit(x, y, intercept, weights)
    intervals = result.confidence_intervals() or ()
    statistics = {
        "standard_errors": result.standard_errors or (),
        "t_values": result.t_values or (),
        "p_values": result.p_values or (),
        "confidence_intervals": tuple(end for interval in intervals for end in interval),
        "r_squared": (result.r_squared,),
        "residual_df": (result.residual_df,),
        "predictions": tuple(result.predict(x)),
    }
    return Answer("coefficients", "", result.coefficients, statistics)


def answer(solve, case):
    try:
        found = solve(case.x, case.y, case.intercept, case.weights)
    except (ValueError, PureregError, ArithmeticError) as error:
        return Answer("error", str(error))
    if isinstance(found, Answer):
        return found
    return Answer("coefficients", "", tuple(None if w is None else float(w) for w in found))


@cache
def truths(precision=FLOAT64):
    """Those of the default suite, by id."""
    return {case.id: Truth(case) for case in suite(precision)}


def judged(solve, cases=None, rules=None):
    rules = rules or Rules()
    chosen = map(Truth, cases) if cases else truths(rules.precision).values()
    return [judge(truth, answer(solve, truth.case), rules) for truth in chosen]
