"""No candidate outlives the check, or blocks it."""

import os
import signal
import subprocess
import time
from pathlib import Path

import pytest

from ...support import ENVIRONMENT, PUREREG
from ..support import wrong


def ends(pid):
    """Whether the process goes, or is left only for its new parent to reap."""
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
