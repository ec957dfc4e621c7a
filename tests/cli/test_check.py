"""The options of purereg check. tests/conformance has what lies behind them."""

import pytest

from ..support import EXAMPLES


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ([], "name the candidate"),
        (["--", "./no-such-solver"], "cannot start"),
        (["--case", "hnad", "--", "x"], "try hand"),
        (["--min-digits", "nan", "--", "x"], "digits"),
        (["--rank-tolerance", "2", "--", "x"], "between 0 and 1"),
        (["--answers", "a", "--", "x"], "not both"),
        (["--write-cases", "a", "--", "x"], "judges nothing"),
        (["--list", "--junit", "a"], "judges nothing"),
        (["--junit", "no/such/folder.xml", "--", "x"], "existing folder"),
        (["--timeout", "0", "--", "x"], "--timeout"),
        (["--timeout", "3", "--answers", "a"], "no --timeout"),
        (["--seed", "3", "--", "x"], "--random N"),
        (["--random", "1000000", "--", "x"], "at most"),
        (["--nist", EXAMPLES, "--", "x"], "no NIST"),
        (["--steps", "--random", "3", "--", "x"], "--random is for whole fits"),
        (["--steps", "--min-digits", "3", "--", "x"], "--min-digits is for whole fits"),
        (["--steps", "--target", "y", "--", "x"], "is for whole fits"),
        (["--steps", "--case", "hand", "--", "x"], "try transpose"),
        (["--steps", "--write-cases", "a.csv"], "do not fit a table"),
        (["--steps", "--answers", "a.csv"], "do not fit a table"),
        (["--known-failures", "no-such-file", "--", "x"], "no-such-file"),
    ],
)
def test_bad_usage(arguments, words, cli):
    assert words in cli("check", *arguments).refusal


def test_the_list_says_what_each_case_catches(cli):
    assert cli("check", "--list", "--case", "hand/falling").out == "hand/falling  a lost sign\n"


def test_the_report_does_not_replace_the_answers(cli, write):
    path = write("precious", "answers.jsonl")
    assert "overwrite" in cli("check", "--answers", path, "--junit", path).refusal
    assert path.read_text() == "precious"
