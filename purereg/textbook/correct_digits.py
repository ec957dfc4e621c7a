"""This module checks that a solver's w has 6 correct digits for the data, and raises if not.

The section "Verifying an answer" of docs/spec.md derives the check, as equations V1 to V4.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from decimal import Decimal, Overflow, getcontext
from fractions import Fraction
from math import isfinite

from ..errors import DependentColumnsError, PureregError, SingularMatrixError
from ..linalg import Matrix, Scalar, Vector
from ..linalg.scalar import Number, OtherScalar, roundoff
from ..support.formatting import counted
from ..support.progress import report
from .equations import residuals
from .observations import GivenData

DIGITS = 6
USE_FIT = "use purereg.fit, which is exact"
# Each correction gains at least about 2 digits, and one or two are nearly always enough.
_MOST_CORRECTIONS = 40


def verify(
    w: Vector[Scalar], data: GivenData[OtherScalar], inverse: Matrix[Fraction] | None = None
) -> None:
    """Equation V1: find how far w misses the answer, and raise unless that leaves 6 digits.

    `inverse` is a trusted (XᵀX)⁻¹, for a caller that has one already.
    """
    if w.number_type is Fraction:
        return  # Nothing was rounded.
    if inverse is None:
        inverse = trusted_inverse(data.X)
    if not all_finite(w):
        raise _overflow(w.number_type)

    X, y = data.exact()
    sizes = natural_sizes(X, y)
    claimed = answer = w.to(Fraction)
    for _ in range(_MOST_CORRECTIONS):
        report("verifying the answer")
        correction = inverse @ (X.T @ residuals(X, y, answer))  # (V1), with nothing rounded
        is_settled = has_digits(answer, correction, sizes, DIGITS + 1)
        answer = answer + correction
        if is_settled:
            break
    if not (is_settled and has_digits(claimed, answer - claimed, sizes, DIGITS)):
        raise _too_few_digits(w.number_type)


def trusted_inverse(X: Matrix[Scalar]) -> Matrix[Fraction]:
    """Equation V2: C = (XᵀX)⁻¹, computed in X's number type and returned as Fractions.

    Raises an error unless C has about 2 correct digits.

    >>> trusted_inverse(Matrix([[1.0, 1.0], [1.0, 1.0 + 2**-24]]))
    Traceback (most recent call last):
    purereg.errors.DependentColumnsError: the column of w1 depends on the earlier ones, ...
    """
    N = len(X)
    u = roundoff(X.number_type)
    if 100 * N * u >= 1:  # The precision is too low for any columns, so do not blame them.
        raise _too_few_digits(X.number_type)
    with naming_the_cause(X):
        A = X.T @ X
        C = A.inverse().to(Fraction)
        # Go from the last column, so that the error names one that depends on earlier ones.
        for j in reversed(range(len(A))):
            if not 0 <= 100 * N * u * Fraction(A[j, j]) * C[j, j] < 1:  # (V2)
                raise SingularMatrixError(j)
    return C


def has_digits(
    w: Vector[Fraction], m: Vector[Fraction], sizes: Iterable[Fraction], digits: int
) -> bool:
    """Equations V3 and V4: whether w has `digits` correct digits, if the answer is w + m.

    >>> has_digits(Vector([1000]), Vector([1]), sizes=[1000], digits=3)
    True
    """
    for w_j, m_j, s_j in zip(w, m, sizes):
        is_close = abs(m_j) <= abs(w_j) / 10**digits  # (V3)
        counts_as_zero = abs(w_j + m_j) <= s_j / 10**12  # (V4)
        is_negligible = abs(m_j) <= s_j / 10 ** (digits + 3)
        if not (is_close or (counts_as_zero and is_negligible)):
            return False
    return True


def natural_sizes(X: Matrix[Fraction], y: Vector[Fraction]) -> list[Fraction]:
    """sⱼ of (V4): the coefficient at which column j alone would span the range of y.

    >>> print(*natural_sizes(Matrix([[1, 1], [1, -2]]), Vector([3, 9])))
    6 3
    """
    spread = max(y) - min(y)
    if spread == 0:
        spread = abs(y[0]) or Fraction(1)
    return [spread / max(map(abs, column)) for column in X.T]


def all_finite(values: Iterable[Number]) -> bool:
    """Whether no value has overflowed."""
    for value in values:
        if isinstance(value, float) and not isfinite(value):
            return False
        if isinstance(value, Decimal) and not value.is_finite():
            return False
    return True


@contextmanager
def naming_the_cause(X: Matrix[Scalar]) -> Iterator[None]:
    """Turn a singular matrix or an overflow into an error that names the cause in the data."""
    try:
        yield
    except SingularMatrixError as error:
        if not all_finite(column @ column for column in X.T):
            raise _overflow(X.number_type) from None
        N, size = X.shape
        if size > N:
            raise DependentColumnsError(
                f"{counted(N, 'row')} cannot determine {size} coefficients; give more rows"
            ) from None
        raise _dependence(error.column, X.number_type) from None
    except Overflow:  # Decimals raise where floats go on to infinity.
        raise _overflow(X.number_type) from None


def _dependence(column: int, number_type: type[Number]) -> DependentColumnsError:
    fault = "depends on the earlier ones" if column > 0 else "is 0 or depends on the others"
    if number_type is not Fraction:
        fault += f", exactly or too nearly for {_arithmetic(number_type)}"
    return DependentColumnsError(f"the column of w{column} {fault}; {USE_FIT} and shows the cause")


def _overflow(number_type: type[Number]) -> PureregError:
    return PureregError(f"the sums overflow {_arithmetic(number_type)}; {USE_FIT}")


def _too_few_digits(number_type: type[Number]) -> PureregError:
    return PureregError(
        f"rounding to {_arithmetic(number_type)} leaves under {DIGITS} correct digits on these "
        f"data; {USE_FIT}"
    )


def _arithmetic(number_type: type[Number]) -> str:
    return f"Decimals of precision {getcontext().prec}" if number_type is Decimal else "floats"
