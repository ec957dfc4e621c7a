"""This package has immutable vectors and matrices of floats, Fractions or Decimals."""

from .gauss_jordan import Pivot, eliminate
from .matrix import Matrix
from .scalar import Scalar, total
from .vector import Vector, matched

__all__ = ["Matrix", "Pivot", "Scalar", "Vector", "eliminate", "matched", "total"]
