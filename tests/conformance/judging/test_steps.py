"""Single steps, from both sides: any sound way passes, and a mistake is caught and named."""

import json
import random
import runpy
from functools import partial, reduce
from itertools import permutations

import pytest

from purereg import Matrix, PureregError
from purereg.conformance.cases.case import select
from purereg.conformance.cases.precision import FLOAT64, PRECISIONS
from purereg.conformance.cases.step_cases import StepCase, step_cases
from purereg.conformance.judging.answer import Answer, parse_answer
from purereg.conformance.judging.step_judge import judge_step
from purereg.conformance.reports.diagnosis.step_mistakes import step_causes

from ...support import EXAMPLES, determinant
from ..methods import ROUNDINGS, dot, less

SOUND = runpy.run_path(str(EXAMPLES / "steps_adapter.py"))
transpose, multiply, inverse = SOUND["transpose"], SOUND["multiply"], SOUND["inverse"]
descent_step = SOUND["descent_step"]
each_precision = pytest.mark.parametrize("precision", PRECISIONS.values(), ids=list(PRECISIONS))


def judged(function, cases, precision):
    """The function takes the fields of a case by name."""
    judgements = []
    for case in cases:
        fields = {key: v for key, v in case.request().items() if key not in ("id", "step")}
        try:
            given = parse_answer(json.dumps({"result": function(**fields)}), "result")
        except (ValueError, ArithmeticError, IndexError, PureregError) as error:
            given = Answer("error", str(error))
        judgements.append(judge_step(case, given, precision))
    return judgements


def failing(function, step, precision):
    judgements = judged(function, select(step_cases(precision), [step]), precision)
    return {each.case.id.partition("/")[2] for each in judgements if each.verdict == "wrong"}


def eliminate(fl, choose, a):
    """Gauss-Jordan, on the pivot that `choose` takes from those left as (size, row, column)."""
    n, row_of = len(a), {}
    rows = [[*row, *(float(i == j) for j in range(n))] for i, row in enumerate(a)]
    for _ in a:
        free = [i for i in range(n) if i not in row_of.values()]
        _, k, j = choose(
            [(abs(rows[i][j]), i, j) for j in range(n) if j not in row_of for i in free]
        )
        top = [fl(value / rows[k][j]) for value in rows[k]]
        rows = [top if i == k else less(fl, row, row[j], top) for i, row in enumerate(rows)]
        row_of[j] = k
    return [rows[row_of[j]][n:] for j in range(n)]


def in_column(pick, left):
    column = pick(j for _, _, j in left)
    return max(each for each in left if each[2] == column)


def by_cofactors(a):
    def cofactor(i, j):
        minor = [row[:j] + row[j + 1 :] for row in a[:i] + a[i + 1 :]]
        return (-1) ** (i + j) * (determinant(minor) if minor else 1)

    return [[cofactor(j, i) / determinant(a) for j in range(len(a))] for i in range(len(a))]


PIVOTING = {
    "partial": partial(in_column, min),
    "from the right": partial(in_column, max),
    "full": max,
}


@each_precision
@pytest.mark.parametrize("pivoting", PIVOTING)
def test_any_sound_order_of_pivots_passes(pivoting, precision):
    invert = partial(eliminate, ROUNDINGS[precision.name], PIVOTING[pivoting])
    assert failing(invert, "inverse", precision) == set()
    r, others = random.Random(0), []
    for n in [2, 3, 4, 6] * 15:
        a = [[r.gauss(0, 1) * 10 ** r.uniform(-1, 1) for _ in range(n)] for _ in range(n)]
        others.append(StepCase("inverse/random", "", a).rounded(precision))
    assert "wrong" not in {each.verdict for each in judged(invert, others, precision)}


def test_cofactors_and_the_textbooks_own_inverse_pass():
    assert failing(by_cofactors, "inverse", FLOAT64) == set()
    assert failing(lambda a: Matrix(a).inverse().rows, "inverse", FLOAT64) == set()


@each_precision
def test_poor_pivoting_fails_just_the_cases_that_are_made_for_it(precision):
    fl = ROUNDINGS[precision.name]
    unswapped = partial(eliminate, fl, lambda left: left[0])
    first_nonzero = partial(eliminate, fl, lambda left: next((e for e in left if e[0]), left[0]))
    tiny = {"tiny-pivot", "negative-pivot", "middle-pivot"}
    assert failing(first_nonzero, "inverse", precision) == tiny
    zero = {"zero-pivot", "later-zero-pivot", "cycle"}
    assert failing(unswapped, "inverse", precision) == tiny | zero


@each_precision
def test_the_singular_matrices_have_an_exact_zero_in_every_order(precision):
    for case in select(step_cases(precision), ["inverse/singular*"]):
        for rows in permutations(case.a):
            for columns in permutations(zip(*rows)):
                with pytest.raises(ZeroDivisionError):
                    eliminate(ROUNDINGS[precision.name], lambda left: left[0], columns)


@each_precision
@pytest.mark.parametrize("order", [1, -1])
def test_any_order_of_summing_passes(order, precision):
    fl = ROUNDINGS[precision.name]

    def inner(a, b):
        return dot(fl, a[::order], b[::order])

    def product(a, b):
        return [[inner(row, column) for column in transpose(b)] for row in a]

    def sums(x, y):
        ones = [1.0] * len(x)
        return [len(x), inner(x, ones), inner(x, x), inner(y, ones), inner(x, y)]

    def from_the_moments(x, y, w, rate):
        gram, right_side = product(transpose(x), x), [inner(c, y) for c in transpose(x)]
        pull = [fl(value - inner(row, w)) for row, value in zip(gram, right_side)]
        return less(fl, w, fl(-2 * rate / len(y)), pull)

    def row_by_row(x, y, w, rate):
        def moved(new, i):
            return less(fl, new, fl(fl(2 * rate / len(y)) * fl(inner(x[i], w) - y[i])), x[i])

        return reduce(moved, range(len(y))[::order], w)

    assert failing(product, "multiply", precision) == set()
    assert failing(sums, "moment_sums", precision) == set()
    for step in (from_the_moments, row_by_row):
        assert failing(step, "descent_step", precision) == set()


def one_by_one(x, y, w, rate):
    w = list(w)
    for j in range(len(w)):
        w[j] = descent_step(x, y, w, rate)[j]
    return w


def scaled_rate(factor):
    return lambda x, y, w, rate: descent_step(x, y, w, rate * factor(len(y)))


def swapped_in_a_alone(a):
    return inverse(sorted(a, key=lambda row: -abs(row[0])))


def entry_by_entry(a, b):
    return [[u * v for u, v in zip(*rows)] for rows in zip(a, b)]


def squared_sum(x, y):
    return [len(x), sum(x), sum(x) ** 2, sum(y), SOUND["dot"](x, y)]


@each_precision
@pytest.mark.parametrize(
    ("step", "function", "words"),
    [
        ("transpose", lambda a: a, "as it was"),
        ("multiply", lambda a, b: multiply(b, a), "this is BA"),
        ("multiply", lambda a, b: transpose(multiply(a, b)), "product is transposed"),
        ("multiply", entry_by_entry, "entry by entry"),
        ("inverse", lambda a: transpose(inverse(a)), "inverse is transposed"),
        ("inverse", lambda a: [[1 / v for v in row] for row in a], "on its own"),
        ("inverse", swapped_in_a_alone, "not in I"),
        ("moment_sums", squared_sum, "(Σx)²"),
        ("moment_sums", lambda x, y: SOUND["moment_sums"](x[:-1], y[:-1]), "last row"),
        ("descent_step", scaled_rate(lambda n: n), "lacks its 1/N"),
        ("descent_step", scaled_rate(lambda _: 0.5), "(2N)"),
        ("descent_step", scaled_rate(lambda n: n / 2), "both"),
        ("descent_step", scaled_rate(lambda _: -1), "flipped"),
        ("descent_step", one_by_one, "one by one"),
    ],
)
def test_each_mistake_is_named_on_its_smallest_case_and_no_other_is(
    step, function, words, precision
):
    judgements = judged(function, select(step_cases(precision), [step]), precision)
    causes = step_causes(judgements, precision)
    smallest = min((e.case for e in judgements if e.verdict == "wrong"), key=lambda case: case.size)
    assert words in causes[smallest.id]
    assert len(set(causes.values())) == 1


def test_a_miss_that_no_mistake_reproduces_gets_no_cause():
    judgements = judged(
        scaled_rate(lambda _: 0.5001), select(step_cases(FLOAT64), ["descent_step"]), FLOAT64
    )
    assert "wrong" in {each.verdict for each in judgements}
    assert step_causes(judgements, FLOAT64) == {}


@pytest.mark.parametrize(
    ("name", "line", "expected"),
    [
        ("transpose/wide", '{"result": [[1, 4], [2, 5], [3, 6]]}', "exact"),
        ("transpose/wide", '{"result": [[1, 4, 2], [5, 3, 6]]}', "wrong"),
        ("transpose/wide", '{"result": [[1, 4], [2, 5], [3]]}', "wrong"),
        ("transpose/wide", '{"result": []}', "wrong"),
        ("transpose/wide", '{"coefficients": [1]}', "wrong"),
        ("transpose/wide", '{"skip": "no"}', "skipped"),
        ("inverse/one-by-one", '{"result": 0.25}', "exact"),
        ("inverse/one-by-one", '{"result": [[0.25000000000000006]]}', "stable"),
        ("inverse/one-by-one", '{"result": [[0.250000001]]}', "wrong"),
        ("inverse/one-by-one", '{"result": [[null]]}', "wrong"),
        ("inverse/one-by-one", '{"result": [[NaN]]}', "wrong"),
        ("inverse/one-by-one", '{"result": 0.25, "r_squared": 1}', "wrong"),
        ("inverse/one-by-one", '{"error": "singular"}', "wrong"),
        ("inverse/singular", '{"error": "singular"}', "refused"),
        ("inverse/singular", '{"result": [[1e16, -1e16], [-1e16, 1e16]]}', "wrong"),
        ("moment_sums/three-points", '{"result": [3, 7, 21, 13, 40]}', "exact"),
        ("moment_sums/three-points", '{"result": [[3, 7, 21, 13, 40]]}', "exact"),
        ("moment_sums/three-points", '{"result": [3, 7, 21, 13]}', "wrong"),
        ("descent_step/from-zero", f'{{"result": [{13 / 30}, {4 / 3 + 1e-15}]}}', "stable"),
    ],
)
def test_verdicts(name, line, expected):
    (case,) = select(step_cases(FLOAT64), [name])
    assert judge_step(case, parse_answer(line, "result"), FLOAT64).verdict == expected


def test_a_mistake_that_fits_only_by_chance_is_not_named():
    # With three rows, 2/(N − 1) is 1, as if the gradient lacked both its 2 and its 1/N.
    cases = select(step_cases(FLOAT64), ["descent_step"])
    assert step_causes(judged(scaled_rate(lambda n: n / (n - 1)), cases, FLOAT64), FLOAT64) == {}


def test_a_fixed_rate_is_caught_on_a_line():
    def fixed(x, y, w, rate):
        return descent_step(x, y, w, 0.05)

    assert "from-elsewhere" in failing(fixed, "descent_step", FLOAT64)
