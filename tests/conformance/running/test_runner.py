"""Real candidates, and the case that is blamed when one misbehaves."""

import sys

import pytest

from ...support import EXAMPLES, WINDOWS, install_script, run
from ..support import ADAPTER, HAND, report, tool, wrong


@pytest.mark.parametrize("language", ["Python", "JavaScript", "C"])
def test_the_shipped_adapters_pass(language, cli, tmp_path):
    command = ADAPTER
    if language == "JavaScript":
        command = [tool("node"), EXAMPLES / "adapter.js"]
    elif language == "C":
        command = [tmp_path / "adapter"]
        build = [
            tool("cc"),
            "-O2",
            "-Wall",
            "-Werror",
            "-o",
            *command,
            EXAMPLES / "adapter.c",
            "-lm",
        ]
        assert run(build).stderr == ""
    totals = cli("check", "--json", "--strict", "--", *command).json["totals"]
    assert totals["exact"] + totals["stable"] > 150


@pytest.mark.parametrize("mode", ["flush", "buffer"])
@pytest.mark.parametrize(
    ("action", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("os._exit(3)", "status 3"),
        ("os.kill(os.getpid(), 9)", "status 9" if WINDOWS else "signal 9"),
        ("continue", "no answer"),
        ("answer['coefficients'][0] = float('nan')", "NaN"),
        ("answer = 'fine'", "fine"),
        ("out.flush(); os.write(1, b'\\xff\\x1b[2J\\n'); continue", "not JSON"),
        ("print('solving', file=out)", "solving"),
        ("print(json.dumps(answer), file=out)", "one short line was expected"),
        ("while True: print('y', file=out)", "not JSON"),
        ("while True: out.write('y' * 9999)", "not JSON"),
        ("while True: out.write('\\n' * 999)", "blank lines"),
    ],
)
def test_a_fault_costs_only_its_case(action, words, mode, cli, candidate):
    outcome = cli("check", "--json", "--case", "hand", "--", *candidate(action, mode=mode))
    assert [c["id"] for c in report(outcome)["cases"]] == HAND
    ((name, reason),) = wrong(outcome).items()
    assert (name, words in reason) == ("hand/centred", True), reason


def test_a_crash_that_needs_earlier_cases_is_not_forgiven(cli, candidate):
    command = candidate("os._exit(1)", "count == 9", "buffer")
    ((name, reason),) = wrong(cli("check", "--json", "--case", "hand", "--", *command)).items()
    assert (name, "only after other cases" in reason) == (HAND[9], True)


def test_a_stray_line_and_a_lost_one_shift_no_answer(cli, candidate):
    action = "print('careful' * (len(x) == 5), file=out)\n        if len(x) != 5: continue"
    command = candidate(action, "case['id'] in ('hand/five-points', 'hand/tenths')")
    failed = wrong(cli("check", "--json", "--case", "hand", "--", *command))
    assert list(failed) == ["hand/five-points", "hand/tenths"]


def test_a_slow_buffered_candidate_is_not_taken_for_a_hang(cli, candidate):
    command = candidate("time.sleep(0.2)", "True", "buffer")
    assert cli("check", "--case", "hand", "--timeout", 2, "--", *command).status == 0


def test_a_candidate_that_never_answers_is_given_up(cli):
    outcome = cli("check", "--", sys.executable, "-S", "-c", "import no_such_solver")
    assert outcome.status == 1
    assert "no_such_solver" in outcome.out
    assert "cases got no answer" in outcome.out


def test_an_id_must_be_that_of_the_case(cli, candidate):
    command = candidate("answer['id'] = case['id'].replace('flat', 'centred')", "True")
    assert list(wrong(cli("check", "--json", "--case", "hand", "--", *command))) == ["hand/flat"]


def test_the_candidates_own_options_reach_it(cli, candidate):
    command = candidate("assert sys.argv[2:] == ['--json', '--', '$HOME']", "True")
    assert cli("check", "--case", "hand", "--", *command, "--json", "--", "$HOME").status == 0


def test_a_script_is_found_on_the_path(cli, tmp_path, monkeypatch):
    """On Windows the script is solver.cmd."""
    adapter = " ".join(f'"{word}"' for word in ADAPTER)
    monkeypatch.setenv("PATH", install_script(tmp_path / "bin", "solver", adapter))
    assert cli("check", "--case", "hand", "--", "solver").status == 0
