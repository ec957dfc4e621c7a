"""This module checks the caller's x and y, and turns them into the X and y of the equations."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain
from typing import Generic, Union, cast

from ..data.containers import Data, Layout, all_cells, flattened, layout_of, single_column
from ..data.foreign import require_same_index
from ..data.pieces import is_sequence, pieces
from ..data.selection import require_intercept
from ..errors import PureregError, ShapeError
from ..linalg import Matrix, Scalar, Vector
from ..linalg.matrix import checked_rows
from ..linalg.scalar import Number, OtherScalar, checked, common_type, convert

Predictors = Union[
    Iterable[Scalar],
    Iterable[Iterable[Scalar]],
    Iterable[Mapping[str, Scalar]],
    Mapping[str, Iterable[Scalar]],
]


@dataclass(frozen=True)
class GivenData(Generic[Scalar]):
    """X and y in the one number type that a solver works in, and the numbers as they were given.

    The two differ where types are mixed: beside floats, the int 10¹⁸ + 1 becomes 10¹⁸.
    """

    X: Matrix[Scalar]
    y: Vector[Scalar]
    given_rows: Sequence[Sequence[Number]]
    given_targets: Sequence[Number]

    def exact(self) -> tuple[Matrix[Fraction], Vector[Fraction]]:
        """X and y with the caller's own values, none of them rounded."""
        return _converted(self.given_rows, self.given_targets, Fraction)


def design(
    x: Predictors[Scalar], y: Iterable[Scalar], intercept: bool = True
) -> tuple[Matrix[Scalar], Vector[Scalar]]:
    """The X and y that the equations take. With an intercept, x₀ = 1 goes in front of each row.

    >>> design([5.0, 7.0], [1, 2])
    (Matrix([[1.0, 5.0], [1.0, 7.0]]), Vector([1.0, 2.0]))
    """
    data = read_observations(x, y, intercept)
    return data.X, data.y


def read_observations(
    x: Predictors[Scalar], y: Iterable[Scalar], intercept: bool, mixed_with: Iterable[Number] = ()
) -> GivenData[Scalar]:
    """Check x and y, and convert them to the number type that they and `mixed_with` share."""
    require_intercept(intercept)
    layout = layout_of(cast("Data", x), {})
    # Rows are paired with y by position, so the labels of pandas objects must agree with that.
    require_same_index({"x": x, **{name: layout.container(name) for name in layout.names}, "y": y})
    rows = checked_predictors(layout)
    given_targets = flattened(values_in_order(single_column(y), "y"))
    if any(map(is_sequence, given_targets)):
        raise ShapeError("y needs one number for each row. Are x and y swapped? x comes first")
    targets = [checked(value, f"y, row {i}") for i, value in enumerate(given_targets)]
    if len(rows) != len(targets):
        raise ShapeError(
            f"x has {len(rows)} rows but y has {len(targets)}; give a row of x for each value of "
            "y. list(zip(*x)) turns columns into rows"
        )

    numbers: Iterable[Number] = chain(*rows, targets, mixed_with)
    number_type = common_type(cast("Iterable[Scalar]", numbers))
    if intercept:
        for row in rows:
            row.insert(0, number_type(1))
    X, target = _converted(rows, targets, number_type)
    return GivenData(X, target, rows, targets)


def checked_predictors(layout: Layout) -> list[list[Number]]:
    """The checked rows of x, in any layout that `fit` takes."""
    rows = list(zip(*all_cells(layout).values()))
    try:
        return checked_rows(rows)
    except PureregError as error:
        raise type(error)(f"x: {error}") from None


def values_in_order(values: object, label: str) -> list[object]:
    """The values as a list. A dict or a set is refused, since its order means nothing."""
    return [value for piece in pieces(values, label) for value in piece]


def _converted(
    rows: Sequence[Sequence[Number]], targets: Sequence[Number], number_type: type[OtherScalar]
) -> tuple[Matrix[OtherScalar], Vector[OtherScalar]]:
    X = Matrix.unchecked([convert(number, number_type) for number in row] for row in rows)
    y = Vector.unchecked(convert(number, number_type) for number in targets)
    return X, y
