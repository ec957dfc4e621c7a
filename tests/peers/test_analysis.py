"""Tests, robust errors and diagnostics against statsmodels, on random problems."""

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from statsmodels.stats.anova import anova_lm
from statsmodels.stats.stattools import durbin_watson

from purereg import compare, fit_formula

FORMULA = "y ~ g + a + b + a:b"  # In the order in which both put the terms.
KINDS = ["classical", "hc0", "hc1", "hc2", "hc3", "cluster", "newey_west"]


def close(expected):
    return pytest.approx(np.asarray(expected, dtype=float).ravel().tolist(), rel=1e-8)


def problem(seed):
    r = np.random.default_rng(seed)
    rows = int(r.integers(30, 120))
    frame = pd.DataFrame({"a": r.normal(size=rows), "b": r.uniform(1, 4, rows)})
    frame["g"], frame["firm"] = r.choice(list("uvw"), rows), r.integers(0, 12, rows)
    frame["w"] = r.uniform(0.2, 3, rows) if seed % 2 else 1.0
    frame["y"] = frame.a + r.normal(size=rows) * frame.b + frame.firm / 5
    return frame


def both(frame, kind, lags):
    ours, model = fit_formula(FORMULA, frame, "w"), smf.wls(FORMULA, frame, weights=frame.w)
    if kind == "classical":
        return ours, model.fit()
    if kind == "cluster":
        theirs = model.fit(cov_type="cluster", cov_kwds={"groups": frame.firm}, use_t=True)
        return ours.robust(frame, cluster="firm"), theirs
    if kind == "newey_west":
        options = {"maxlags": lags, "use_correction": False}
        theirs = model.fit(cov_type="HAC", cov_kwds=options, use_t=True)
        return ours.robust(frame, newey_west=lags), theirs
    return ours.robust(frame, errors=kind), model.fit(cov_type=kind.upper(), use_t=True)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("seed", range(8))
def test_errors_and_tests(seed, kind):
    frame = problem(seed)
    ours, theirs = both(frame, kind, lags=1 + seed)
    assert ours.standard_errors == close(theirs.bse)
    assert ours.p_values == close(theirs.pvalues)
    assert [end for pair in ours.confidence_intervals() for end in pair] == close(theirs.conf_int())
    assert [ours.f_statistic, ours.f_p_value] == close([theirs.fvalue, theirs.f_pvalue])
    test, expected = (
        ours.test("a = 2*b + 1", "g[v] = g[w]"),
        theirs.f_test("a = 2*b + 1, g[T.v] = g[T.w]"),
    )
    assert [test.f_statistic, test.p_value] == close([expected.fvalue, expected.pvalue])


@pytest.mark.parametrize("errors", [None, "hc0", "hc3"])
@pytest.mark.parametrize("seed", range(0, 8, 2))
def test_the_anova_table(seed, errors):
    frame, formula = problem(seed), "y ~ g*a + a*b"
    ours, theirs = fit_formula(formula, frame), smf.ols(formula, frame).fit()
    rows = (ours.robust(frame, errors=errors) if errors else ours).anova_table()[:-1]
    names = [row.name for row in rows]
    assert [row.sum_of_squares for row in rows] == close(anova_lm(theirs, typ=2).sum_sq[names])
    table = anova_lm(theirs, typ=2, robust=errors)
    assert [row.f_statistic for row in rows] == close(table.F[names])
    assert [row.p_value for row in rows] == close(table["PR(>F)"][names])


@pytest.mark.parametrize("seed", range(0, 12, 2))
def test_terms_nested_models_and_diagnostics(seed):
    frame = problem(seed)
    ours, theirs = fit_formula(FORMULA, frame), smf.ols(FORMULA, frame).fit()
    table = anova_lm(theirs, typ=2)
    assert [test.f_statistic for test in ours.term_tests()] == close(table.F[["g", "a:b"]])
    test = compare(fit_formula("y ~ b", frame), ours)
    assert [test.f_statistic, test.p_value] == close(
        theirs.compare_f_test(smf.ols("y ~ b", frame).fit())[:2]
    )
    influence, score = theirs.get_influence(), ours.score(frame)
    assert ours.studentised_residuals(frame) == close(influence.resid_studentized_external)
    assert [score.leave_one_out_rmse] == close(np.sqrt(np.mean(influence.resid_press**2)))
    assert [score.durbin_watson] == close(durbin_watson(theirs.resid))
