"""The regression that users see: from rows to moments, and from moments to a fit."""

from .moments import Moments, fit
from .result import Fit
from .state import Source

__all__ = ["Fit", "Moments", "Source", "fit"]
