import random
from fractions import Fraction

import pytest

from purereg import Matrix, Vector, fit
from purereg.errors import DependentColumnsError
from purereg.exact.minimum_norm import minimum_norm, shortest_slopes
from purereg.exact.rank import full_basis, leading_basis

from .examples import design, gram, holds, relations


@pytest.mark.parametrize("seed", range(24))
def test_nested_levels_give_the_relations_of_plain_elimination(seed):
    columns, weights = design(seed, dependent=True)
    a, expected = gram(columns, weights), relations(columns)
    basis = leading_basis(a, [], most=len(a))
    assert [(each.column, each.factors) for each in basis.dependences] == list(expected.items())
    assert basis.kept == [j for j in range(len(a)) if j not in expected]
    assert all(each.main == sorted(each.factors) and not each.RSS for each in basis.dependences)
    assert full_basis(a, []) == basis.dependences[0]
    fewer = leading_basis(a, [], most=len(basis.kept) - 1)
    assert fewer.kept == basis.kept[:-1]
    assert fewer.dependences == [each for each in basis.dependences if each.column < fewer.kept[-1]]


@pytest.mark.parametrize("intercept", [False, True])
@pytest.mark.parametrize("seed", [0, 2, 4, 5, 8])
def test_the_minimum_norm_of_many_levels_equals_the_core(seed, intercept):
    """It has the least slopes just if they are orthogonal to those of every relation."""
    columns, weights = design(seed, dependent=True)
    if intercept:
        columns = [[1] * len(columns[0]), *columns]
    y = random.Random(seed).choices(range(-99, 99), k=len(columns[0]))
    *a, (*b, _) = gram([*columns, y], weights)
    a, found = [row[:-1] for row in a], relations(columns)
    kept = [j for j in range(len(a)) if j not in found]
    conditions = [[{**found[k], k: -1}.get(j, 0) for j in range(len(a))] for k in found]
    if intercept:
        conditions = [[0, *row[1:]] for row in conditions]
    equations = Matrix([*(a[j] for j in kept), *conditions])
    truth = equations.inverse() @ Vector([*(b[j] for j in kept), *(0 for _ in found)])
    solution = minimum_norm(a, b, kept, intercept)
    assert all(holds(each, truth) for each in (solution.at(0), solution.at(1), solution.exactly()))
    assert shortest_slopes(a, b, kept, intercept).fractions() == truth.entries[intercept:]


def test_a_rounded_sum_among_nested_levels_is_found_in_its_turn():
    r = random.Random(0)
    a, b, y = ([r.uniform(1, 9) for _ in range(80)] for _ in range(3))
    total = [left + right for left, right in zip(a, b)]
    numbers = {"a": a, "b": b, "total": total, "again": total}
    places = {"town": [f"t{k % 20}" for k in range(80)], "region": ["north", "south"] * 40}
    with pytest.raises(DependentColumnsError, match="rounding: total = 1·a \\+ 1·b"):
        fit({**numbers, **places}, y)
    with pytest.raises(DependentColumnsError, match="nest in the other"):
        fit({**places, **numbers}, y)
    result = fit({**numbers, **places}, y, dependent="drop")
    assert result.dropped == ("total", "again", "region[south]")
    assert "rounding: again = 1·a + 1·b" in " ".join(result.summary().split())


def test_a_high_degree_recovers_its_polynomial():
    x = [Fraction(k, 64) for k in range(40)]
    y = [sum(power * value**power for power in range(26)) for value in x]
    assert fit(list(map(float, x)), y, degree=25).coefficients == tuple(range(26))
