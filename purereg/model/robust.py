"""The second pass that robust errors need: the middle M of V = A⁻¹MA⁻¹.

A row's score is s = weight·r·x. Each residual and leverage is rounded once, and all is exact from
there, so that no order of the rows changes a bit where order has no meaning.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from numbers import Integral
from typing import Literal, get_args

from ..data.arithmetic import power, times
from ..data.containers import Values
from ..data.numbers import to_numbers
from ..errors import CellError, PureregError
from ..exact.outer import outer_products
from ..exact.sums import Sums
from ..formula.request import Request
from ..support.formatting import quoted
from .estimate import Estimate
from .recipe import RobustSums
from .rows import Rows
from .second_pass import fitted_rows

Heteroskedastic = Literal["hc0", "hc1", "hc2", "hc3"]
Scores = list[dict[int, int]]

_LEVERAGE_POWERS = {"hc2": 1, "hc3": 2}


@dataclass(frozen=True)
class RobustChoice:
    """One kind of robust errors."""

    errors: Heteroskedastic | None = None
    cluster: str | Values | None = None
    newey_west: int | None = None

    def __post_init__(self) -> None:
        if sum(each is not None for each in (self.errors, self.cluster, self.newey_west)) != 1:
            raise PureregError('choose one of errors="hc3" or the like, cluster= and newey_west=')
        if self.errors not in (None, *get_args(Heteroskedastic)):
            choices = ", ".join(get_args(Heteroskedastic))
            raise PureregError(f"errors must be one of {choices}, not {quoted(self.errors)}")
        lags = 0 if self.newey_west is None else self.newey_west
        if not isinstance(lags, Integral) or isinstance(lags, bool) or lags < 0:
            raise PureregError(f"the lags must be a whole number from 0 up, not {quoted(lags)}")

    @staticmethod
    def if_any(
        errors: Heteroskedastic | None, cluster: str | None, newey_west: int | None
    ) -> RobustChoice | None:
        if errors is None and cluster is None and newey_west is None:
            return None
        return RobustChoice(errors, cluster, newey_west)


def robust_sums(estimate: Estimate, request: Request, choice: RobustChoice) -> RobustSums:
    """The request must give just the rows that were fitted."""
    if not estimate.residual_df:
        raise PureregError("there are no robust errors: the fit has no residual degrees of freedom")
    rows, df = estimate.state.counts.observations, estimate.residual_df
    batches = fitted_rows(estimate, request)
    # The residuals were taken in this unit.
    unit = estimate.residual_unit**2
    if choice.errors is not None:
        factor = Fraction(rows, df) if choice.errors == "hc1" else 1
        middle = _heteroskedastic(batches, choice.errors)
        return RobustSums(choice.errors, _scaled(middle, unit * factor))
    if choice.newey_west is not None:
        lags = int(choice.newey_west)
        if lags >= rows:
            raise PureregError(f"{rows} rows allow {rows - 1} lags at most, not {lags}")
        middle = _newey_west(batches, lags)
        return RobustSums("newey-west", _scaled(middle, unit / (lags + 1)), lags=lags)
    middle, clusters = _clustered(batches)
    if clusters < 2:
        raise PureregError("all rows are in one cluster; clustered errors need two or more")
    factor = Fraction(clusters, clusters - 1) * Fraction(rows - 1, df)
    name = choice.cluster if isinstance(choice.cluster, str) else None
    return RobustSums("cluster", _scaled(middle, unit * factor), cluster=name, clusters=clusters)


def _heteroskedastic(batches: Iterable[Rows], kind: str) -> Sums[int]:
    """Σ ssᵀ / (1 − h)ᵏ, which is XᵀX again with other weights."""
    total: Sums[int] = Sums()
    for rows in batches:
        weights = power(rows.weighted_residuals(), 2)
        if kind in _LEVERAGE_POWERS:
            inflations = [row.inflation() for row in rows]
            if None in inflations:
                cause = f"its leverage is 1, so {kind} would divide by 0; hc0 and hc1 do not"
                # Rows that are not the fitted ones can have any leverage, and reading to the end
                # refuses those first, with the true cause.
                for _ in batches:
                    pass
                raise rows.observations.batch.located(CellError(inflations.index(None), cause), "x")
            weights = times(weights, power(to_numbers(inflations), _LEVERAGE_POWERS[kind]))
        total += rows.cross_products(weights)
    return total


def _clustered(batches: Iterable[Rows]) -> tuple[Sums[int], int]:
    """Σ ttᵀ, where t is the total of one cluster's scores; and the number of clusters."""
    totals: dict[str, dict[int, int]] = defaultdict(dict)
    denominator = 1
    for rows in batches:
        scores, denominator = _scores(rows, totals.values(), denominator)
        for cluster, score in zip(rows.observations.clusters(), scores):
            _accumulate(totals[cluster], score, 1)
    return outer_products(totals.values(), denominator), len(totals)


def _newey_west(batches: Iterable[Rows], lags: int) -> Sums[int]:
    """Σ ttᵀ, where t is the total of the scores in a window that slides over lags + 1 rows.

    Two rows that lie k apart share lags + 1 − k windows, which is Bartlett's weight times lags + 1.
    """
    window: deque[dict[int, int]] = deque()
    current: dict[int, int] = {}

    def totals(scores: Scores) -> Iterator[dict[int, int]]:
        for score in scores:
            window.append(score)
            _accumulate(current, score, 1)
            if len(window) > lags + 1:
                _accumulate(current, window.popleft(), -1)
            yield current

    middle: Sums[int] = Sums()
    denominator = 1
    for rows in batches:
        scores, denominator = _scores(rows, [current, *window], denominator)
        middle += outer_products(totals(scores), denominator)
    # The last windows reach past the end of the rows.
    return middle + outer_products(totals([{}] * lags), denominator)


def _scores(rows: Rows, earlier: Iterable[dict[int, int]], denominator: int) -> tuple[Scores, int]:
    """Each row's score, over a denominator to which the `earlier` vectors are raised as well."""
    residuals = rows.weighted_residuals()
    own = residuals.denominator * rows.denominator
    common = lcm(denominator, own)
    if common != denominator:
        for vector in earlier:
            vector.update({j: value * (common // denominator) for j, value in vector.items()})
    factors = residuals.over(common // rows.denominator)
    scores = [
        {j: factor * value for j, value in rows.vector(i).items()}
        for i, factor in enumerate(factors)
    ]
    return scores, common


def _accumulate(total: dict[int, int], score: dict[int, int], sign: int) -> None:
    """Zeros are removed, so that a window stays as sparse as its rows."""
    for j, value in score.items():
        total[j] = total.get(j, 0) + sign * value
        if not total[j]:
            del total[j]


def _scaled(sums: Sums[int], factor: Fraction) -> Sums[int]:
    products = {pair: value * factor.numerator for pair, value in sums.products.items()}
    return Sums.reduced(products, sums.denominator * factor.denominator)
