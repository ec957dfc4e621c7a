"""Python's strings are judged as a file's cells are."""

import pytest

from purereg import PureregError, fit

Y = [1, 2, 4, 8]


@pytest.mark.parametrize("pair", [("1Room", "Duplex"), ("18-24", "25-34"), ("5", "u")])
def test_labels_with_digits_are_levels(pair):
    assert fit({"g": list(pair) * 2}, Y).coefficients == (2.5, 2.5)


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        (["1 kg", "2 kg", "1 kg", "u"], "row 0: '1 kg' is text that looks like a number"),
        (["u", "1", "2", "3"], "row 1: '1' is text that looks like a number"),
        (["u", "v", "U", "v"], "row 2: 'U' is nearly 'u'"),
        (["u", "v", "<NA>", "v"], "row 2: '<NA>' marks a missing value"),
        (["u", "v", "#DIV/0!", "v"], "row 2: '#DIV/0!' is a spreadsheet's error"),
    ],
)
def test_what_is_no_level(cells, message):
    with pytest.raises(PureregError, match=message):
        fit({"g": cells}, Y)


def test_one_number_is_one_level():
    cells = ["1e+05", "100000", "2", "2.0"]
    assert fit({"g": cells}, Y, categorical=["g"]).names == ("intercept", "g[100000]")


def test_every_bad_column_is_reported_at_once():
    with pytest.raises(PureregError, match=r"'cost', row 0: .*\ncolumn 'size', row 1: "):
        fit({"cost": ["$1", "$2", "$1", "$2"], "size": [1, None, 2, 3]}, Y)
