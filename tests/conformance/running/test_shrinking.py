"""Random cases, and shrinking."""

from ...support import words_of
from ..support import report


def test_a_random_failure_is_shrunk(cli, candidate):
    command = candidate(
        "answer['coefficients'][-1] += 1e-3", "'coefficients' in answer and min(y) < -2"
    )
    options = ["check", "--json", "--random", 6, "--seed", 3, "--case", "random", "--", *command]
    first = next(c for c in report(cli(*options))["cases"] if c["verdict"] == "wrong")
    small = first["shrunk"]["input"]
    assert len(small["y"]) <= 2 < len(first["input"]["y"])
    assert all(float(f"{v:.2g}") == v for row in (*small["x"], small["y"]) for v in row)
    assert min(small["y"]) < -2
    (again,) = report(cli("check", "--json", *words_of(first["rerun"])[2:]))["cases"]
    assert again == first


def test_a_failure_that_needs_many_digits_keeps_no_more_than_twelve(cli, candidate):
    command = candidate(
        "answer['coefficients'][-1] += 1e-3",
        "'coefficients' in answer and any(float(f'{v:.10g}') != v for v in y)",
    )
    options = ["check", "--json", "--random", 6, "--seed", 3, "--case", "random", "--", *command]
    first = next(c for c in report(cli(*options))["cases"] if c["verdict"] == "wrong")
    assert all(float(f"{v:.12g}") == v for v in first["shrunk"]["input"]["y"])


def test_a_wrong_statistic_is_not_shrunk_to_a_wrong_coefficient(cli, candidate):
    command = candidate(
        "w = answer['coefficients']; "
        "answer.update({'r_squared': 7} if len(y) > 4 else {'coefficients': [a + 1 for a in w]})",
        "'coefficients' in answer",
    )
    options = ["check", "--json", "--random", 1, "--seed", 3, "--case", "random", "--", *command]
    (failure,) = report(cli(*options))["cases"]
    assert len(failure["input"]["y"]) > len(failure["shrunk"]["input"]["y"]) == 5
