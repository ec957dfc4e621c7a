"""This module bounds xᵀVx for a batch of rows, using only the entries of V that they need."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import combinations_with_replacement

from ..integers import Sparse
from ..real import Real
from .bounds import Bounds

# The terms of the sum may cancel, so V's entries need far more bits than the result keeps.
_ENTRY_STAGE, _ENTRY_BITS = 1, 160


def quadratic_forms(
    entry: Callable[[int, int], Real], vectors: Sequence[Sparse], unsure: set[int]
) -> Bounds:
    """Bound each Σ xⱼxₖVⱼₖ, for the positive semidefinite matrix V with these entries."""
    patterns = {tuple(sorted(x)) for x in vectors}
    pairs = {pair for each in patterns for pair in combinations_with_replacement(each, 2)}
    entries = {pair: entry(*pair).at(_ENTRY_STAGE).shortened(_ENTRY_BITS) for pair in pairs}
    # Every scale is now a power of two, so the largest serves them all.
    scale = max((bounds.scale for bounds in entries.values()), default=1)
    V: dict[int, dict[int, tuple[int, int]]] = defaultdict(dict)
    for (j, k), bounds in entries.items():
        lift = scale // bounds.scale
        V[j][k] = V[k][j] = bounds.low * lift, (bounds.high - bounds.low) * lift

    lows, highs = [], []
    for x in vectors:
        total = radius = 0
        for (j, x_j), (k, x_k) in combinations_with_replacement(x.items(), 2):
            low, width = V[j][k]
            product = x_j * x_k if j == k else 2 * x_j * x_k
            total += product * low
            radius += abs(product) * width
        lows.append(total - radius)
        highs.append(total + radius)
    return (Bounds.between(lows, highs, 0, unsure) / scale).shortened()
