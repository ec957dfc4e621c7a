"""The regression that users see: from rows to moments, and from moments to a fit."""

from .comparison import compare
from .fitting import fit, fit_file, fit_formula
from .regression import Fit, Moments

__all__ = ["Fit", "Moments", "compare", "fit", "fit_file", "fit_formula"]
