"""Exact linear regression in pure Python.

>>> fit([1, 2, 4], [2, 3, 8]).coefficients
(-0.5, 2.0714285714285716)
"""

from typing import TYPE_CHECKING

from . import textbook
from .errors import PureregError
from .linalg import Matrix, Vector
from .model import Fit, Moments, compare, fit, fit_formula
from .model.regression import _unpickle as _unpickle
from .support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from .model.file_fitting import fit_file
else:
    __getattr__, __dir__ = lazy_exports(__name__, {"model.file_fitting": ["fit_file"]})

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
