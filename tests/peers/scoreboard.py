"""Print the scoreboard of docs/scoreboard.md."""

import platform
from collections import Counter
from importlib.metadata import version

from purereg.conformance.judging.judge import judge
from purereg.conformance.judging.verdict import VERDICTS, Rules
from purereg.conformance.running.runner import Candidate

from ..candidates import exact, judged, truths
from ..support import EXAMPLES, run
from . import solvers

NPM_PACKAGE = "ml-regression-multivariate-linear"
R_ADAPTER = ["Rscript", str(EXAMPLES / "adapter.R")]
NPM_ADAPTER = ["node", str(EXAMPLES / "adapter_npm.js")]


def judged_program(command):
    problems = list(truths().values())
    answers = Candidate(command, timeout=60).answers([truth.case for truth in problems])
    return [judge(truth, given, Rules()) for truth, given in zip(problems, answers)]


def entries():
    """Each solver's name, with its judgements."""
    yield "`purereg.fit`", judged(exact)
    yield (
        f"Householder QR with a test of rank, SciPy {version('scipy')}",
        judged(solvers.householder),
    )
    r_version = run(["Rscript", "-e", "cat(format(getRversion()))"]).stdout
    yield f"R {r_version} `lm`", judged_program(R_ADAPTER)
    yield f"`numpy.linalg.lstsq` {version('numpy')}", judged(solvers.lstsq)
    yield f"scikit-learn {version('scikit-learn')} `LinearRegression`", judged(solvers.scikit_learn)
    yield f"statsmodels {version('statsmodels')} `WLS`", judged(solvers.statsmodels)
    npm_version = run(["node", "-p", f"require('{NPM_PACKAGE}/package.json').version"]).stdout
    yield f"`{NPM_PACKAGE}` {npm_version.strip()}", judged_program(NPM_ADAPTER)
    yield f"`statistics`, Python {platform.python_version()}", judged(solvers.standard_library)


if __name__ == "__main__":
    shown = [verdict for verdict in VERDICTS if verdict != "outside"]
    print(f"| Solver | {' | '.join(map(str.title, shown))} |\n|---|{'---|' * len(shown)}")
    for name, judgements in entries():
        counts = Counter(each.verdict for each in judgements)
        print(f"| {name} | {' | '.join(str(counts[verdict]) for verdict in shown)} |")
