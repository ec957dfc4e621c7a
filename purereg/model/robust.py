"""This module computes the middle matrix Ω of a robust V = A⁻¹ΩA⁻¹, in a second pass.

A row x has the weight v, the residual r, the leverage h and the score ψ = v·r·x, and A = Σ v·xxᵀ.
Each residual and each 1/(1 − h) is rounded to 53 bits, and the rest is exact. So the order of the
rows changes no bit, except for Newey-West, which depends on it.
"""

from __future__ import annotations

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from fractions import Fraction
from math import lcm

from ..data.arithmetic import power, times
from ..errors import CellError
from ..exact.sums import Sums, outer_products
from ..textbook import argument_checks, statistics
from ..textbook.results import Heteroskedastic
from .batch_statistics import BatchStatistics
from .covariance import ClusterTotals, RobustSums
from .date_order import DateOrder
from .rows import Rows
from .solution import Solution

Scores = list[dict[int, int]]


def robust_sums(
    solution: Solution,
    batches: Iterable[Rows],
    errors: Heteroskedastic | None,
    cluster: str | None,
    lags: int | None,
) -> RobustSums:
    """Return Ω for the fitted rows: HC if `errors` is given, Newey-West if `lags`, else clustered.

    `cluster` is the name of the clusters' column, if they have one.
    """
    N, K = solution.N, solution.K
    argument_checks.require_residual_df(N - K, "robust errors")
    if errors is not None:
        middle = _heteroskedastic(batches, errors)
        return RobustSums(errors, middle.scaled(statistics.hc_correction(errors, N, K)))
    if lags is not None:
        lags = int(lags)
        argument_checks.require_few_lags(lags, N)
        order = DateOrder(solution.state.design)
        middle = _newey_west(map(order.watched, batches), lags).scaled(Fraction(1, lags + 1))
        return RobustSums("newey-west", middle, lags=lags, unordered=order.unordered())
    totals, denominator, unclustered = _clustered(batches)
    G = len(totals)
    argument_checks.require_several_clusters(G)
    correction = statistics.cluster_correction(G, N, K)
    middle = outer_products(totals, denominator).scaled(correction)
    few = ClusterTotals(totals, correction / denominator**2) if G < K else None
    return RobustSums("cluster", middle, cluster, G, unclustered=unclustered, totals=few)


def _heteroskedastic(batches: Iterable[Rows], kind: str) -> Sums[int]:
    """Return Σ ψψᵀ / (1 − h)ᵏ, computed as XᵀWX with the weights (vr)² / (1 − h)ᵏ."""
    total: Sums[int] = Sums()
    for rows in batches:
        weights = power(rows.weighted_residuals(), 2)
        if exponent := statistics.LEVERAGE_POWERS[kind]:
            factors = BatchStatistics(rows).leave_out_factors()
            if isinstance(factors, int):
                # The leverage may be at fault only because these are not the fitted rows. In that
                # case `batches` raises its own error after its last batch, so read to the end.
                for _ in batches:
                    pass
                error = CellError(factors, argument_checks.leverage_of_one(kind))
                raise rows.batch.located(error, "x")
            weights = times(weights, power(factors, exponent))
        total += rows.cross_products(weights)
    return total


def _clustered(batches: Iterable[Rows]) -> tuple[Scores, int, Sums[int]]:
    """Return the total of each cluster's scores, the denominator of those totals, and Σ ψψᵀ."""
    unclustered: Sums[int] = Sums()
    totals: dict[str, dict[int, int]] = defaultdict(dict)
    denominator = 1
    for rows in batches:
        unclustered += _heteroskedastic([rows], "hc0")
        scores, denominator = _scores(rows, totals.values(), denominator)
        for cluster, score in zip(rows.batch.clusters or (), scores):
            _accumulate(totals[cluster], score, 1)
    return list(totals.values()), denominator, unclustered


def _newey_west(batches: Iterable[Rows], lags: int) -> Sums[int]:
    """Return Σ ττᵀ, where τ is the total of the scores in a window that slides over lags + 1 rows.

    Two rows that lie k apart share lags + 1 − k windows. That is (lags + 1) × Bartlett's weight.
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
    """Return each row's score and a new denominator, to which `earlier` is rescaled in place."""
    residuals = rows.weighted_residuals()
    own = residuals.denominator * rows.X.denominator
    common = lcm(denominator, own)
    if common != denominator:
        for vector in earlier:
            vector.update({j: value * (common // denominator) for j, value in vector.items()})
    factors = residuals.over(common // rows.X.denominator)
    scores = [
        {j: factor * value for j, value in x.items()} for x, factor in zip(rows.X.vectors, factors)
    ]
    return scores, common


def _accumulate(total: dict[int, int], score: dict[int, int], sign: int) -> None:
    """Add sign·score to the total. Zeros are removed, so that a window stays sparse."""
    for j, value in score.items():
        total[j] = total.get(j, 0) + sign * value
        if not total[j]:
            del total[j]
