"""Print the scoreboard of docs/conformance.md."""

import platform
from collections import Counter
from importlib.metadata import version

from purereg.conformance.report import VERDICTS

from ..candidates import exact, judged
from . import solvers

CANDIDATES = {
    "`purereg.fit`": exact,
    f"Householder QR with a test of rank, SciPy {version('scipy')}": solvers.householder,
    f"`numpy.linalg.lstsq` {version('numpy')}": solvers.lstsq,
    f"scikit-learn {version('scikit-learn')} `LinearRegression`": solvers.scikit_learn,
    f"statsmodels {version('statsmodels')} `WLS`": solvers.statsmodels,
    f"`statistics`, Python {platform.python_version()}": solvers.standard_library,
}

if __name__ == "__main__":
    print(f"| Solver | {' | '.join(map(str.title, VERDICTS))} | Wrong in |\n|{'---|' * 8}")
    for name, solve in CANDIDATES.items():
        judgements = judged(solve)
        counts = Counter(each.verdict for each in judgements)
        wrong = Counter(each.case.family for each in judgements if each.verdict == "wrong")
        where = ", ".join(f"{family} {count}" for family, count in wrong.most_common())
        print(f"| {name} | {' | '.join(str(counts[v]) for v in VERDICTS)} | {where} |")
