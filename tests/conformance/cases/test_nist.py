"""NIST's files as cases."""

import pytest

from ...support import NIST_SETS, reference
from ..support import ADAPTER, report


def test_nist_files_are_cases(cli):
    found = cli("check", "--json", "--nist", reference("nist"), "--case", "nist", "--", *ADAPTER)
    assert [c["id"] for c in found.json["cases"]] == [f"nist/{name}" for name in sorted(NIST_SETS)]


def test_nist_files_are_read_as_nist_means_them(cli, candidate):
    command = candidate("answer = {'error': 'no'}", "True")
    found = report(
        cli("check", "--json", "--nist", reference("nist"), "--case", "nist", "--", *command)
    )
    truths = {c["id"]: c.get("truth") for c in found["cases"]}
    assert truths["nist/Wampler1"] == [1] * 6
    assert truths["nist/NoInt1"] == pytest.approx([2.07438016528926], rel=1e-14)
    assert truths["nist/Longley"][::6] == pytest.approx([-3482258.63459582, 1829.15146461355])


def test_a_damaged_nist_file_is_named(cli, write):
    for text, words in [
        ("1 2\n", "not a NIST"),
        ("Data (lines 3 to 4)\nB1 0\n1 2\n1 x\n", "line 4"),
        ("Data (lines 3 to 3)\nB1 0\n" + "1   " * 50 + "x\n", "line 3"),
    ]:
        assert words in cli("check", "--nist", write(text, "a.dat").parent, "--list").refusal
