import json

from purereg.table.file_source import open_file
from purereg.table.options import Reading

from ..support import PUREREG, run


def test_the_complete_rows_of_some_columns(write):
    with open_file(write("x,y\n1,2\n3,NA\n,5\n"), ["x", "y"], Reading()) as source:
        source.choose({"x": "number", "y": "number"}, {})
        (batch,) = source.batches()
    some = batch.complete(["x"])
    assert (list(some.columns["x"]), list(some.positions)) == ([1, 3], [2, 3])
    assert list(batch.complete(["x", "y"]).positions) == [2]


def test_a_pipe_is_read_as_a_file_is(write):
    """The second value of d comes after more text than is kept in memory."""
    rows = (f"{int(k > 8990)};{k},250;{k % 7};{'é' * 300}\n" for k in range(999, 9000))
    text = "d;x;y;padding\n" + "".join(rows)
    fitting = [*PUREREG, "fit", "--target", "y", "--json"]
    piped = run([*fitting, "-"], input=text)
    assert json.loads(piped.stdout)["names"] == ["intercept", "d", "x"]
    assert (piped.stderr, piped.stdout) == ("", run([*fitting, write(text)]).stdout)
