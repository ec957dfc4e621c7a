"""The cases for solvers that fit only a line."""

from purereg.conformance.cases.suite import FAMILIES
from purereg.testing import cases

from ...candidates import judged, truths
from ...support import inner


def plain_lines():
    return [case for case in cases() if len(case.x[0]) == 1 and case.intercept and not case.weights]


def test_the_plainest_solver_meets_80_cases_and_every_family_has_a_line():
    assert len(plain_lines()) >= 80
    assert {case.family for case in cases() if len(case.x[0]) == 1} == set(FAMILIES)


def test_a_line_by_centred_sums_fails_on_a_constant_tenth_and_near_1e160():
    def line(x, y, *_):
        mean_x, mean_y = sum(row[0] for row in x) / len(x), sum(y) / len(y)
        dx = [row[0] - mean_x for row in x]
        slope = inner(dx, y) / inner(dx, dx)
        return [mean_y - slope * mean_x, slope]

    failed = {each.case.id for each in judged(line, plain_lines()) if each.verdict == "wrong"}
    assert {"dependent/line-tenths-3", "scale/line-x-squares-large"} <= failed
    assert 1e159 < max(max(truths()["scale/line-x-squares-large"].case.x)) < 1e161
