import random

import pytest

from purereg.exact.definite import gram_rank, rank_by_elimination, rank_by_factor

from .examples import design, gram, relations


@pytest.mark.parametrize("rank", [gram_rank, rank_by_factor, rank_by_elimination])
@pytest.mark.parametrize("seed", range(60))
def test_the_signs_of_a_congruent_diagonal_decide(seed, rank):
    """By Sylvester's law, TᵀDT has the signs of D whenever T is regular."""
    r = random.Random(seed)
    n, size = r.randint(1, 7), 2 ** r.choice([1, 1, 40, 200])
    d = [r.choice([1, 1, size, size, 0, -1 if seed % 2 else 3]) for _ in range(n)]
    t = [
        [r.choice([0, r.randint(-size, size)]) if j > i else int(j == i) for j in range(n)]
        for i in range(n)
    ]
    order = r.sample(range(n), n)
    a = [[sum(t[k][i] * d[k] * t[k][j] for k in range(n)) for j in order] for i in order]
    assert rank(a) == (None if min(d) < 0 else n - d.count(0))


@pytest.mark.parametrize("rank", [rank_by_factor, rank_by_elimination])
def test_a_zero_pivot_needs_zeros_beside_it(rank):
    assert rank([[1, 1, 1], [1, 1, 1], [1, 1, 1]]) == 1
    assert rank([[1, 1, 1], [1, 1, 2], [1, 2, 1]]) is None
    assert rank([[0, 1], [1, 0]]) is None


@pytest.mark.parametrize("seed", range(12))
def test_many_levels_have_their_rank_and_cannot_lose_a_unit(seed):
    """A dependent column's sum of squares is the least that its other sums allow."""
    columns, weights = design(seed, dependent=True)
    a, found = gram(columns, weights), relations(columns)
    a = [[entry << 100 for entry in row] for row in a]
    assert gram_rank(a) == len(a) - len(found)
    last = max(found)
    a[last][last] += 1
    assert gram_rank(a) == len(a) - len(found) + 1
    a[last][last] -= 2
    assert gram_rank(a) is None


@pytest.mark.parametrize(("corner", "rank"), [(19, None), (20, 20), (21, 21)])
def test_a_diagonal_block_leaves_the_decision_to_its_complement(corner, rank):
    """Beside twenty levels of one row each, the count of the rows must be at least twenty."""
    levels = [[1] + [int(i == j) for j in range(20)] for i in range(20)]
    a = [[corner] + [1] * 20, *levels]
    assert gram_rank(a) == rank_by_elimination(a) == rank
    assert gram_rank([row[1:] for row in levels]) == 20
