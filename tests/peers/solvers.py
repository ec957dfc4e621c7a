"""Other libraries' solvers, each with its default settings unless its name says otherwise."""

import statistics
import warnings

import numpy as np
import statsmodels.api as sm
from sklearn.linear_model import LinearRegression

from purereg.conformance.protocol import Answer


def design(x, intercept, dtype=float):
    return np.array([[1.0] * intercept + row for row in x], dtype)


def weighted(x, y, intercept, weights, dtype):
    roots = np.sqrt(np.array(weights or [1.0] * len(y), dtype))
    return design(x, intercept, dtype) * roots[:, None], np.array(y, dtype) * roots


def householder(x, y, intercept, weights, dtype=float):
    """LAPACK's QR, with the usual test of rank."""
    from scipy import linalg

    a, b = weighted(x, y, intercept, weights, dtype)
    q, r = linalg.qr(a, mode="economic")
    lengths = np.array([linalg.norm(column) for column in a.T])
    if len(a) < len(a.T) or any(abs(np.diag(r)) <= 10 * np.finfo(dtype).eps * lengths):
        raise ValueError("dependent columns")
    return linalg.solve_triangular(r, q.T @ b)


def lstsq(x, y, intercept, weights):
    return np.linalg.lstsq(*weighted(x, y, intercept, weights, float))[0]


def scikit_learn(x, y, intercept, weights):
    with warnings.catch_warnings(action="ignore"):
        model = LinearRegression(fit_intercept=intercept).fit(x, y, weights)
    return [*[model.intercept_] * intercept, *model.coef_]


def statsmodels(x, y, intercept, weights, method="pinv", with_statistics=False):
    with warnings.catch_warnings(action="ignore"):
        found = sm.WLS(y, design(x, intercept), weights or 1.0, hasconst=intercept).fit(method)
        if not with_statistics:
            return found.params
        statistics = tuple(map(float, found.bse)), float(found.rsquared), float(found.df_resid)
    return Answer("coefficients", "", tuple(map(float, found.params)), *statistics)


def standard_library(x, y, intercept, weights):
    if weights or len(x[0]) > 1:
        return Answer("skip", "one predictor and no weights only")
    line = statistics.linear_regression([row[0] for row in x], y, proportional=not intercept)
    return [*[line.intercept] * intercept, line.slope]
