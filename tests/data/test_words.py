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


def test_strings_are_levels_as_they_are_written():
    result = fit({"g": ["250.1", "250.10", "2", "2.0"]}, Y, False, categorical=["g"])
    assert result.names == ("g[2]", "g[2.0]", "g[250.1]", "g[250.10]")
    assert result.predict({"g": ["250.10", "250.1"]}) == [2, 1]
    with pytest.raises(PureregError, match="could be any of the levels"):
        result.predict({"g": [250.1]})


def test_every_bad_column_is_reported_at_once():
    with pytest.raises(PureregError, match=r"'cost', row 0: .*\ncolumn 'size', row 1: "):
        fit({"cost": ["$1", "$2", "$1", "$2"], "size": [1, None, 2, 3]}, Y)
