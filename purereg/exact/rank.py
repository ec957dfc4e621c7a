"""This module finds the columns of X that depend on earlier ones, exactly or within rounding.

Let A = XᵀX. The code holds it as integers, and leaves out their common denominator.
A vector c is a dependence if Xc is zero, or so small that the rounding of one variable
could explain it. A relative error t in a variable causes a relative error of about k·t in a column
that holds its kth power, and t is at most the variable's tolerance. With no powers and c = A⁻¹eⱼ,
the test is 1/√(Aⱼⱼ·(A⁻¹)ⱼⱼ) ≤ tolerance.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple, Union

from ..support.progress import report
from .cholesky import Scaled, inverse_factor, precisions
from .fast.block import DiagonalBlock
from .fast.block_relations import dependent_columns
from .fast.block_solver import BlockSolver
from .integers import IntegerMatrix, Sparse, divide_up, sparse, sparse_dot, submatrix
from .interval import Enclosure
from .solver import CholeskySolver, Solver
from .solving import solver_of

Columns = tuple[int, ...]


class RoundedVariable(NamedTuple):
    """This variable's values have a relative error of at most `tolerance`, which is positive."""

    powers: Mapping[int, int]
    """This maps each column that has the variable as a factor to the variable's power in it."""
    tolerance: Fraction


class Dependence(NamedTuple):
    """A dependence writes one column as a linear combination of earlier columns."""

    column: int
    factors: Mapping[int, Fraction]
    """This maps each earlier column to its coefficient, if that is not 0."""
    main: Sequence[int]
    """These earlier columns are needed in the relation. The others only absorb rounding errors."""
    RSS: Fraction
    """This is the relation's residual sum of squares, times the denominator that A leaves out."""
    allowance: Fraction = Fraction(0)
    """This is the largest RSS that the data's rounding could explain, and is at least `RSS`."""

    @staticmethod
    def exact(column: int, factors: Mapping[int, Fraction]) -> Dependence:
        """Return a dependence that holds exactly, so that all its columns are needed."""
        return Dependence(column, factors, list(factors), Fraction(0))


class Basis(NamedTuple):
    """A basis holds independent columns, their solver, and how the other columns depend on them."""

    kept: Sequence[int]
    solver: Solver
    dependences: Sequence[Dependence]


def full_basis(a: IntegerMatrix, rounded: Sequence[RoundedVariable]) -> Basis | Dependence:
    """Return a basis of all the columns if they are independent, or else the first dependence."""
    columns = tuple(range(len(a)))
    found = _Search(a, rounded).examine(columns)
    return found[0] if isinstance(found, list) else Basis(columns, found, ())


def leading_basis(a: IntegerMatrix, rounded: Sequence[RoundedVariable], most: int) -> Basis:
    """Return a basis of at most `most` columns, each independent of those kept before it."""
    search = _Search(a, rounded)
    dependences: dict[int, Dependence] = {}
    while True:
        kept = [j for j in range(len(a)) if j not in dependences][:most]
        # A zero column needs no search. Nested levels leave many in a Schur complement.
        zeros = [Dependence.exact(j, {}) for j in kept if not a[j][j]]
        found = zeros or search.examine(tuple(kept))
        if not isinstance(found, list):
            return Basis(kept, found, [dependences[j] for j in sorted(dependences)])
        dependences.update((each.column, each) for each in found)
        report(f"finding dependent columns: {len(dependences)} so far")


_Outcome = Union[Solver, list[Dependence]]
"""A search gives a solver if the columns are independent, or else the first dependences."""


class _Search:
    """This search finds dependent columns with as few factorisations as it can."""

    def __init__(self, a: IntegerMatrix, rounded: Sequence[RoundedVariable]) -> None:
        self._a = a
        self._rounded = rounded
        self._suspicious = _suspicious_inflations(rounded)
        # The columns before a dependent one are often asked for again.
        self._latest: tuple[Columns, Solver] | None = None

    def examine(self, columns: Columns) -> _Outcome:
        """Return a solver for the columns, or their first dependences, exact or within rounding."""
        found = self._factored(columns)
        if not self._rounded:
            return found
        if not isinstance(found, list):
            if self._rests_on_rounding(columns, found):
                return [self._first_rounded(columns)]
            return found
        # A column that is independent in exact arithmetic may still be dependent within rounding.
        dependent = {each.column for each in found}
        passed = tuple(j for j in columns if j < found[-1].column and j not in dependent)
        earlier = self.examine(passed)
        if not isinstance(earlier, list):
            return found
        return [each for each in found if each.column < earlier[0].column] + earlier[:1]

    def _factored(self, columns: Columns) -> _Outcome:
        """Return a solver or the first dependences. An inexact dependence may be overlooked."""
        if self._latest and self._latest[0] == columns:
            return self._latest[1]
        a = self._a if len(columns) == len(self._a) else submatrix(self._a, columns)
        if block := DiagonalBlock.find(a):
            return _factored_with_block(columns, block)
        # Raise the precision until A is factored, or the column at which that stops is dependent.
        scaled, tries = Scaled.of(a), precisions()
        while True:
            head = CholeskySolver(inverse_factor(scaled, next(tries)))
            if head.size == len(columns):
                return head
            if dependence := self._regress(columns[: head.size + 1], head):
                self._latest = columns[: head.size], head
                return [dependence]

    def _regress(self, columns: Columns, head: Solver) -> Dependence | None:
        """Fit the last column to the others, until it is shown to depend on them or not to."""
        *earlier, last = columns
        b = [self._a[last][column] for column in earlier]
        # The solution's bounds narrow by stages (see real.py). Stage 0 is skipped, since only later
        # stages recognise simple fractions exactly.
        for found in map(head.solve(b).at, count(1)):
            if self._is_dependence(_relation(columns, found)):
                break
            explained = found.dot(sparse(b))
            if explained.high < self._a[last][last] * explained.scale:
                return None
        return self._dependence(columns, head, found)

    def _dependence(self, columns: Columns, head: Solver, found: Enclosure) -> Dependence:
        """Build the dependence from `found`, a close fit of the last column to the others."""
        *earlier, last = columns
        tops = sparse(found.centres)
        factors = {earlier[j]: Fraction(top, found.scale) for j, top in tops.items()}
        c = _relation(columns, found)
        RSS = self._residual_squares(c)
        if not RSS:
            return Dependence.exact(last, factors)
        # Column j is needed if cⱼ² / (A⁻¹)ⱼⱼ, which dropping it adds to the RSS, exceeds `allowed`.
        allowed = max(self._allowance(c), Fraction(RSS))
        main = []
        for j, top in tops.items():
            inverse = head.entry(j, j).at(0)
            if top**2 * inverse.scale > allowed * inverse.high:
                main.append(earlier[j])
        unit = Fraction(1, found.scale**2)
        return Dependence(last, factors, main or list(factors), RSS * unit, allowed * unit)

    def _rests_on_rounding(self, columns: Columns, solver: Solver) -> bool:
        """Tell whether some column of A⁻¹ is a dependence."""
        for j, column in enumerate(columns):
            if column in self._suspicious and solver.rough_inflation(j) >= self._suspicious[column]:
                report(f"checking the rank: column {j + 1} of {len(columns)}")
                found = solver.column(j).at(1)
                if self._is_dependence(dict(zip(columns, found.centres))):
                    return True
        return False

    def _first_rounded(self, columns: Columns) -> Dependence:
        """Find by bisection the first column that is dependent within rounding.

        The columns must be independent in exact arithmetic.
        """
        good, bad = 0, len(columns)
        head = solver_of([])
        while bad - good > 1:
            middle = (good + bad) // 2
            solver = solver_of(submatrix(self._a, columns[:middle]))
            if self._rests_on_rounding(columns[:middle], solver):
                bad = middle
            else:
                good, head = middle, solver
        b = [self._a[columns[good]][column] for column in columns[:good]]
        return self._dependence(columns[:bad], head, head.solve(b).at(1))

    def _is_dependence(self, c: Sparse) -> bool:
        return self._residual_squares(c) <= self._allowance(c)

    def _residual_squares(self, c: Sparse) -> int:
        """Return ‖Xc‖² = cᵀAc. A is symmetric, so each entry below the diagonal counts twice."""
        total = 0
        earlier: dict[int, int] = {}
        for j, factor in c.items():
            row = self._a[j]
            total += factor * (row[j] * factor + 2 * sparse_dot(row, earlier))
            earlier[j] = factor
        return total

    def _allowance(self, c: Sparse) -> Fraction:
        """Return the largest ‖Xc‖² that the rounding of one variable could cause."""
        largest = Fraction(0)
        for powers, tolerance in self._rounded:
            moved = {j: power * c[j] for j, power in powers.items() if j in c}
            largest = max(largest, self._residual_squares(moved) * tolerance**2)
        return largest


def _suspicious_inflations(rounded: Sequence[RoundedVariable]) -> dict[int, int]:
    """Map each rounded column to the least Aⱼⱼ·(A⁻¹)ⱼⱼ at which it is tested for dependence.

    The threshold is 1 / tolerance². It is halved because that product is known only roughly.
    """
    least: dict[int, int] = {}
    for powers, tolerance in rounded:
        top, bottom = tolerance.as_integer_ratio()
        inflation = divide_up(bottom**2, 2 * top**2) - 1
        for column in powers:
            least[column] = min(inflation, least.get(column, inflation))
    return least


def _relation(columns: Columns, found: Enclosure) -> Sparse:
    """Return the c for which −Xc / found.scale is the residual of the last column's fit."""
    c = sparse([*found.centres, -found.scale])
    return {columns[j]: factor for j, factor in c.items()}


def _factored_with_block(columns: Columns, block: DiagonalBlock) -> _Outcome:
    """Return a solver or every exact dependence, by searching the block's Schur complement."""
    rest = leading_basis(block.complement, rounded=(), most=len(block.rest))
    if not rest.dependences:
        return BlockSolver(block, rest.solver)
    relations = [{**each.factors, each.column: Fraction(-1)} for each in rest.dependences]
    return [
        Dependence.exact(columns[j], {columns[k]: factor for k, factor in factors.items()})
        for j, factors in dependent_columns(block, relations).items()
    ]
