"""Signals, and streams that are closed, full or a terminal."""

import csv
import io
import os
import shlex
import signal
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

from purereg import fit

from ..support import ENVIRONMENT, EXAMPLES, PUREREG, run

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs signals, /proc or /dev")

PYPY_VERSION = getattr(sys, "pypy_version_info", ())[:3]
AFTER_HANGUP = -1 if PYPY_VERSION else 129  # A shell reports both as 129.
TINY = EXAMPLES / "tiny.csv"
ROWS = "".join(f"{k % 97},{k % 13}\n" for k in range(40_000))


def soon(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def live_members(group):
    members = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        try:
            state, _, own_group, *_ = path.read_text().rpartition(")")[2].split()
        except (OSError, ValueError):
            continue
        if int(own_group) == group and state != "Z":
            members.append(path.parent.name)
    return members


def status_after(number, process):
    """Python sees a signal that comes just before a read only when that read returns.

    The pipe stays silent here, so the signal is sent once more if the first was that unlucky.
    """
    process.send_signal(number)
    try:
        return process.wait(20)
    except subprocess.TimeoutExpired:
        process.send_signal(number)
        return process.wait(60)


@contextmanager
def fitting(*options, hangup=signal.SIG_DFL, **environment):
    """A fit that has read most of its rows from a pipe, and waits for more."""
    with subprocess.Popen(
        [*PUREREG, "fit", "-", "--target", "y", *map(str, options)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**ENVIRONMENT, **environment},
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGHUP, hangup),
    ) as process:
        process.stdin.write(f"x,y\n{ROWS}".encode())
        process.stdin.flush()
        yield process


@linux_only
@pytest.mark.parametrize(
    ("name", "status"), [("SIGTERM", 143), ("SIGHUP", AFTER_HANGUP), ("SIGKILL", -9)]
)
def test_no_worker_outlives_the_command(name, status):
    with fitting("--jobs", 2) as process:
        soon(lambda: len(live_members(process.pid)) > 1)
        assert status_after(getattr(signal, name), process) == status
        soon(lambda: not live_members(process.pid))
        assert name == "SIGKILL" or process.stderr.read() == b""


@linux_only
def test_a_hangup_that_is_ignored_stays_so():
    with fitting("--jobs", 2, hangup=signal.SIG_IGN) as process:
        soon(lambda: len(live_members(process.pid)) > 1)
        os.killpg(process.pid, signal.SIGHUP)
        out, err = process.communicate()
    assert (process.returncode, err) == (0, b"")
    assert out.startswith(b"y = ")


@linux_only
def test_the_copy_of_a_pipe_has_no_name_and_is_gone_after_termination(tmp_path):
    with fitting("--errors", "hc0", TMPDIR=str(tmp_path)) as process:
        process.stdin.write(f"1,{' ' * 999}2\n".encode() * 9000)
        process.stdin.flush()
        files = Path(f"/proc/{process.pid}/fd")
        soon(lambda: any(os.readlink(each).startswith(str(tmp_path)) for each in files.iterdir()))
        assert list(tmp_path.iterdir()) == []
        assert status_after(signal.SIGTERM, process) == 143
    assert list(tmp_path.iterdir()) == []


@linux_only
@pytest.mark.parametrize(
    ("ending", "message"),
    [
        (f"{TINY} --target y >/dev/full", "purereg: No space left on device\n"),
        (f"{TINY} --target y >&-", "purereg: standard output is closed\n"),
        ("- --target y <&-", "purereg: standard input is closed\n"),
        (f"{TINY} --target z 2>&-", ""),
        (f"{TINY} --target z 2>/dev/full", ""),
    ],
)
def test_a_closed_or_full_stream_gets_a_plain_message(ending, message):
    done = run(["sh", "-c", f"{shlex.join(PUREREG)} fit {ending}"])
    assert (done.returncode, done.stdout, done.stderr) == (2, "", message)


@linux_only
def test_an_endless_file_is_no_model(cli):
    assert "not a purereg model" in cli("predict", "/dev/zero", TINY).refusal


@pytest.mark.skipif(PYPY_VERSION == (7, 3, 11), reason="its ProcessPoolExecutor can only fork")
def test_a_worker_names_options_as_the_command_does(write):
    program = "import multiprocessing as m, purereg.cli as c; m.set_start_method('spawn'); c.main()"
    path = write("x,y\n1,2\n2,3\nfour,8\n")
    done = run([sys.executable, "-c", program, "fit", path, "--target", "y", "--jobs", 2])
    assert "--missing four" in done.stderr


@pytest.fixture
def echoed(cli, write, tmp_path):
    def call(*cells):
        fit([0, 1], [0, 2]).save(tmp_path / "m")
        path = write("note,x\n" + "".join(f'"{cell}",1\n' for cell in cells))
        rows = csv.reader(io.StringIO(cli("predict", tmp_path / "m", path).out))
        return [row[0] for row in rows][1:]

    return call


def test_predict_guards_every_start_of_a_formula(echoed):
    assert echoed("＝1", "＋1", "－a", "＠a", "\n=1") == ["'＝1", "'＋1", "'－a", "'＠a", "'=1"]
    assert echoed("a;=1", "a\t+b", "a\n@b", 'a;""=1') == ["a;'=1", "a\t'+b", "a\n'@b", "a;'\"=1"]
    assert echoed("a=b", "a-b;c") == ["a=b", "a-b;c"]


def test_predict_sends_no_control_character_to_a_terminal(echoed, monkeypatch):
    cell = "a\x1b]0;b\x07\x9bc"
    assert echoed(cell) == [cell]
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    assert echoed(cell) == [r"a\x1b]0;b\x07\x9bc"]


def test_a_slip_in_the_options_is_told_what_to_type(cli):
    explain = ["explain", EXAMPLES / "people.csv", "--target", "weight"]
    assert "see purereg explain --help" in cli(*explain, "--lr", "0.1").refusal
    assert "no commas: 'height', 'age'" in cli(*explain, "--features", "height,age").refusal


def test_a_negative_number_with_an_exponent_is_no_option(cli):
    descent = ["explain", TINY, "--target", "y", "--method", "gradient-descent", "--start"]
    assert cli(*descent, "-1e3", "1") == cli(*descent, "-1000", "1")


def test_the_command_writes_utf_8_to_a_stream_that_is_set_to_cp1252():
    command = [*PUREREG, "explain", TINY, "--target", "y"]
    done = run(command, env={**ENVIRONMENT, "PYTHONIOENCODING": "cp1252"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "XᵀX" in done.stdout


def test_a_program_prints_an_explanation_to_a_pipe_in_utf_8_mode():
    """The pipe would otherwise be in cp1252 on Windows, and in ASCII in the C locale."""
    program = "from purereg.explain import explain; print(explain([1, 2, 4], [2, 3, 8]))"
    done = run([sys.executable, "-X", "utf8", "-c", program], env={**ENVIRONMENT, "LC_ALL": "C"})
    assert (done.returncode, done.stderr) == (0, "")
    assert "XᵀX" in done.stdout


@pytest.mark.parametrize("error", [ImportError, NotImplementedError, OSError])
def test_jobs_are_refused_plainly_where_there_are_no_semaphores(error, cli, monkeypatch):
    def no_semaphores(*_, **__):
        raise error("no sem_open")

    monkeypatch.setattr("concurrent.futures.ProcessPoolExecutor", no_semaphores)
    message = cli("fit", TINY, "--target", "y", "--jobs", 2).refusal
    assert "--jobs needs worker processes and semaphores" in message
    assert "(no sem_open); use one job" in message
