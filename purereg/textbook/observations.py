"""From the caller's x and y to a design matrix and a target of one number type."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from typing import Union, cast

from ..errors import PureregError, ShapeError
from ..linalg import Matrix, Scalar, Vector
from ..linalg.scalar import Number, checked, common_zero, convert

Predictors = Union[Iterable[Scalar], Iterable[Iterable[Scalar]], Mapping[str, Iterable[Scalar]]]


def design(
    x: Predictors[Scalar], y: Iterable[Scalar], intercept: bool = True, also: Iterable[Number] = ()
) -> tuple[Matrix[Scalar], Vector[Scalar]]:
    """X, with the ones of equation 24 in front, and y, in a type that suits `also` too.

    >>> design([5.0, 7.0], [1, 2])
    (Matrix([[1.0, 5.0], [1.0, 7.0]]), Vector([1.0, 2.0]))
    """
    items: Iterable[object] = x
    if hasattr(x, "items") and getattr(x, "ndim", 2) == 2:
        columns = {name: list(column) for name, column in x.items()}
        lengths = {name: len(column) for name, column in columns.items()}
        if len(set(lengths.values())) > 1:
            raise ShapeError(f"the columns of x differ in length: {lengths}")
        items = zip(*columns.values())
    rows = [i if isinstance(i, Iterable) and not isinstance(i, str) else [i] for i in items]
    try:
        matrix = Matrix(cast("list[Iterable[Scalar]]", rows))
    except PureregError as error:
        raise type(error)(f"x: {error}") from None
    target: list[Number] = [checked(value, f"y, row {i}") for i, value in enumerate(y)]
    if len(matrix) != len(target):
        raise ShapeError(f"x has {len(matrix)} rows but y has {len(target)}")
    zero = cast("Scalar", common_zero([matrix[0, 0], *target, *also]))
    ones = [convert(1, zero)] if intercept else []
    return (
        Matrix(ones + [convert(value, zero) for value in row] for row in matrix),
        Vector(convert(value, zero) for value in target),
    )
