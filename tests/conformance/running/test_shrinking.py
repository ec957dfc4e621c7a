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
