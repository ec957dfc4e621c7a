"""This module presents a fit in words and a table, for the terminal and for notebooks."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from html import escape
from textwrap import fill

from ..formula.terms import ONE
from ..support.formatting import (
    MOST_LISTED,
    aligned,
    counted,
    digits_for,
    linear_combination,
    printable,
    probability,
    significant,
)
from .fit_statistics import FitStatistics, covariance_of
from .remarks import CONFOUNDED_MARK, marked_terms, remarks

_WIDTH = 100


class Summary:
    def __init__(self, fit: FitStatistics) -> None:
        self._fit = fit
        self._covariance = covariance_of(fit)
        self._solution = solution = self._covariance.solution
        self._dropped = set() if solution.is_minimum_norm else solution.not_kept

    def brief(self) -> str:
        rows = counted(self._fit.observations, "row")
        return f"<Fit {self._equation(most=4, digits=[6] * len(self._fit.names))}, {rows}>"

    def text(self) -> str:
        digits = self._digits()
        paragraphs = [
            _wrapped_at_signs(self._equation(MOST_LISTED, digits)),
            aligned(self._table(digits)),
            list(self._totals()),
            [fill(remark, _WIDTH, subsequent_indent="  ") for remark in self._remarks()],
        ]
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)

    def html(self) -> str:
        digits = self._digits()
        header, *body = self._table(digits)
        rows = [_html_row("th", header), *(_html_row("td", row) for row in body)]
        lines = "<br>".join(map(escape, [*self._totals(), *self._remarks()]))
        # These classes keep a notebook from typesetting a name with dollar signs as maths.
        return (
            '<div class="tex2jax_ignore mathjax_ignore">'
            f"<p>{escape(self._equation(MOST_LISTED, digits))}</p>"
            f"<table>{''.join(rows)}</table><p>{lines}</p></div>"
        )

    def _digits(self) -> list[int]:
        """Choose each coefficient's digits: six, or more if its error is small or terms cancel."""
        solver = self._solution.solver
        worst = max(map(solver.rough_inflation, range(solver.size)), default=1)
        # `worst` estimates the largest Aⱼⱼ·(A⁻¹)ⱼⱼ, where A = XᵀX. Cancellation among the terms
        # magnifies errors by its root, which has half as many bits. A bit is 0.3 of a digit.
        lost_digits = worst.bit_length() * 3 // 20
        # With this many digits, the printed equation still gives nearly the fit's predictions.
        least = min(17, max(6, 3 + lost_digits))
        errors = self._fit.standard_errors or (None,) * len(self._fit.names)
        return [digits_for(w, error, least) for w, error in zip(self._fit.coefficients, errors)]

    def _equation(self, most: int, digits: Sequence[int]) -> str:
        fit, names = self._fit, self._fit.names
        terms = self._solution.terms
        kept = [j for j in range(len(terms)) if j not in self._dropped]
        parts = [(fit.coefficients[j], None if terms[j] == ONE else names[j]) for j in kept]
        combination = linear_combination(parts, [digits[j] for j in kept], most)
        return f"{printable(fit.target)} = {combination}"

    def _table(self, digits: Sequence[int]) -> list[list[str]]:
        fit, names = self._fit, self._fit.names
        blank = (None,) * len(names)
        errors = fit.standard_errors or blank
        t_values = fit.t_values or blank
        p_values = fit.p_values or blank
        intervals = fit.confidence_intervals(0.95) or blank
        table = [["Term", "Estimate", "Std. error", "t", "p", "95% lower", "95% upper"]]
        for j, name in enumerate(names):
            w = "dropped" if j in self._dropped else significant(fit.coefficients[j], digits[j])
            t, p = significant(t_values[j], 4), self._probability(p_values[j])
            bounds = intervals[j] or (None, None)
            ends = (significant(end, digits_for(end, errors[j])) for end in bounds)
            table.append([printable(name), w, significant(errors[j]), t, p, *ends])
        if marked := marked_terms(self._solution):
            for j, row in enumerate(table, start=-1):
                row.append(CONFOUNDED_MARK if j in marked else "")
        return table

    def _probability(self, p: float | None) -> str:
        return "0" if p == 0 and self._solution.is_perfect else probability(p)

    def _share(self, value: float | None) -> str:
        """Format an R², which shows as 1 only if the fit is perfect."""
        if value is None:
            return "undefined"
        if self._solution.is_perfect:
            return "1"
        texts = (significant(value, digits) for digits in range(4, 17))
        return next((text for text in texts if text != "1"), ">0.9999999999999999")

    def _totals(self) -> Iterator[str]:
        fit, state, df = self._fit, self._solution.state, self._solution.residual_df
        weighted = ", weighted" if state.counts.weighted_rows else ""
        yield f"Rows used: {state.counts.observations}{weighted}"
        label = "R²" if state.design.intercept else "R² (uncentred)"
        plain, adjusted = map(self._share, (fit.r_squared, fit.adjusted_r_squared))
        yield f"{label}: {plain}, adjusted {adjusted}"
        if df:
            error = significant(fit.residual_standard_error)
            yield f"Residual standard error: {error} on {counted(df, 'degree')} of freedom"
        if self._covariance.robust is not None:
            yield f"Standard errors: {printable(str(self._covariance.robust))}"
        if fit.f_statistic is not None:
            f, p = significant(fit.f_statistic), self._probability(fit.f_p_value)
            degrees = f"{fit.anova.regression_df} and {self._covariance.d} degrees of freedom"
            yield f"F: {f} on {degrees}, p: {p}"
        if not self._solution.is_perfect and fit.log_likelihood is not None:
            values = (fit.log_likelihood, fit.aic, fit.bic)
            likelihood, aic, bic = map(significant, values)
            yield f"Log-likelihood: {likelihood}, AIC: {aic}, BIC: {bic}"

    def _remarks(self) -> Iterator[str]:
        return map(printable, remarks(self._fit))


def _html_row(tag: str, cells: list[str]) -> str:
    return "<tr>" + "".join(f"<{tag}>{escape(cell)}</{tag}>" for cell in cells) + "</tr>"


def _wrapped_at_signs(equation: str) -> list[str]:
    first, *parts = re.split(r"(?= [-+] )", equation)
    lines = [first]
    for part in parts:
        if len(lines[-1]) + len(part) > _WIDTH:
            lines.append("   ")
        lines[-1] += part
    return lines
