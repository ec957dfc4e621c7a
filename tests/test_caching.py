"""A fit gives the same numbers after Ctrl-C at any point, and in any number of threads."""

import decimal
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from purereg import Moments, fit
from purereg.model import Fit
from purereg.model.fit_statistics import state_of
from purereg.model.rank_rule import RankRule
from purereg.model.regression import solved
from purereg.textbook.distributions import t_two_sided

from .support import ROOT

PACKAGE = str(ROOT / "purereg")


def data(columns):
    """Row 0 has a level to itself, so its residual is exactly 0, which takes many stages."""
    r = random.Random(0)
    rows = columns + 8
    x = {f"x{j}": [r.gauss(0, 1) for _ in range(rows)] for j in range(columns)}
    x["twice"] = [2 * value for value in x["x0"]]
    x["g"] = ["alone", *(r.choice("ab") for _ in range(rows - 1))]
    return x, [r.gauss(0, 1) for _ in range(rows)]


def everything(result, x, y):
    return (
        result.residuals(x, y),
        result.summary(),
        result.to_dict(),
        result.exact_coefficients,
        result.covariance,
        result.cooks_distance(x, y),
    )


def interrupted(work, at):
    """Run the work, with Ctrl-C before that line of the package. Returns how many lines ran."""
    lines = 0

    def trace(frame, event, _):
        nonlocal lines
        if not frame.f_code.co_filename.startswith(PACKAGE):
            return None
        lines += event == "line"
        if lines == at:
            raise KeyboardInterrupt
        return trace

    before = sys.gettrace()
    sys.settrace(trace)
    try:
        work()
    except KeyboardInterrupt:
        pass
    finally:
        sys.settrace(before)
    return lines


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
@pytest.mark.parametrize("dependent", ["drop", "min-norm"])
def test_ctrl_c_anywhere_leaves_a_fit_whole(dependent):
    x, y = data(2)
    parts = state_of(fit(x, y, dependent=dependent)), RankRule(dependent)
    expected = everything(Fit(*parts), x, y)
    assert expected[0][0] == 0
    total = interrupted(lambda: everything(Fit(*parts), x, y), None)
    for at in range(1, total, total // 60):
        result = Fit(*parts)
        interrupted(lambda result=result: everything(result, x, y), at)
        assert everything(result, x, y) == expected, at


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_ctrl_c_at_every_line_of_a_refinement():
    x, y = data(1)
    parts = state_of(fit(x, y, dependent="drop")), RankRule("drop")
    expected = Fit(*parts).exact_coefficients
    for at in range(1, 400):
        result = solved(*parts)
        interrupted(lambda result=result: result.exact_coefficients, at)
        assert result.exact_coefficients == expected, at


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_ctrl_c_adds_all_of_a_batch_or_none():
    x, y = data(1)
    once = Moments().update(x, y)
    total = interrupted(lambda: Moments().update(x, y).update(x, y), None)
    for at in range(1, total // 2, 7):
        moments = Moments().update(x, y)
        interrupted(lambda moments=moments: moments.update(x, y), at)
        assert moments in (once, once + once)


def test_ctrl_c_leaves_the_callers_decimal_context_alone():
    def work():
        return t_two_sided(1.5, 7)

    work()
    before = decimal.getcontext()
    for at in range(1, interrupted(work, None) + 1):
        interrupted(work, at)
        assert decimal.getcontext() is before, at


def test_threads_can_share_a_fit():
    x, y = data(12)
    parts = state_of(fit(x, y, dependent="drop")), RankRule("drop")
    expected = everything(Fit(*parts), x, y)
    before = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        for result in (Fit(*parts), solved(*parts)):
            with ThreadPoolExecutor(4) as pool:
                found = list(pool.map(lambda each: everything(each, x, y), [result] * 4))
            assert found == [expected] * 4
    finally:
        sys.setswitchinterval(before)
