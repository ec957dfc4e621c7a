"""This module defines the cases of `check --steps`, each a single step of a textbook method."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from .case import NamedCase
from .precision import Precision
from .synthetic import Dice

_FIELDS = {
    "transpose": ("a",),
    "multiply": ("a", "b"),
    "inverse": ("a",),
    "moment_sums": ("x", "y"),
    "descent_step": ("x", "y", "w", "rate"),
}
STEPS = tuple(_FIELDS)
"""The names of the steps, in the order in which a new implementation would build them."""

Rows = Sequence[Sequence[float]]
Cell = TypeVar("Cell")
_FEW_DIGITS = "results cut to integers, or printed with too few digits"


@dataclass(frozen=True, repr=False)
class StepCase(NamedCase):
    """A case for the step that its family names. Fields that the step does not take are empty."""

    a: Rows = ()
    b: Rows = ()
    x: Rows = ()
    """One column for the moment sums, or the design matrix with its ones for a descent step."""
    y: Sequence[float] = ()
    w: Sequence[float] = ()
    rate: float = 0.0

    def request(self) -> dict[str, object]:
        fields = {name: getattr(self, name) for name in _FIELDS[self.family]}
        if self.family == "moment_sums":
            fields["x"] = [value for (value,) in self.x]
        return {"id": self.id, "step": self.family, **fields}

    @property
    def size(self) -> int:
        """How many numbers the case's matrices and vectors hold."""
        return sum(map(len, [*self.a, *self.b, *self.x, self.y, self.w]))

    @property
    def gives_a_matrix(self) -> bool:
        """Whether the result is a list of rows, and not a flat list."""
        return bool(self.a)

    def shaped(self, rows: Sequence[Sequence[Cell]]) -> tuple[object, ...]:
        """Shape a result as the protocol requires. Pass a vector as a matrix of one column."""
        if self.gives_a_matrix:
            return tuple(map(tuple, rows))
        return tuple(cell for row in rows for cell in row)

    def rounded(self, precision: Precision) -> StepCase:
        """Return a copy of the case with every number rounded to the precision."""
        a, b, x, (y, w) = (
            [list(map(precision.round, row)) for row in rows]
            for rows in (self.a, self.b, self.x, [self.y, self.w])
        )
        return replace(self, a=a, b=b, x=x, y=y, w=w, rate=precision.round(self.rate))


def step_cases(precision: Precision) -> list[StepCase]:
    """Return the cases in the order of the steps, with every number rounded to the precision."""
    makers = (_transposes, _products, _inverses, _moment_sums, _descent_steps)
    return [case.rounded(precision) for make in makers for case in make(Dice(make.__name__))]


def _transposes(dice: Dice) -> Iterator[StepCase]:
    def case(name: str, catches: str, a: Rows) -> StepCase:
        return StepCase(f"transpose/{name}", catches, a)

    yield case("square", "entries swapped twice, or overwritten", [[1, 2], [3, 4]])
    yield case("wide", "a matrix assumed to be square", [[1, 2, 3], [4, 5, 6]])
    yield case("tall", "a matrix assumed to be square", [[1, 2], [3, 4], [5, 6]])
    yield case("one-row", "a single row taken for a flat list", [[1, 2, 3, 4, 5]])
    yield case("one-column", "a single column taken for a flat list", [[1], [2], [3], [4], [5]])
    yield case("5-by-4", _FEW_DIGITS, dice.rows(5, 4))


def _products(dice: Dice) -> Iterator[StepCase]:
    def case(name: str, catches: str, a: Rows, b: Rows) -> StepCase:
        return StepCase(f"multiply/{name}", catches, a, b)

    square, wide, tall = [[1, 2], [3, 4]], [[1, -2, 3], [4, 5, -6]], [[7, 8], [9, 1], [2, -3]]
    yield case("square", "the factors swapped, or one transposed", square, [[5, 6], [7, 9]])
    yield case("wide-by-tall", "a sum over the wrong length", wide, tall)
    yield case("tall-by-wide", "a result of the wrong shape", tall, wide)
    yield case("by-a-column", "a single column mishandled", tall * 2, [[2], [-5]])
    yield case("row-by-column", "a 1 × 1 result", [[1, 2, 3, 4, 5]], [[6], [7], [8], [9], [1]])
    yield case("4-by-7-by-3", _FEW_DIGITS, dice.rows(4, 7), dice.rows(7, 3))


def _inverses(dice: Dice) -> Iterator[StepCase]:
    def case(name: str, catches: str, a: Rows) -> StepCase:
        return StepCase(f"inverse/{name}", catches, a)

    tiny, no_swap = 1e-20, "elimination with no row swap"
    yield case("one-by-one", "code that needs at least two rows", [[4]])
    yield case("unsymmetric", "a transposed inverse", [[4, 1], [2, 3]])
    yield case(
        "symmetric", "any slip in the basics: this is XᵀX for x = 1, 2, 4", [[3, 7], [7, 21]]
    )
    yield case("zero-pivot", no_swap, [[0, 1], [2, 3]])
    yield case("tiny-pivot", "rows swapped only for a pivot of 0", [[tiny, 1], [2, 3]])
    yield case("negative-pivot", "a pivot chosen without its sign removed", [[tiny, 1], [-2, 3]])
    small = [[4e-15, 1e-15], [2e-15, 3e-15]]
    yield case("small", "an absolute threshold on the pivot or the determinant", small)
    yield case("three", "rows above the pivot left uncleared", [[5, 1, 2], [1, 4, -1], [3, -2, 6]])
    later = [[4, 8, 1], [2, 4, 3], [1, 3, 2]]
    yield case("later-zero-pivot", f"{no_swap} after the first column", later)
    graded: Rows = [[tiny, 2, 1], [3, 1, -1], [10 * tiny, 1, 4]]
    yield case("middle-pivot", "pivots compared with the first, not the largest so far", graded)
    yield case("cycle", "swaps undone in the wrong order", [[0, 2, 0], [0, 0, 4], [5, 0, 0]])
    yield case("5-by-5", _FEW_DIGITS, dice.rows(5, 5))
    # In any order of pivots, eliminating the singular matrices rounds nothing, so a pivot is 0.
    yield case("singular", "a division by a pivot of 0", [[1, 2], [2, 4]])
    yield case("singular-sum", "no test of the last pivot", [[1, 0, 1], [0, 1, 1], [1, 1, 2]])


def _moment_sums(dice: Dice) -> Iterator[StepCase]:
    def case(name: str, catches: str, x: Rows, y: Sequence[float]) -> StepCase:
        return StepCase(f"moment_sums/{name}", catches, x=x, y=y)

    yield case(
        "three-points", "(Σx)² for Σx², or the sums out of order", [[1], [2], [4]], [2, 3, 8]
    )
    yield case("signs", "a lost sign", [[-5], [-3], [0], [2]], [1, -4, 4, -7])
    yield case("repeated", "duplicates removed", [[1], [1], [1], [3], [3]], [2, 2, 6, 5, 5])
    x = dice.rows(33, 1)
    yield case("33-rows", _FEW_DIGITS, x, dice.target(x))


def _descent_steps(dice: Dice) -> Iterator[StepCase]:
    def case(name: str, catches: str, x: Rows, y: Sequence[float], w: Sequence[float]) -> StepCase:
        design = [[1, *row] for row in x]
        rate = 0.02 if any(w) else 0.05  # It varies, so that a port with a fixed rate is caught.
        return StepCase(f"descent_step/{name}", catches, x=design, y=y, w=w, rate=rate)

    line, line_y = [[1], [2], [4]], [2, 3, 8]
    yield case("from-zero", "a wrong factor or sign in the gradient", line, line_y, [0, 0])
    yield case("from-elsewhere", "the old w lost, or updated one by one", line, line_y, [1, -2])
    x, y = [[1], [2], [3], [4], [5]], [3, 5, 7, 9, 11]
    catches = "a hidden penalty, or a gradient divided by its length, which is 0 here"
    yield case("at-the-minimum", catches, x, y, [1, 2])
    x, y = [[1, 2], [2, 1], [3, 5], [4, 3], [5, 8]], [3, 4, 9, 7, 15]
    yield case("plane", "mixed-up columns", x, y, [0.5, -1, 2])
    rows = dice.rows(17, 4)
    yield case("17-by-4", _FEW_DIGITS, rows, dice.target(rows), [1] * 5)
