"""Random formulas over numbers and levels, against statsmodels and R."""

import json
import random
from itertools import islice

import numpy as np
import pandas as pd
import pytest
import statsmodels.formula.api as smf

from purereg import Moments, PureregError, fit_formula

from ..support import run

RANDOM = np.random.default_rng(0)
ROWS = 200
FRAME = pd.DataFrame(
    {
        **{name: RANDOM.uniform(1, 3, ROWS) for name in "yab"},
        "g": RANDOM.choice(list("uvw"), ROWS),
        "h": RANDOM.choice(list("pq"), ROWS),
        "k": RANDOM.choice(list("st"), ROWS),
    }
)


def random_terms(r, depth, leaves):
    if depth == 0:
        return r.choice(leaves)
    left, right = (random_terms(r, r.randrange(depth), leaves) for _ in "lr")
    forms = [f"{left} + {right}", f"({left}):({right})", f"({left})*({right})"]
    return r.choice([*forms, f"{left} + {right} - {r.choice(leaves)}:g"])


def random_formula(seed):
    r = random.Random(seed)
    terms = random_terms(r, 4, ["a", "log(b)", "g", "h", "k"])
    return f"y ~ b + {terms}" + r.choice(["", "", " - 1", " + (a + g + h)^2"])


def accepted_formulas(count):
    """Random formulas with no factor times itself, and with any margin that purereg asks for."""
    formulas = map(random_formula, range(100 * count))
    return list(islice(filter(None, map(as_accepted, formulas)), count))


def as_accepted(formula):
    try:
        Moments.from_formula(formula).update(FRAME.head(9))
    except PureregError as refusal:
        return None if "multiplied by itself" in str(refusal) else str(refusal).split("Write ")[1]
    return formula


@pytest.mark.filterwarnings("ignore")
def test_fitted_values_are_those_of_statsmodels():
    for formula in accepted_formulas(120):
        theirs = smf.ols(formula.replace("log(", "np.log(").replace("^", "**"), FRAME).fit()
        ours = fit_formula(formula, FRAME, dependent="drop")
        assert ours.predict(FRAME) == pytest.approx(list(theirs.fittedvalues), rel=1e-8), formula


@pytest.mark.parametrize("seed", range(60))
def test_formulas_with_all_their_margins_are_those_of_statsmodels(seed):
    r = random.Random(seed)
    crossings = ("*".join(r.sample("abghk", r.randint(1, 3))) for _ in range(r.randint(1, 3)))
    formula = "y ~ " + " + ".join(crossings) + r.choice(["", " - 1"])
    theirs = smf.ols(formula, FRAME).fit()
    assert fit_formula(formula, FRAME).predict(FRAME) == pytest.approx(list(theirs.fittedvalues))


def test_terms_and_coefficients_are_those_of_r(tmp_path):
    formulas = accepted_formulas(300)
    FRAME.to_csv(tmp_path / "data.csv", index=False)
    (tmp_path / "formulas.txt").write_text("\n".join(formulas) + "\n")
    program = """
    data <- read.csv("data.csv")
    fitted <- function(text) as.list(coef(lm(as.formula(text), data)))
    cat(jsonlite::toJSON(lapply(readLines("formulas.txt"), fitted), digits = NA, na = "null"))
    """
    (tmp_path / "fit.R").write_text(program)
    for formula, theirs in zip(
        formulas, json.loads(run(["Rscript", "fit.R"], cwd=tmp_path).stdout)
    ):
        ours = fit_formula(formula, FRAME, dependent="drop")
        names = [n.replace("[", "").replace("]", "") for n in ours.names]
        assert names == [n.replace("(Intercept)", "intercept") for n in theirs], formula
        expected = [value or 0 for (value,) in theirs.values()]
        assert ours.coefficients == pytest.approx(expected, rel=1e-7), formula
