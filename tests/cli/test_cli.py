import csv
import io
import os
import signal
import subprocess
import sys
from xml.etree import ElementTree

import pytest

import purereg
from purereg.cli import progress_line
from purereg.plot import Axis
from purereg.table import sheet

from ..support import ENVIRONMENT, EXAMPLES, PUREREG, WINDOWS, run

TINY = EXAMPLES / "tiny.csv"
GROUPS = "name,x,g,y\na,0,u,1\nb,1,u,3\nc,0,v,11\nd,2,v,15\n"  # y = 1 + 2x + 10·[v]
SVG = "{http://www.w3.org/2000/svg}"


def long_table(rows):
    return "x,g,y\n" + "".join(f"{k / 8},{'uvw'[k % 3]},{k % 11}\n" for k in range(rows))


def test_version(cli):
    assert cli("--version").out == f"purereg {purereg.__version__}\n"


def test_standard_input_whatever_the_locale():
    done = run(
        [*PUREREG, "fit", "-", "--target", "é"],
        input="x,é\n1,2\n2,3\n4,8\n",
        env={**ENVIRONMENT, "PYTHONIOENCODING": "ascii"},
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.startswith("é = -0.5 + 2.07143·x\n")


def test_options(cli, write):
    def coefficients(path, *options):
        return cli("fit", path, "--target", "y", "--json", *options).json["coefficients"]

    assert coefficients(TINY, "--no-intercept") == [40 / 21]
    assert coefficients(TINY, "--degree", 2) == [2, -0.5, 0.5]
    assert coefficients(TINY, "--categorical", "X") == [2, 1, 6]
    assert coefficients(write(GROUPS), "--features", "g", "x") == [1, 10, 2]
    path = write("x,w,y\n1,1,2\n2,2,3\n4,0,8\n")
    assert coefficients(path, "--weights", "w") == [1, 1]
    path = write("a,b,y\n1,1,2\n2,2,3\n4,4,8\n")
    assert coefficients(path, "--dependent", "drop") == [-0.5, 29 / 14, 0]
    assert coefficients(path, "--dependent", "min-norm") == [-0.5, 29 / 28, 29 / 28]


def test_json_and_summary_account_for_every_row_and_column(cli, write):
    path = write(GROUPS + "e,NA,u,3\n")
    result = cli("fit", path, "--target", "y", "--json").json
    assert result["names"] == ["intercept", "x", "g[v]"]
    assert (result["rows_read"], result["rows_dropped"], result["observations"]) == (5, 1, 4)
    assert (result["missing"], result["left_out"]) == ({"x": 1}, {"name": "row labels"})
    assert result["f_statistic"] is None
    text = cli("fit", path, "--target", "y").out
    assert "Dropped 1 of 5 rows for missing values in: x (1).\nLeft out: name (row labels)." in text


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([], "give --target or --formula; the columns are 'name', 'x', 'g', 'y'"),
        (["--target", "z"], "no column 'z'"),
        (["--target", "g"], "line 2, column 'g': 'u' is not a number"),
        (["--target", "y", "--features", "y"], "is the target"),
        (["--target", "y", "--features", "x", "X"], "listed twice"),
        (["--target", "y", "--categorical", "y"], "cannot be categorical"),
        (["--target", "y", "--degree", "100000"], "limit of 50"),
        (["--target", "y", "--degree", "0"], "above 0"),
        (["--target", "y", "--encoding", "klingon"], "--encoding"),
        (["--target", "y", "--save", "no/such/folder.json"], "existing folder"),
    ],
)
def test_bad_usage(cli, write, options, message):
    assert message in cli("fit", write(GROUPS), *options).refusal


def test_bad_files(cli, write, tmp_path):
    assert "absent.csv: No such file" in cli("fit", "absent.csv", "--target", "y").refusal
    assert str(tmp_path) in cli("fit", tmp_path, "--target", "y").refusal
    path = write("x,w,y\n1,1,2\nNA,1,2\n2,-2,3\n")
    assert (
        "line 4, weights: a weight" in cli("fit", path, "--target", "y", "--weights", "w").refusal
    )
    path = write("g,y\n" + "".join(f"L{k % 50_000},{k}\n" for k in range(60_000)))
    assert "limit" in cli("fit", path, "--target", "y", "--features", "g").refusal
    assert "not a purereg model" in cli("predict", TINY, TINY).refusal


@pytest.mark.parametrize("option", ["--save", "--plot"])
def test_no_output_overwrites_the_input(cli, write, option):
    path = write(GROUPS)
    aliases = [path, path.with_name("hard")]
    os.link(path, path.with_name("hard"))
    if not WINDOWS:  # On Windows, making a symbolic link takes a privilege.
        path.with_name("soft").symlink_to(path)
        aliases.append(path.with_name("soft"))
    for alias in aliases:
        assert "overwrite the input" in cli("fit", path, "--target", "y", option, alias).refusal
    with path.open() as file:
        assert (
            run([*PUREREG, "fit", "-", "--target", "y", option, path], stdin=file).returncode == 2
        )
    both = ["--save", path.with_name("out"), "--plot", path.with_name("out")]
    assert "the same file" in cli("fit", path, "--target", "y", *both).refusal
    assert path.read_text() == GROUPS


@pytest.fixture
def model(cli, write, tmp_path):
    cli("fit", write(GROUPS), "--target", "y", "--save", tmp_path / "model.json")
    return tmp_path / "model.json"


def test_predict_matches_by_name_and_keeps_rows_aligned(cli, write, model):
    outcome = cli("predict", model, write("G;prediction;x\nv;old;-1,5\nu;;NA\nu;'q';4\n"))
    assert outcome == (0, "G,prediction,x,prediction_\nv,old,-1.5,8.0\nu,,NA,\nu,'q',4,9.0\n", "")


def test_predict_keeps_formulas_as_text(cli, write, model):
    cells = ["=1+1", "+cmd", "-2+3", "@SUM(A1)", "\t=1", "-2", "a\nb"]
    text = "=h,x,g\n" + "".join(f'"{cell}",1,u\n' for cell in cells)
    first = [row[0] for row in csv.reader(io.StringIO(cli("predict", model, write(text)).out))]
    assert first == ["'=h", "'=1+1", "'+cmd", "'-2+3", "'@SUM(A1)", "'=1", "-2", "a\nb"]


def test_predict_refusals(cli, write, model):
    path = write("x,g\n1,u\n,u\n1,w\n")
    assert "line 4, column 'g': the level 'w'" in cli("predict", model, path).refusal
    assert "no column 'g'" in cli("predict", model, write("x\n1\n")).refusal
    assert "line 2" in cli("predict", model, write("x,g\n2024-01-01,u\n")).refusal


@pytest.mark.parametrize(("kind", "spread"), [("confidence", 5), ("prediction", 6)])
def test_predict_intervals_by_hand(cli, write, tmp_path, kind, spread):
    cli("fit", TINY, "--target", "y", "--save", tmp_path / "m")
    out = cli("predict", tmp_path / "m", write("x\n7\n?\n"), "--interval", kind, "--level", 0.5).out
    header, row, blank = csv.reader(io.StringIO(out))
    reach = (9 / 14 * spread) ** 0.5
    assert (header, blank) == (["x", "prediction", "lower", "upper"], ["?", "", "", ""])
    assert list(map(float, row)) == pytest.approx([7, 14, 14 - reach, 14 + reach])


def test_predict_with_dates_levels_and_weights(cli, write, tmp_path):
    rows = ["2024-01-01,4,1,0", "2024-01-02,4,2,1", "2024-01-01,6,1,5", "2024-01-03,6,3,7"]
    path, saved = write("\n".join(["day,cyl,w,y", *rows])), tmp_path / "m"
    cli("fit", path, "--target", "y", "--weights", "w", "--categorical", "cyl", "--save", saved)
    new = write("cyl,day\n6.0,2024-01-10T12:00\n", "new.csv")
    assert cli("predict", saved, new).out.endswith(",14.5\n")
    assert "no column 'w'" in cli("predict", saved, new, "--interval", "prediction").refusal
    assert cli("predict", saved, path, "--interval", "prediction").out.endswith(",7.0,7.0,7.0\n")


@pytest.mark.parametrize(("ending", "status"), [("close", 141), ("interrupt", 130)])
def test_a_closed_pipe_or_ctrl_c_ends_quietly(write, model, ending, status):
    if WINDOWS and ending == "interrupt":
        pytest.skip("Windows cannot send Ctrl-C to one process")
    command = [*PUREREG, "predict", model, write("x,g\n" + "1,u\n" * 100_000)]
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=ENVIRONMENT,
        preexec_fn=None if WINDOWS else lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        process.stdout.readline()
        if ending == "close":
            process.stdout.close()
        else:
            process.send_signal(signal.SIGINT)
            process.stdout.read()
        assert (process.stderr.read(), process.wait()) == (b"", status)


def plotted(cli, path, *options):
    out = path.with_suffix(".svg")
    assert cli("fit", path, "--plot", out, *options).status == 0
    picture = ElementTree.parse(out)
    return [t.text for t in picture.iter(SVG + "text")], list(picture.iter(SVG + "circle"))


def test_plot_of_one_predictor(cli, write):
    texts, dots = plotted(cli, write("<a>&\x07,y\n1,2\n2,3\n4,8\n"), "--target", "y")
    assert {"<a>& ", "Fit with 95% confidence band", "Residuals against fitted"} <= set(texts)
    across = sorted(float(dot.get("cx")) for dot in dots[:3])
    assert (across[2] - across[0]) / (across[1] - across[0]) == pytest.approx(3, rel=0.01)
    assert len(dots) == 4 * 3


def test_plot_of_many_rows_is_bounded(cli, write):
    path = write(long_table(9000).replace("\n500.0,v,7\n", "\n500.0,v,1000\n"))
    texts, dots = plotted(cli, path, "--target", "y")
    assert {"Observed against fitted", "1000"} <= set(texts)  # The one outlier is kept.
    assert 4 * 1500 <= len(dots) <= 4 * 1850
    assert path.with_suffix(".svg").stat().st_size < 4 * 75_000


@pytest.mark.parametrize(
    "rows",
    [
        "1,5\n2,5\n3,5",
        "1,0\n2,1",
        "1e-300,1e300\n2e-300,1e300\n3e-300,1e300",
        "2024-01-01,1\n2024-06-01,2\n2024-09-01,2",
    ],
)
def test_plot_of_awkward_data(cli, write, rows):
    path = write("x,y\n" + rows)
    texts, dots = plotted(cli, path, "--target", "y")
    panels = 4 if "Normal quantiles" in texts else 2  # A perfect fit has only the first two.
    assert len(dots) == panels * len(rows.splitlines())
    assert "nan" not in path.with_suffix(".svg").read_text()


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([0, 100], "0 50 100"),
        ([-0.011, 0.019], "-0.01 0 0.01 0.02"),
        ([1e20, 4e20], "1e20 2e20 3e20 4e20"),
        ([1790000000, 1790000003], "1790000000 1790000001 1790000002 1790000003"),
    ],
)
def test_ticks_are_round(values, labels):
    assert [label for _, label in Axis("", values).ticks(5)] == labels.split()


def test_progress_shows_only_on_a_terminal(cli, write, monkeypatch):
    monkeypatch.setattr(progress_line, "QUIET_SECONDS", 0)
    monkeypatch.setattr(progress_line, "REFRESH_SECONDS", 0)
    arguments = ("fit", write(long_table(9000)), "--target", "y")
    assert cli(*arguments).err == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    shown = cli(*arguments).err.split("\r")
    assert (shown[1][:12], shown[3], shown[4].strip()) == ("4,096 rows, ", "9,000 rows, 100%", "")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text, None),
        (
            lambda text: text.replace("\n25.0,", "\noops,").replace("\n30.0,", "\nlate,"),
            "line 269,",
        ),
        (lambda text: text.replace("\n25.0,", "\noops,").replace("\n28.0,", "\n\0,"), "line 269,"),
    ],
)
def test_jobs_change_neither_bits_nor_line_numbers(cli, write, monkeypatch, change, message):
    monkeypatch.setattr(sheet, "CHUNK_LINES", 16)
    path = write(change(long_table(300).replace(",v,", ',"v\n""v",')))
    fitting = ("fit", path, "--formula", "y ~ x + g", "--json")
    alone, shared = (cli(*fitting, "--jobs", n) for n in (1, 2))
    assert alone == shared
    assert message in alone.refusal if message else alone.json["observations"] == 300


def test_a_plot_is_not_written_under_another_formats_name(cli, tmp_path):
    plot = tmp_path / "fit.png"
    assert ".svg" in cli("fit", EXAMPLES / "tiny.csv", "--target", "y", "--plot", plot).refusal
    assert not plot.exists()


def test_predict_takes_raw_columns_and_names_the_scale(cli, write, tmp_path):
    path = write("X,g,y\n0,u,2\n1,u,8\n0,v,4\n2,v,64\n")  # log2(y) = 1 + 2x + [v]
    cli("fit", path, "--formula", "log2(y) ~ x + g", "--save", tmp_path / "m")
    outcome = cli("predict", tmp_path / "m", write("g,x\nv,3\n", "new.csv"))
    assert (outcome.status, outcome.out) == (0, "g,x,prediction\nv,3,8.0\n")
    assert "log2(y)" in outcome.err


def test_predict_counts_the_rows_that_the_data_do_not_determine(cli, write, tmp_path):
    path = write("a,b,y\n1,2,2\n2,4,3\n4,8,8\n")
    cli("fit", path, "--target", "y", "--dependent", "drop", "--save", tmp_path / "m")
    new = write("a,b\n3,6\n3,100\n", "new.csv")
    outcome = cli("predict", tmp_path / "m", new, "--interval", "confidence")
    assert [line.endswith(",,") for line in outcome.out.splitlines()] == [False, False, True]
    assert "do not determine 1 row" in outcome.err
    assert "without --interval" in cli("predict", tmp_path / "m", new, "--level", 0.9).refusal
