"""This package offers a scikit-learn estimator that needs no scikit-learn."""

from .errors import NotFittedError
from .regression import LinearRegression
from .regression import _unpickle as _unpickle

__all__ = ["LinearRegression", "NotFittedError"]
