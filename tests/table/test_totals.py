import random

import pytest

from purereg import PureregError
from purereg.table import read_table, sheet

BODY = "c,x,y\nA,1,2\nB,2,3\nC,4,8\nD,5,9\n"
RATES = "c,x,y\n" + "".join(f"r{k},{100 + k * k},{k % 3}.5\n" for k in range(7))
MANY = "x,y\n" + "".join(f"{k},{2 * k}\n" for k in range(1, 13))


@pytest.mark.usefixtures("chunked")
@pytest.mark.parametrize(
    ("text", "line"),
    [
        (BODY + "TOTAL:,7,7\n", 6),
        (BODY + "Total (all regions),7,7\n", 6),
        (BODY + "Mean,7,7\n", 6),
        (BODY + "Average,3,5.5\n\n", 6),
        (BODY + "All,3,5.5\n", 6),
        (BODY + "Overall,3,5.5\n", 6),
        (BODY + ",12,22\n", 6),
        (BODY + ",3,22\n", 6),
        (BODY + "World,12,22\nSource: UN,,\n", 6),
        (BODY + "Total sales,12,22\nNotes:,,\n1. provisional,,\nSource: UN,,\n", 6),
        (BODY.replace("A,", "Grand Total,9,9\nA,"), 2),
        (BODY.replace("A,", "Total for all,12,22\nA,"), 2),
        (BODY.replace("C,", "Subtotal,1,1\nC,"), 4),
        ("x,y\n1,2\n2,3\nTotal,5\n", 4),
        ("c,x,y\na,1.1,2.2\nb,2.1,3.3\nc,4.1,8.4\nd,5.2,9.1\n,12.4,23.1\n", 6),
        (RATES + "Earth,791,1.2\n", 9),
        (MANY + "78,156\n", 14),
        (MANY + "78,156\n6.5,13\n", 14),
        (MANY + "78.00000000000001,155.99999999999997\n", 14),
        (MANY.replace("y\n", "y\n78,156\n"), 2),
    ],
)
def test_totals_as_they_are_published(text, line, write):
    with pytest.raises(
        PureregError, match=rf"line {line} seems .* skip=\[{line}\].* all_rows=True"
    ):
        read_table(write(text), "y", ["x"])


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("A,1,2|B,2,3|North Total,3,5|E,1,1|F,2,7|G,9,3|H,4,4", 4),
        ("m,2019,2|f,2019,3|Total,2019,5|m,2020,4|f,2020,7|Total,2020,11|m,2021,1", 4),
        ("Total,2019,5|m,2019,2|f,2019,3|Total,2020,11|m,2020,4|f,2020,7", 2),
    ],
)
def test_subtotals_are_known_by_the_rows_beside_them(rows, line, write):
    with pytest.raises(PureregError, match=f"line {line} seems to be a totals row"):
        read_table(write("c,x,y\n" + rows.replace("|", "\n")), "y", ["x"])


def test_either_option_settles_it(write):
    path = write(BODY + "Total,12,22\n")
    assert list(read_table(path, "y", skip=[6]).y) == [2, 3, 8, 9]
    assert list(read_table(path, "y", all_rows=True).y) == [2, 3, 8, 9, 22]


@pytest.mark.usefixtures("chunked")
@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,2\n2,4\n3,6\n",
        "x,y\n1,2\n2,4\n3,6\n4,8\n5,10\n10,20\n25,50\n",
        "x,y\n1,3\n" + "".join(f"{2**k},{3 * 2**k}\n" for k in range(20)),
        "x,y\n-1,2\n2,-3\n1,4\n2,3\n",
        "x,y\n1,-300\n9,250\n3,120\n7,-40\n2,500\n8,-310\n1,220\n",
        "x,r,y\n1,Good,2\n2,Good,3\n5,Good,3\n4,Average,1\n",
        "film,x,y\nTotal Recall,1,2\n1917,2,3\nUp,5,3\nJaws,4,1\n",
        "firm,x,y\nA,100,200.5\nB,101,201\nC,99.5,199\nD,100.2,202\nTotal Care,100.4,200.1\n",
        "department,x,y\nAisne,1,2\nOise,2,3\nSomme,5,4\n",
        "x,y,remark\n1,2,\n2,3,\n3,5,paid in total\n4,1,\n9,9,\n1,1,\n5,3,\n",
        "eclipse,x,y\nTotal,1,2\nPartial,2,3\nPartial,5,4\nTotal,3,1\nAnnular,4,4\nTotal,2,9\n",
        "n,x,y\na,5,3\nb,10,4\nc,15,7\nd,20,8\n,50,24\n",
    ],
)
def test_ordinary_rows_are_not_taken_for_totals(text, write):
    assert len(read_table(write(text), "y", ["x"]).y) == text.count("\n") - 1


DOSES = [
    [0, 5, 10, 15, 20, 50, 100],
    [5, 10, 15, 20, 50, 100, 200],
    [1, 2, 3, 4, 10],
    [1, 2, 3, 4, 5, 10, 25],
    [1, 1, 2, 4, 8, 16, 32, 64, 128],
    [2**k for k in range(14)],
    [100 * k for k in range(9)],
]


def honest_table(r):
    """Synthetic keys, doses or counts, and a target that may follow them closely."""
    rows = r.randint(4, 30)
    x = r.choice(
        [
            r.choice(DOSES),
            [r.randint(0, 4) for _ in range(rows)],
            [int(r.expovariate(0.2)) for _ in range(rows)],
            [int(r.lognormvariate(2, 1.5)) for _ in range(rows)],
            [r.randint(-50, 50) for _ in range(rows)],
        ]
    )
    slope, noise = r.choice([0, 1, 3, 10]), r.choice([0, 1, 3, 20])
    lines = [f"{k},{v},{slope * v + r.randint(-noise, noise)}\n" for k, v in enumerate(x, 1)]
    return "id,x,y\n" + "".join(lines[:: r.choice([1, -1])])


def test_random_honest_tables_are_never_refused(write):
    r = random.Random(0)
    for _ in range(400):
        text = honest_table(r)
        assert len(read_table(write(text), "y", ["x"]).y) == text.count("\n") - 1, text


def test_the_subtotal_of_a_group_longer_than_a_chunk_is_refused(write, monkeypatch):
    monkeypatch.setattr(sheet, "CHUNK_LINES", 20)
    group = "{0},1,2\n{0},3,5\n" * 15 + "{0} Total,60,105\n"
    path = write("region,x,y\n" + group.format("North") + group.format("South"))
    with pytest.raises(PureregError, match="line 32 seems to be a totals row"):
        read_table(path, "y")


def test_a_missing_level_beside_one_small_sum_is_only_a_missing_value(write):
    assert list(read_table(write("g,y\nb,1\nb,2\n,3\n"), "y", ["g"]).y) == [1, 2]
    with pytest.raises(PureregError, match="line 4 seems to be a totals row"):
        read_table(write("g,y\nb,121\nb,340\n,461\n"), "y", ["g"])


GROUPS = "A,1,2|A,2,5|A,4,6|{},7,13|B,3,4|B,5,9|B,6,13|{},14,26|"


@pytest.mark.parametrize(
    ("rows", "lines"),
    [
        (GROUPS.format("Total", "Total") + "C,2,4|C,7,9|C,8,13|Total,17,26", [5, 9, 13]),
        (GROUPS.format("Total A", "Total B") + "Total Recall,2,3", [5, 9]),
        (GROUPS.format("A Total", "B Total") + "Grand Total,21,39", [5, 9, 10]),
        ("N,1,2|N,2,5|N,4,7|Total Wine,5,11|S,7,13|S,3,8|S,9,20|S Total,19,41", [9]),
    ],
)
def test_the_advice_names_every_totals_row_and_no_other(rows, lines, write):
    path = write("c,x,y\n" + rows.replace("|", "\n"))
    with pytest.raises(PureregError, match=f"line {lines[0]} seems") as refusal:
        read_table(path, "y", ["x"])
    assert f"skip={lines}" in str(refusal.value)
    assert len(read_table(path, "y", ["x"], skip=lines).y) == rows.count("|") + 1 - len(lines)


def test_the_advice_offers_to_skip_the_rows_below_a_summary(write):
    with pytest.raises(PureregError, match=r'skip=\[6\] .* skip=\["6-"\] if the rows below are'):
        read_table(write(BODY + "mean,3,5.5\nstd,1.83,3.51\n"), "y", ["x"])


def test_a_grand_total_does_not_accuse_an_innocent_label(write):
    with pytest.raises(PureregError, match=r"line 7 seems .* skip=\[7\] "):
        read_table(write(BODY + "Total Recall,3,1\nGrand Total,15,23\n"), "y", ["x"])


def test_a_first_row_of_sums_is_counted_rightly_after_a_chunk_of_zeros(write, monkeypatch):
    monkeypatch.setattr(sheet, "CHUNK_LINES", 2)
    header, rows = MANY.split("\n", 1)
    with pytest.raises(PureregError, match=r"line 6 .* sums of the 12 other rows"):
        read_table(write(f"{header}\n" + "0,0\n" * 4 + "78,156\n" + rows), "y")


def test_a_label_is_not_unique_for_its_padding_alone(write):
    table = read_table(write(BODY + "Mean ,7,7\nMean,8,9\n"), "y", ["x"])
    assert len(table.y) == 6
