"""Print the tables of docs/accuracy.md: the correct digits on each of NIST's sets."""

import math
from decimal import Decimal
from importlib.metadata import version

import numpy as np
import statsmodels.api as sm
import statsmodels.formula.api as smf
from scipy.stats import f_oneway
from sklearn.linear_model import LinearRegression

from purereg import fit, fit_formula

from ..support import NIST_ANOVA_SETS, NIST_SETS, read_nist, read_nist_anova, reference


def scikit_learn(design, y, intercept):
    model = LinearRegression(fit_intercept=intercept).fit(design[:, intercept:], y)
    return [*[model.intercept_] * intercept, *model.coef_]


PEERS = {
    "numpy": lambda design, y, _: np.linalg.lstsq(design, y)[0],
    "scikit-learn": scikit_learn,
    "statsmodels": lambda design, y, _: sm.OLS(y, design).fit().params,
}


def digits(found, certified):
    """A float that prints as the certified 15 digits has them all."""
    errors = [abs(Decimal(f"{w:.14e}") / c - 1) for w, c in zip(found, certified)]
    return max(0, -math.log10(max(*errors, Decimal("1e-15"))))


def row(name):
    nist = read_nist(reference("nist", f"{name}.dat"))
    intercept, degree = nist["intercept"], nist["degree"]
    answers = []
    for number in (Decimal, float):
        table = [list(map(number, row)) for row in nist["rows"]]
        x, y = [row[1:] for row in table], [row[0] for row in table]
        answers.append(fit(x, y, intercept, degree=degree).coefficients)
    powers = [np.array(x) ** k for k in range(1, degree + 1)]
    design = np.column_stack([*[np.ones(len(y))] * intercept, *powers])
    answers += [peer(design, np.array(y), intercept) for peer in PEERS.values()]
    return [digits(answer, nist["coefficients"]) for answer in answers]


def anova_row(name):
    nist = read_nist_anova(name)
    groups, texts = zip(*nist["rows"])
    exact, floats = ({"g": groups, "y": list(map(number, texts))} for number in (Decimal, float))
    answers = [
        fit_formula("y ~ factor(g)", d).anova_table()[0].f_statistic for d in (exact, floats)
    ]
    y, g = np.array(floats["y"]), np.array(groups)
    answers.append(f_oneway(*(y[g == level] for level in np.unique(g))).statistic)
    answers.append(sm.stats.anova_lm(smf.ols("y ~ g", {"g": g, "y": y}).fit(), typ=2).F["g"])
    return [digits([F], nist["between"][-1:]) for F in answers]


def print_table(sets, row, peers):
    names = ["purereg", "purereg, from floats", *(f"{p} {version(p)}" for p in peers)]
    print(f"| Set | {' | '.join(names)} |\n|{'---|' * (len(names) + 1)}")
    for name in sets:
        print(f"| {name} | {' | '.join(f'{d:.1f}' for d in row(name))} |")


if __name__ == "__main__":
    print_table(NIST_SETS, row, PEERS)
    print()
    print_table(NIST_ANOVA_SETS, anova_row, ["scipy", "statsmodels"])
