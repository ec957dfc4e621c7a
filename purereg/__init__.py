"""Exact linear regression in pure Python.

>>> fit([1, 2, 4], [2, 3, 8]).coefficients
(-0.5, 2.0714285714285716)
"""

from . import textbook
from .errors import PureregError
from .linalg import Matrix, Vector
from .model import Fit, Moments, compare, fit, fit_file, fit_formula
from .model.regression import _unpickle as _unpickle

__version__ = "0.3.0"
__all__ = [
    "Fit",
    "Matrix",
    "Moments",
    "PureregError",
    "Vector",
    "compare",
    "fit",
    "fit_file",
    "fit_formula",
    "textbook",
]
