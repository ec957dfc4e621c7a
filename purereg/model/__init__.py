"""This package is the regression that users see. It sums rows into moments, and fits those."""

from .comparison import compare
from .fitting import fit, fit_formula
from .regression import Fit, Moments

__all__ = ["Fit", "Moments", "compare", "fit", "fit_formula"]
