"""No candidate outlives the check, or blocks it."""

import os
import signal
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

import pytest

from purereg.conformance.running import process

from ...support import ENVIRONMENT, PUREREG, WINDOWS
from ..support import wrong

if WINDOWS:
    import _winapi
    import ctypes

UNDER_WINE = WINDOWS and hasattr(ctypes.windll.ntdll, "wine_get_version")


def ends_on_windows(pid):
    try:
        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, pid)
    except OSError:
        return True
    try:
        return _winapi.WaitForSingleObject(handle, 10_000) == _winapi.WAIT_OBJECT_0
    finally:
        _winapi.CloseHandle(handle)


def ends(pid):
    """Whether the process goes, or is left only for its new parent to reap."""
    if WINDOWS:
        return ends_on_windows(pid)
    for _ in range(200):
        try:
            os.kill(pid, 0)
            status = Path(f"/proc/{pid}/stat")
            if status.parent.parent.is_dir() and ") Z" in status.read_text():
                return True
        except (ProcessLookupError, FileNotFoundError):
            return True
        time.sleep(0.05)
    return False


@pytest.mark.skipif(UNDER_WINE, reason="Wine's taskkill cannot end a tree of processes")
@pytest.mark.parametrize("mode", ["flush", "buffer"])
def test_a_hang_costs_only_its_case_and_leaves_no_process(mode, cli, candidate, tmp_path):
    log = tmp_path / "pids"
    child = "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(600)']).pid"
    action = (
        f"print(os.getpid(), {child}, file=open({str(log)!r}, 'a'), flush=True); time.sleep(600)"
    )
    chosen = ["--case", "hand/*-x", "--case", "hand/centred", "--timeout", 2]
    failed = wrong(cli("check", "--json", *chosen, "--", *candidate(action, mode=mode)))
    assert list(failed) == ["hand/centred"]
    assert "no answer in 2 seconds" in failed["hand/centred"]
    assert all(ends(int(pid)) for pid in log.read_text().split())


@pytest.mark.parametrize("failure", ["fails", "is missing", "hangs"])
def test_a_hang_is_ended_even_if_taskkill_does_not_work(
    failure, cli, candidate, tmp_path, monkeypatch
):
    def broken_taskkill(command, timeout, **_):
        if failure == "is missing":
            raise FileNotFoundError(command[0])
        if failure == "hangs":
            raise subprocess.TimeoutExpired(command, timeout)
        return subprocess.CompletedProcess(command, 1)

    monkeypatch.setattr(process, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(subprocess, "run", broken_taskkill)
    log = tmp_path / "pid"
    note = f"print(os.getpid(), file=open({str(log)!r}, 'w'), flush=True)"
    command = candidate(f"{note}; time.sleep(600)")
    outcome = cli("check", "--json", "--case", "hand/centred", "--timeout", 5, "--", *command)
    assert "no answer in 5 seconds" in wrong(outcome)["hand/centred"]
    assert ends(int(log.read_text()))


@pytest.mark.skipif(WINDOWS, reason="Windows has no SIGTERM that a program can handle")
def test_termination_leaves_no_process(candidate):
    command = candidate(
        "print(os.getpid(), file=open(sys.argv[2], 'w'), flush=True); time.sleep(600)", "True"
    )
    log = command[2].with_name("pid")
    with subprocess.Popen([*PUREREG, "check", "--", *command, log], env=ENVIRONMENT) as checker:
        while checker.poll() is None and not (log.exists() and log.read_text()):
            time.sleep(0.05)
        checker.send_signal(signal.SIGTERM)
    assert checker.returncode == 128 + signal.SIGTERM
    assert ends(int(log.read_text()))


def test_logs_and_blank_lines_do_no_harm(cli, candidate):
    command = candidate("sys.stderr.write('log' * 99999); print(file=out)", "True")
    assert cli("check", "--case", "hand", "--", *command).status == 0
