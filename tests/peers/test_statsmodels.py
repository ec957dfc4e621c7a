import numpy as np
import pytest
import statsmodels.api as sm
from statsmodels.stats.outliers_influence import OLSInfluence, variance_inflation_factor

from purereg import fit

NAMES = {
    "coefficients": "params",
    "standard_errors": "bse",
    "t_values": "tvalues",
    "p_values": "pvalues",
    "r_squared": "rsquared",
    "adjusted_r_squared": "rsquared_adj",
    "f_statistic": "fvalue",
    "f_p_value": "f_pvalue",
    "log_likelihood": "llf",
    "residual_df": "df_resid",
}


def close(values):
    return pytest.approx(np.asarray(values), rel=1e-8, abs=1e-300)


@pytest.mark.parametrize("seed", range(15))
@pytest.mark.parametrize("intercept", [True, False])
@pytest.mark.parametrize("weighted", [True, False])
def test_random_problems(seed, intercept, weighted):
    r = np.random.default_rng(seed)
    rows, columns = r.integers(10, 60), r.integers(1, 6)
    x = r.normal(1, 2, (rows, columns))
    y = x @ r.normal(size=columns) + r.normal(2, 3, rows)
    weights = r.uniform(0.1, 9, rows) if weighted else np.ones(rows)
    design = sm.add_constant(x) if intercept else x
    ours, theirs = fit(x, y, intercept, weights), sm.WLS(y, design, weights).fit()

    for own, other in NAMES.items():
        assert getattr(ours, own) == close(getattr(theirs, other)), own
    # statsmodels does not count the variance as a parameter.
    assert (ours.aic, ours.bic) == close([theirs.aic + 2, theirs.bic + np.log(rows)])
    assert ours.residual_standard_error**2 == close(theirs.scale)
    assert ours.anova[:2] == close([theirs.ess, theirs.ssr])
    assert np.array(ours.covariance) == close(theirs.cov_params())
    assert np.array(ours.confidence_intervals(0.9)) == close(theirs.conf_int(0.1))

    frame = theirs.get_prediction(design, weights=weights).summary_frame(0.01)
    for kind, prefix in [("confidence", "mean"), ("prediction", "obs")]:
        expected = frame[["mean", f"{prefix}_ci_lower", f"{prefix}_ci_upper"]]
        assert np.array(ours.predict_intervals(x, kind, 0.99, weights)) == close(expected)

    root = np.sqrt(weights)
    influence = OLSInfluence(sm.OLS(y * root, design * root[:, None]).fit())
    assert ours.residuals(x, y) == close(theirs.resid)
    assert ours.leverage(x, weights) == close(influence.hat_matrix_diag)
    assert ours.standardised_residuals(x, y, weights) == close(influence.resid_studentized_internal)
    assert ours.cooks_distance(x, y, weights) == close(influence.cooks_distance[0])
    if intercept and not weighted and columns > 1:
        factors = [variance_inflation_factor(design, j + 1) for j in range(columns)]
        assert ours.variance_inflation_factors == close(factors)
