"""Other libraries' solvers, each with its default settings unless its name says otherwise."""

import statistics
import warnings

import numpy as np
import statsmodels.api as sm
from scipy import linalg, stats
from sklearn.linear_model import LinearRegression

from purereg.conformance.judging.answer import Answer


def design(x, intercept, dtype=float):
    return np.array([[1.0] * intercept + row for row in x], dtype)


def weighted(x, y, intercept, weights, dtype):
    roots = np.sqrt(np.array(weights or [1.0] * len(y), dtype))
    return design(x, intercept, dtype) * roots[:, None], np.array(y, dtype) * roots


def householder(x, y, intercept, weights, dtype=float):
    """LAPACK's QR, with the usual test of rank."""
    a, b = weighted(x, y, intercept, weights, dtype)
    q, r = linalg.qr(a, mode="economic")
    lengths = np.array([linalg.norm(column) for column in a.T])
    if len(a) < len(a.T) or any(abs(np.diag(r)) <= 10 * np.finfo(dtype).eps * lengths):
        raise ValueError("dependent columns")
    return linalg.solve_triangular(r, q.T @ b)


def householder_with_statistics(x, y, intercept, weights, dtype=float):
    w = householder(x, y, intercept, weights, dtype)
    a, b = weighted(x, y, intercept, weights, dtype)
    df = int(np.count_nonzero(weights or [1] * len(y))) - len(w)
    inverse = linalg.solve_triangular(linalg.qr(a, mode="economic")[1], np.eye(len(w), dtype=dtype))
    residual = linalg.norm(b - a @ w)
    mean = np.average(np.array(y, dtype), weights=weights) if intercept else 0
    total = linalg.norm(b - a[:, 0] * mean)
    with np.errstate(all="ignore"):
        errors = np.array([linalg.norm(row) for row in inverse]) * residual / np.sqrt(df)
        reach = stats.t.ppf(0.975, df) * errors
        return with_statistics(
            w,
            standard_errors=errors,
            t_values=w / errors,
            p_values=2 * stats.t.sf(abs(w / errors), df),
            confidence_intervals=np.column_stack([w - reach, w + reach]),
            r_squared=1 - np.divide(residual, total) ** 2,
            residual_df=df,
            predictions=design(x, intercept, dtype) @ w,
        )


def with_statistics(w, **arrays):
    given = {key: tuple(map(float, np.ravel(values))) for key, values in arrays.items()}
    return Answer("coefficients", "", tuple(map(float, w)), given)


def lstsq(x, y, intercept, weights):
    return np.linalg.lstsq(*weighted(x, y, intercept, weights, float))[0]


def scikit_learn(x, y, intercept, weights):
    with warnings.catch_warnings(action="ignore"):
        model = LinearRegression(fit_intercept=intercept).fit(x, y, weights)
    return [*[model.intercept_] * intercept, *model.coef_]


def statsmodels_fit(x, y, intercept, weights):
    with warnings.catch_warnings(action="ignore"):
        return sm.WLS(y, design(x, intercept), weights or 1.0, hasconst=intercept).fit()


def statsmodels(*case):
    return statsmodels_fit(*case).params


def statsmodels_with_statistics(*case):
    found = statsmodels_fit(*case)
    with warnings.catch_warnings(action="ignore"):
        return with_statistics(
            found.params,
            standard_errors=found.bse,
            t_values=found.tvalues,
            p_values=found.pvalues,
            confidence_intervals=found.conf_int(),
            r_squared=found.rsquared,
            residual_df=found.df_resid,
            predictions=found.fittedvalues,
        )


def standard_library(x, y, intercept, weights):
    if weights or len(x[0]) > 1:
        return Answer("skip", "one predictor and no weights only")
    line = statistics.linear_regression([row[0] for row in x], y, proportional=not intercept)
    return [*[line.intercept] * intercept, line.slope]
