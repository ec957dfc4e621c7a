"""Which columns depend on earlier ones, exactly or to within the rounding of the data.

A combination c of the columns is a dependence if Xc is zero, or so small that a relative change of
`tolerance` in one rounded variable could account for it. Such a change moves the term xᵏ by k
times as much. With no powers and c = A⁻¹eⱼ, this is the test 1/√(Aⱼⱼ·(A⁻¹)ⱼⱼ) ≤ tolerance.
"""

from __future__ import annotations

from collections.abc import Collection, Sequence
from fractions import Fraction
from itertools import count
from typing import NamedTuple

from ..errors import SingularMatrixError
from .inverse import Inverse, precisions
from .packed import dot
from .solution import Solution
from .sums import Sums, Term


class Dependence(NamedTuple):
    """term = Σ factor·other, over the earlier terms that matter to it."""

    term: Term
    factors: dict[Term, Fraction]
    exact: bool


class Basis:
    """Finds the leading independent terms of a design, inverting as seldom as it can."""

    def __init__(self, sums: Sums, rounded: Collection[int], tolerance: Fraction) -> None:
        self._sums = sums
        self._rounded = rounded if tolerance else ()
        self._tolerance = tolerance
        self._examined: dict[tuple[Term, ...], Inverse | Dependence] = {}

    def examine(self, terms: tuple[Term, ...]) -> Inverse | Dependence:
        """The inverse of the terms' XᵀX, or else the first term that depends on earlier ones."""
        if terms not in self._examined:
            found = self._invert(terms)
            if isinstance(found, Inverse) and self._rests_on_rounding(terms, found):
                found = self._first_dependent(terms)
            # Each inverse is large, and only the latest few are asked for again.
            self._examined = dict(list(self._examined.items())[-8:])
            self._examined[terms] = found
        return self._examined[terms]

    def _invert(self, terms: tuple[Term, ...]) -> Inverse | Dependence:
        a = self._sums.matrix(terms)
        tries = precisions()
        while True:
            try:
                return Inverse(a, next(tries))
            except SingularMatrixError as error:
                suspect = error.column
            head = self.examine(terms[:suspect])
            if isinstance(head, Dependence):
                return head
            if dependence := self._regress(terms[: suspect + 1], head):
                return dependence

    def _regress(
        self, terms: tuple[Term, ...], head: Inverse, known: bool = False
    ) -> Dependence | None:
        """Fit the last term to the others, until it is shown to depend on them or not to."""
        *earlier, last = terms
        b = [self._sums.of(term, last) for term in earlier]
        solution = Solution(head, b)
        # From level 1 on, a simple relation comes back exact.
        for found in map(solution.at, count(1)):
            c = [*found.centres, -found.scale]
            miss, allowed = self._miss(terms, c), self._allowance(terms, c)
            if miss <= allowed or known:
                break
            explained = found.dot(b)
            if explained.high < self._sums.of(last, last) * explained.scale:
                return None
        # A term matters if the miss would grow past what is allowed without it.
        floor = max(allowed, Fraction(miss)) if miss else Fraction(0)
        matter = [
            j
            for j in range(len(earlier))
            if c[j] ** 2 * head.entry(j, j).scale > floor * head.entry(j, j).high
        ]
        shown = matter or [j for j in range(len(earlier)) if c[j]]
        return Dependence(last, {terms[j]: Fraction(c[j], found.scale) for j in shown}, not miss)

    def _rests_on_rounding(self, terms: tuple[Term, ...], inverse: Inverse) -> bool:
        for j, term in enumerate(terms):
            inflation = inverse.rows[j][j] * inverse.matrix[j][j]
            inflation >>= inverse.point + inverse.precision
            if term.variable in self._rounded and 2 * (inflation + 1) * self._tolerance**2 >= 1:
                c = Solution(inverse, [int(other == term) for other in terms]).at(1).centres
                if self._miss(terms, c) <= self._allowance(terms, c):
                    return True
        return False

    def _first_dependent(self, terms: tuple[Term, ...]) -> Dependence:
        """Bisect for the shortest dependent start of terms that are exactly independent."""
        good, bad, head = 0, len(terms), Inverse.of_regular([])
        while bad - good > 1:
            middle = (good + bad) // 2
            inverse = Inverse.of_regular(self._sums.matrix(terms[:middle]))
            if self._rests_on_rounding(terms[:middle], inverse):
                bad = middle
            else:
                good, head = middle, inverse
        dependence = self._regress(terms[:bad], head, known=True)
        assert dependence
        return dependence

    def _miss(self, terms: Sequence[Term], c: Sequence[int]) -> int:
        """‖Xc‖² = cᵀAc."""
        return dot(c, [dot(row, c) for row in self._sums.matrix(terms)])

    def _allowance(self, terms: Sequence[Term], c: Sequence[int]) -> Fraction:
        """The largest ‖Xc‖² that the rounding of one variable could cause."""
        largest = 0
        for variable in self._rounded:
            own = [j for j, term in enumerate(terms) if term.variable == variable]
            moved = [terms[j].power * c[j] for j in own]
            largest = max(largest, self._miss([terms[j] for j in own], moved))
        return largest * self._tolerance**2
