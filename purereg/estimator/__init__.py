"""This package offers a scikit-learn estimator that needs no scikit-learn."""

from .linear_regression import LinearRegression
from .linear_regression import _unpickle as _unpickle
from .sklearn_errors import NotFittedError

__all__ = ["LinearRegression", "NotFittedError"]
