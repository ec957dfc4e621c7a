import pytest

from purereg import PureregError, fit_file
from purereg.support.caller import as_command, option

from .support import WINDOWS

QUOTE = '"' if WINDOWS else "'"


@pytest.mark.parametrize(
    ("name", "value", "python", "command"),
    [
        ("all_rows", True, "all_rows=True", "--all-rows"),
        ("decimal", ",", 'decimal=","', "--decimal ,"),
        ("exclude", ["a b", "c"], 'exclude=["a b", "c"]', f"--exclude {QUOTE}a b{QUOTE} c"),
        ("missing", ["--", "*"], 'missing=["--", "*"]', f"--missing=-- {QUOTE}--missing=*{QUOTE}"),
    ],
)
def test_an_option_is_spelled_for_its_caller(name, value, python, command):
    with as_command():
        assert option(name, value) == command
    assert option(name, value) == python


def test_a_refusal_names_only_the_callers_own_form(cli, write):
    path = write("a,b,y\n1,2,2\n2,4,3\n4,8,8\n")
    message = cli("fit", path, "--target", "y").refusal
    assert "--dependent drop" in message
    assert "dependent=" not in message
    with pytest.raises(PureregError, match='dependent="drop"') as refusal:
        fit_file(path, target="y")
    assert "--" not in str(refusal.value)
