"""This module writes the worked steps that `explain` shows for gradient descent.

It shows the first steps in full, then a table of the rest, and then compares three learning rates.
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from itertools import islice

from ..support.caller import option
from ..support.formatting import counted, significant
from ..support.progress import report
from ..textbook import Step
from ..textbook.equations import fitted_values
from .contours import contour_figures
from .descent_run import DescentRun, try_rates
from .notation import DECIMALS, elided, products
from .panels import error_panel, lines_panel, rates_panel
from .passages import Figures, Heading, NumberTable, Passage, indexed, maths, say
from .problem import Problem

_STEPS_IN_FULL = 3
# Steps 0 to 5, then 10, 20, 50, 100 and so on.
_LISTED_STEPS = {0, 3, 4} | {digit * 10**power for power in range(6) for digit in (1, 2, 5)}


def descent_passages(problem: Problem, run: DescentRun) -> Iterator[Passage]:
    """The passages that explain one run of gradient descent, which is Algorithm 1."""
    yield from problem.opening()
    if run.scaled:
        yield from run.scaled.passages()
    yield from _learning_rate(run)
    yield from _start(run)

    report("taking the first steps in exact numbers")
    exact_steps = run.exact.steps()
    before = next(exact_steps)
    for after in islice(exact_steps, min(_STEPS_IN_FULL, run.step_count)):
        report(f"writing step {after.number} in exact numbers")
        yield from _step(run, before, after)
        before = after

    yield from _remaining_steps(problem, run)
    if run.scaled:
        yield from run.scaled.unscaling_passages(run.path[-1].to(Fraction))
    yield from _other_rates(run)
    yield from problem.ending(problem.answer, "For comparison, the normal equation (26) gives:")


def _learning_rate(run: DescentRun) -> Iterator[Passage]:
    show, X, H = DECIMALS, run.predictor.upper(), run.bowl.H
    yield Heading("The learning rate")
    yield say(f"{X} has a row for each observation, and first a column of ones for the intercept.")
    yield maths(f"{X} =", show.matrix(run.exact.X.rows), ", y =", show.column(run.exact.y))
    yield maths(f"H = {X}ᵀ{X}/N =", show.matrix(H.rows))
    yield say("The largest eigenvalue λ of H measures how sharply E curves.")
    largest = significant(1 / run.bowl.rate_limit)
    if len(H) == 2:
        yield maths(f"λ = (H₀₀ + H₁₁)/2 + √((H₀₀ - H₁₁)²/4 + H₀₁²) ≈ {largest}")
    else:
        yield say("It lies between H's largest diagonal entry and its largest absolute row sum.")
        yield maths(f"λ ≈ {largest}")
    relation = "below" if run.has_safe_rate else "not below"
    yield say(
        "The descent converges from every start exactly when η is below 1/λ, and below half of "
        "that it never overshoots. Here the largest safe learning rate is about "
        f"{significant(run.bowl.rate_limit)}, and η is {relation} it."
    )
    yield maths(f"η = {show.number(run.exact.rate)}")


def _start(run: DescentRun) -> Iterator[Passage]:
    yield Heading("The start")
    if run.scaled and run.given_start:
        yield from run.scaled.start_passages(run.given_start)
    else:
        yield say(f"Any start will do, and {option('start')} sets another.")
        yield maths(f"{run.letter} =", DECIMALS.column(run.exact.start))


def _step(run: DescentRun, before: Step[Fraction], after: Step[Fraction]) -> Iterator[Passage]:
    """The passages that work one update by hand, from `before` to `after`."""
    show, X, y, w = DECIMALS, run.exact.X, run.exact.y, before.coefficients
    N, is_line = len(y), len(w) == 2
    f = fitted_values(X, w)
    r = y - f
    predictors = [run.predictor if is_line else indexed(run.predictor, j) for j in range(len(w))]
    # ∂E/∂wⱼ sums xⱼr, which for the intercept is r itself.
    summands, sums = {"r": r}, X.T @ r
    for name, x_j in zip(predictors[1:], X.T[1:]):
        summands[f"{name}r"] = products(x_j, r)
    squares = products(r, r)

    yield Heading(f"Step {after.number}")
    slopes = "".join(f" + {show.factor(w[j])}·{predictors[j]}" for j in range(1, len(w)))
    yield maths(f"f = {show.number(w[0])}{slopes}")
    yield maths("r = y - f")
    yield show.table({"f": f, "r": r, "r²": squares, **summands}, summed=["r²", *summands])
    filled = f"{show.factor(r @ r)} / {N}"
    yield maths(f"E = Σr²/N = {filled} {show.result(before.error)}", equation=1)
    for j, name in enumerate(summands):
        left = f"∂E/∂{indexed(run.letter, j)} = -2Σ{name}/N"
        filled = f"-2·{show.factor(sums[j])} / {N}"
        equation = (7, 10)[j] if is_line else 22
        yield maths(f"{left} = {filled} {show.result(before.gradient[j])}", equation=equation)
    rate = show.factor(run.exact.rate)
    for j, slope in enumerate(before.gradient):
        update = f"{indexed(run.letter, j)} ← {show.number(w[j])} - {rate}·{show.factor(slope)}"
        yield maths(f"{update} {show.result(after.coefficients[j])}", equation=19 if j else 18)


def _remaining_steps(problem: Problem, run: DescentRun) -> Iterator[Passage]:
    yield Heading("The whole descent")
    yield say("Each further step repeats that arithmetic, here in floats.")
    rows = [["step", *(indexed(run.letter, j) for j in range(len(run.path[0]))), "E"]]
    for number, w in enumerate(run.path):
        if number in _LISTED_STEPS or number == run.step_count:
            error = run.in_floats.step(number, w).error
            rows.append([str(number), *map(significant, w), significant(error)])
    yield NumberTable(elided(rows))
    yield say(_outcome(run))
    if problem.is_line:
        yield Figures([lines_panel(problem, run), error_panel(run)])
        yield contour_figures(problem, run)
    else:
        yield Figures([error_panel(run)])


def _outcome(run: DescentRun) -> str:
    """The sentences that say whether the descent converged, and what to try if it did not."""
    steps = counted(run.step_count, "step")
    scaling = ""
    if run.lacks_scaling:
        scaling = " If a safe rate is too slow, give no rate: the columns are then scaled."
    if run.has_converged:
        return (
            f"After {steps} the descent has converged: each nonzero coefficient has "
            "6 correct digits."
        )
    if run.has_safe_rate:
        return (
            f"After {steps} the descent has not converged. In exact arithmetic it would, given "
            f"enough steps, and {option('steps')} sets how many.{scaling}"
        )
    return (
        "The descent diverges: in the direction in which E curves most sharply, every step "
        "overshoots too far to reduce E. It stops after "
        f"{steps}. A rate that never overshoots is {significant(run.bowl.good_rate())}.{scaling}"
    )


def _other_rates(run: DescentRun) -> Iterator[Passage]:
    trials = try_rates(run)
    yield Heading("Three learning rates")
    yield say(
        "This is E from the same start and on the same columns. A rate that is too small wastes "
        "steps. One that is too large overshoots by more each time, so in the end E grows."
    )
    rows = [["step", *(trial.verdict for trial in trials)]]
    rows.append(["η", *(significant(trial.rate) for trial in trials)])
    for number, errors in enumerate(zip(*(trial.errors for trial in trials))):
        if number in _LISTED_STEPS:
            rows.append([str(number), *map(significant, errors)])
    yield NumberTable(rows)
    yield Figures([rates_panel(trials)])
