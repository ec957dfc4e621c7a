"""This module words the errors for operations that Vector and Matrix do not allow.

Each message says what to type instead.
"""

from __future__ import annotations

from numbers import Number
from typing import TYPE_CHECKING, NoReturn

from ..errors import ShapeError

_WHERE_V = "where v is the Vector or a row of the Matrix"
_ROUNDING = f"write [round(a, 2) for a in v.to(float)], {_WHERE_V}"


class Array:
    """The base of Vector and Matrix.

    Its methods refuse operations that neither class has. A type checker rejects most of those too.
    """

    def __radd__(self, other: NoReturn) -> NoReturn:
        raise mismatch("add", other, self)

    def __rsub__(self, other: NoReturn) -> NoReturn:
        raise mismatch("subtract", other, self)

    def __pow__(self, exponent: NoReturn) -> NoReturn:
        raise TypeError(
            "there is no **; write v @ v for a sum of squares, A @ A for a square, and "
            "A.inverse() for the inverse"
        )

    def __round__(self, *digits: NoReturn) -> NoReturn:
        raise TypeError(f"round takes one number; {_ROUNDING}")

    def __format__(self, specification: str) -> str:
        if specification:
            raise TypeError(f"a format takes one number; {_ROUNDING}")
        return str(self)

    def __setitem__(self, index: NoReturn, value: NoReturn) -> NoReturn:
        name = type(self).__name__
        raise TypeError(f"a {name} cannot be changed; change its tolist(), and make a new {name}")

    if not TYPE_CHECKING:  # A checker that saw these methods would let the mistakes pass.

        def __float__(self) -> NoReturn:
            raise TypeError(
                f"float takes one number; write float(v[0]), or v.to(float) for all, {_WHERE_V}"
            )

        def __getattr__(self, name: str) -> NoReturn:
            known = ", ".join(own for own in dir(type(self)) if not own.startswith("_"))
            raise AttributeError(
                f"a {type(self).__name__} has no {name!r}, only {known}. For the rest use "
                "Python's own functions, as in the mean sum(v) / len(v)"
            )


def mismatch(verb: str, left: object, right: object) -> ShapeError:
    """The error for two operands whose types do not go together.

    >>> print(mismatch("add", [1], [2]))
    cannot add list and list; make it a Vector or a Matrix, as in Vector([1, 2]) or ...
    """
    if isinstance(left, Array) and isinstance(right, Array):
        remedy = "give two Vectors or two matrices. A[:, 0] is a column of a Matrix as a Vector"
    elif callable(left) or callable(right):
        remedy = "call it, as in A.inverse()"
    elif not (isinstance(left, Number) or isinstance(right, Number)):
        remedy = "make it a Vector or a Matrix, as in Vector([1, 2]) or Matrix([[1, 2], [3, 4]])"
    elif verb == "multiply":
        remedy = "use * for a multiple"
    elif verb == "stack":
        remedy = "give a Vector with one entry for each row"
    else:
        first, second = ("a" if isinstance(each, Array) else repr(each) for each in (left, right))
        entry = f"{first} {'-' if verb == 'subtract' else '+'} {second}"
        remedy = f"numbers are not broadcast, so write Vector({entry} for a in v), {_WHERE_V}"
    return ShapeError(f"cannot {verb} {type(left).__name__} and {type(right).__name__}; {remedy}")


def require_one_list(more: tuple[object, ...]) -> None:
    """Refuse extra arguments to a constructor, a sign that the outer brackets are missing."""
    if more:
        raise ShapeError("give one list, as in Vector([1, 2]) or Matrix([[1, 2], [3, 4]])")


def unequal_inner_sizes(left: tuple[int, ...], right: tuple[int, ...]) -> ShapeError:
    """The error for a product of two shapes that do not go together."""
    return ShapeError(
        f"cannot multiply shapes {left} and {right}: the inner sizes {left[-1]} and {right[0]} "
        "must be equal. Is a transpose, .T, or a column of ones missing?"
    )
