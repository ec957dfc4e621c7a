"""Solvers with planted bugs. Each takes a sound solver and the fields of a case."""

import math
import runpy
import struct

from purereg import PureregError, fit
from purereg.conformance.judge import Rules, judge
from purereg.conformance.protocol import Answer
from purereg.conformance.suite import suite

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


def normal_equations(solve, x, y, intercept, weights):
    columns = list(zip(*([1.0] * intercept + row for row in x)))
    weighted = [[v * w for v, w in zip(c, weights or [1] * len(y))] for c in columns]
    gram = [[inner(a, b) for b in columns] for a in weighted]
    return solve(gram, [inner(a, y) for a in weighted], False, None)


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


# Each with words of the cause that the report should name, if the answers show one.
BUGS = {
    "single-precision output": (each(single), "single precision"),
    "single-precision input": (single_input, "single precision"),
    "ridge of 1e-8": (lambda *case: ridge(*case, 1e-8), "hidden penalty"),
    "ridge of 1e-12": (lambda *case: ridge(*case, 1e-12), None),
    "short columns dropped": (drop_short_columns, "column is dropped"),
    "weights ignored": (reweighted(lambda _: 1.0), "weights are ignored"),
    "weights squared": (reweighted(lambda w: w * w), "weights are squared"),
    "weights rooted": (reweighted(math.sqrt), "roots of the weights"),
    "weights floored at 1e-10": (reweighted(lambda w: max(w, 1e-10)), None),
    "intercept last": (intercept_last, "intercept is last"),
    "intercept left at 0": (no_intercept, "left at 0"),
    "last row lost": (rows(lambda r: r[:-1] or r), "last row"),
    "first row lost": (rows(lambda r: r[1:] or r), "first row"),
    "rows past 1024 lost": (rows(lambda r: r[:1024]), "last row"),
    "ten digits printed": (each(lambda w: float(f"{w:.10g}")), "too few digits"),
    "tiny coefficients zeroed": (each(lambda w: w if abs(w) > 1e-14 else 0.0), None),
    "normal equations": (normal_equations, "κ²"),
    "classical Gram-Schmidt": (gram_schmidt, "κ²"),
    "offsets taken for constants": (timid, None),
}


def exact(x, y, intercept, weights):
    result = fit(x, y, intercept, weights)
    errors, r_squared = result.standard_errors, result.r_squared
    return Answer("coefficients", "", result.coefficients, errors, r_squared, result.residual_df)


def answer(solve, case):
    try:
        found = solve(case.x, case.y, case.intercept, case.weights)
    except (ValueError, PureregError, ArithmeticError) as error:
        return Answer("error", str(error))
    if isinstance(found, Answer):
        return found
    return Answer("coefficients", coefficients=tuple(map(float, found)))


def judged(solve, cases=None, rules=None):
    rules = rules or Rules()
    return [judge(case, answer(solve, case), rules) for case in cases or suite(rules.precision)]
