from purereg.explain import explain

from ..support import EXAMPLES


def test_decimal_data_stay_decimal_and_large_inputs_are_elided(cli):
    text = cli(
        "explain", EXAMPLES / "flats.csv", "--target", "rent", "--features", "area", "district"
    ).out
    assert all(part in text for part in ("⋮", "not shown", "district[north]"))
    text = cli("explain", EXAMPLES / "study.csv", "--target", "score").out
    assert all(part in text for part in ("4.6", "course[online]", "Left out"))
    assert "⋮" not in text  # A class's worth of rows is shown whole.
    wide = [[(i + 1) * (i == j) + (i > 13) * j * j for j in range(14)] for i in range(16)]
    wide[15][0] = 1
    assert max(line.count("…") for line in explain(wide, range(16)).text().splitlines()) == 2
