"""Which columns of X depend on earlier ones, exactly or to within the rounding of the data.

A is XᵀX. A combination c of the columns is a dependence if Xc is zero, or so small that a relative
change of its tolerance in one rounded variable could account for it. Such a change moves a column
that holds the variable's kth power by k times as much. With no powers and c = A⁻¹eⱼ, this is the
test 1/√(Aⱼⱼ·(A⁻¹)ⱼⱼ) ≤ tolerance.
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
    """A variable whose values may be off by a share of `tolerance`."""

    powers: Mapping[int, int]
    """Its power in each column that it is a factor of."""
    tolerance: Fraction


class Dependence(NamedTuple):
    """column = Σ factor·other, over earlier columns."""

    column: int
    factors: Mapping[int, Fraction]
    """Every factor that is not 0."""
    main: Sequence[int]
    """The others that matter. The rest only make up for rounding."""
    miss: Fraction
    """The sum of squares by which the relation fails, in the units of A."""
    allowance: Fraction = Fraction(0)
    """The largest such miss that the rounding of the data could explain."""

    @staticmethod
    def exact(column: int, factors: Mapping[int, Fraction]) -> Dependence:
        """A relation that holds in every row, so that every factor matters."""
        return Dependence(column, factors, list(factors), Fraction(0))


class Basis(NamedTuple):
    """Independent columns, a solver for them, and how the other columns depend on them."""

    kept: Sequence[int]
    solver: Solver
    dependences: Sequence[Dependence]


def whole_basis(a: IntegerMatrix, rounded: Sequence[RoundedVariable]) -> Basis | Dependence:
    """All the columns, or else the first that depends on earlier ones."""
    columns = tuple(range(len(a)))
    found = _Search(a, rounded).examine(columns)
    return found[0] if isinstance(found, list) else Basis(columns, found, ())


def leading_basis(a: IntegerMatrix, rounded: Sequence[RoundedVariable], most: int) -> Basis:
    """Each column that is independent of those kept before it, until there are `most`."""
    search = _Search(a, rounded)
    dependences: dict[int, Dependence] = {}
    while True:
        kept = [j for j in range(len(a)) if j not in dependences][:most]
        # Columns of zeros need no search, and nested levels leave many in a complement.
        zeros = [Dependence.exact(j, {}) for j in kept if not a[j][j]]
        found = zeros or search.examine(tuple(kept))
        if not isinstance(found, list):
            return Basis(kept, found, [dependences[j] for j in sorted(dependences)])
        dependences.update((each.column, each) for each in found)
        report(f"finding dependent columns: {len(dependences)} so far")


_Outcome = Union[Solver, list[Dependence]]
"""A solver for the columns' A, or else the first one or more that depend on earlier ones."""


class _Search:
    """Finds dependent columns, factoring as seldom as it can."""

    def __init__(self, a: IntegerMatrix, rounded: Sequence[RoundedVariable]) -> None:
        self._a = a
        self._rounded = [variable for variable in rounded if variable.tolerance]
        self._suspicious = _suspicious_inflations(self._rounded)
        # The columns before a dependent one are often asked for again.
        self._latest: tuple[Columns, Solver] | None = None

    def examine(self, columns: Columns) -> _Outcome:
        """Counts a column as dependent also if it is so within rounding."""
        found = self._factored(columns)
        if not self._rounded:
            return found
        if not isinstance(found, list):
            if self._rests_on_rounding(columns, found):
                return [self._first_rounded(columns)]
            return found
        # Among the columns that were passed as independent, one may be so by rounding alone.
        dependent = {each.column for each in found}
        passed = tuple(j for j in columns if j < found[-1].column and j not in dependent)
        earlier = self.examine(passed)
        if not isinstance(earlier, list):
            return found
        return [each for each in found if each.column < earlier[0].column] + earlier[:1]

    def _factored(self, columns: Columns) -> _Outcome:
        """Finds every exact dependence, but may miss one within rounding."""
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
        # From stage 1 on, a simple relation comes back exact.
        for found in map(head.solve(b).at, count(1)):
            if self._is_dependence(_relation(columns, found)):
                break
            explained = found.dot(sparse(b))
            if explained.high < self._a[last][last] * explained.scale:
                return None
        return self._dependence(columns, head, found)

    def _dependence(self, columns: Columns, head: Solver, found: Enclosure) -> Dependence:
        """From the fit of the last column to the others, which is known to be close enough."""
        *earlier, last = columns
        tops = sparse(found.centres)
        factors = {earlier[j]: Fraction(top, found.scale) for j, top in tops.items()}
        c = _relation(columns, found)
        miss = self._miss(c)
        if not miss:
            return Dependence.exact(last, factors)
        # Without column j the miss grows by cⱼ² / (A⁻¹)ⱼⱼ. It matters if that is past the allowed.
        allowed = max(self._allowance(c), Fraction(miss))
        main = []
        for j, top in tops.items():
            inverse = head.entry(j, j).at(0)
            if top**2 * inverse.scale > allowed * inverse.high:
                main.append(earlier[j])
        unit = Fraction(1, found.scale**2)
        return Dependence(last, factors, main or list(factors), miss * unit, allowed * unit)

    def _rests_on_rounding(self, columns: Columns, solver: Solver) -> bool:
        """Whether some column of A⁻¹ is a dependence."""
        for j, column in enumerate(columns):
            if column in self._suspicious and solver.rough_inflation(j) >= self._suspicious[column]:
                report(f"checking the rank: column {j + 1} of {len(columns)}")
                found = solver.column(j).at(1)
                if self._is_dependence(dict(zip(columns, found.centres))):
                    return True
        return False

    def _first_rounded(self, columns: Columns) -> Dependence:
        """Bisect for the shortest dependent start of columns that are exactly independent."""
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
        return self._miss(c) <= self._allowance(c)

    def _miss(self, c: Sparse) -> int:
        """‖Xc‖² = cᵀAc."""
        return sum(factor * sparse_dot(self._a[j], c) for j, factor in c.items())

    def _allowance(self, c: Sparse) -> Fraction:
        """The largest ‖Xc‖² that the rounding of one variable could cause."""
        largest = Fraction(0)
        for powers, tolerance in self._rounded:
            moved = {j: power * c[j] for j, power in powers.items() if j in c}
            largest = max(largest, self._miss(moved) * tolerance**2)
        return largest


def _suspicious_inflations(rounded: Sequence[RoundedVariable]) -> dict[int, int]:
    """For each rounded column, the inflation from which it may be dependent within rounding.

    That is 1 / tolerance², and half of it here, since the inflation is known only roughly.
    """
    least: dict[int, int] = {}
    for powers, tolerance in rounded:
        top, bottom = tolerance.as_integer_ratio()
        inflation = divide_up(bottom**2, 2 * top**2) - 1
        for column in powers:
            least[column] = min(inflation, least.get(column, inflation))
    return least


def _relation(columns: Columns, found: Enclosure) -> Sparse:
    """The c for which Xc is the miss of this fit of the last column to the others."""
    c = sparse([*found.centres, -found.scale])
    return {columns[j]: factor for j, factor in c.items()}


def _factored_with_block(columns: Columns, block: DiagonalBlock) -> _Outcome:
    """The complement is searched with no tolerance, and shows every exact dependence."""
    rest = leading_basis(block.complement, rounded=(), most=len(block.rest))
    if not rest.dependences:
        return BlockSolver(block, rest.solver)
    relations = [{**each.factors, each.column: Fraction(-1)} for each in rest.dependences]
    return [
        Dependence.exact(columns[j], {columns[k]: factor for k, factor in factors.items()})
        for j, factors in dependent_columns(block, relations).items()
    ]
