"""A fit in words and a table, for the terminal and for notebooks."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from textwrap import fill

from ..exact.interval import Interval
from ..formula.terms import ONE
from ..support.formatting import (
    MOST_LISTED,
    aligned,
    counted,
    linear_combination,
    printable,
    probability,
    significant,
)
from .estimate import Estimate
from .overall import OverallStatistics
from .recipe import Recipe
from .remarks import remarks
from .term_statistics import TermStatistics

_WIDTH = 100


class Summary:
    def __init__(
        self, recipe: Recipe, estimate: Estimate, terms: TermStatistics, overall: OverallStatistics
    ) -> None:
        self._recipe = recipe
        self._estimate = estimate
        self._terms = terms
        self._overall = overall

    def brief(self) -> str:
        rows = counted(self._recipe.state.counts.observations, "row")
        return f"<Fit {self._equation(most=4, digits=6)}, {rows}>"

    def text(self) -> str:
        digits = self._digits()
        blocks = [
            _wrapped_at_signs(self._equation(MOST_LISTED, digits)),
            aligned(self._table(digits)),
            list(self._totals()),
            [fill(remark, _WIDTH, subsequent_indent="  ") for remark in self._remarks()],
        ]
        return "\n\n".join("\n".join(lines) for lines in blocks if lines)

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

    def _digits(self) -> int:
        """Six, or more when the terms nearly cancel, so that the equation works as printed."""
        estimate, sums = self._estimate, self._recipe.state.sums
        worst = 1
        for j in estimate.kept:
            term = estimate.terms[j]
            squares = Interval.around(sums.of(term, term), 0, sums.denominator)
            inflation = squares * estimate.inverse(j, j, 0)
            worst = max(worst, inflation.high // inflation.scale)
        # The terms cancel by the root of the inflation, and a bit is 0.3 of a digit.
        lost_digits = worst.bit_length() * 3 // 20
        return min(17, max(6, 3 + lost_digits))

    def _equation(self, most: int, digits: int) -> str:
        terms = self._terms
        parts = [
            (terms.coefficients[j], None if term == ONE else terms.names[j])
            for j, term in enumerate(self._estimate.terms)
            if j not in terms.dropped
        ]
        rest = f" + … ({len(parts)} terms)" if len(parts) > most else ""
        target = printable(self._recipe.state.design.target_name)
        return f"{target} = {linear_combination(parts[:most], digits)}{rest}"

    def _table(self, digits: int) -> list[list[str]]:
        terms = self._terms
        blank = (None,) * len(terms.names)
        errors = terms.standard_errors or blank
        t_values = terms.t_values or blank
        p_values = terms.p_values or blank
        intervals = terms.confidence_intervals(0.95) or blank
        table = [["Term", "Estimate", "Std. error", "t", "p", "95% lower", "95% upper"]]
        for j, name in enumerate(terms.names):
            w = "dropped" if j in terms.dropped else significant(terms.coefficients[j], digits)
            t, p = significant(t_values[j], 4), self._probability(p_values[j])
            ends = map(significant, intervals[j] or (None, None))
            table.append([printable(name), w, significant(errors[j]), t, p, *ends])
        return table

    def _probability(self, p: float | None) -> str:
        return "0" if p == 0 and self._estimate.is_perfect else probability(p)

    def _share(self, value: float | None) -> str:
        """An R² shows as 1 only if the fit is perfect."""
        if value is None:
            return "undefined"
        if self._estimate.is_perfect:
            return "1"
        texts = (significant(value, digits) for digits in range(4, 17))
        return next((text for text in texts if text != "1"), ">0.9999999999999999")

    def _totals(self) -> Iterator[str]:
        overall, state, df = self._overall, self._recipe.state, self._estimate.residual_df
        weighted = ", weighted" if state.counts.weighted_rows else ""
        yield f"Rows used: {state.counts.observations}{weighted}"
        label = "R²" if state.design.outline.intercept else "R² (uncentred)"
        plain, adjusted = map(self._share, (overall.r_squared, overall.adjusted_r_squared))
        yield f"{label}: {plain}, adjusted {adjusted}"
        if df:
            error = significant(overall.residual_standard_error)
            yield f"Residual standard error: {error} on {counted(df, 'degree')} of freedom"
        if self._recipe.robust is not None:
            yield f"Standard errors: {printable(str(self._recipe.robust))}"
        if overall.f_statistic is not None:
            f, p = significant(overall.f_statistic), self._probability(overall.f_p_value)
            degrees = f"{overall.regression_df} and {overall.denominator_df} degrees of freedom"
            yield f"F: {f} on {degrees}, p: {p}"
        if not self._estimate.is_perfect and overall.log_likelihood is not None:
            values = (overall.log_likelihood, overall.aic, overall.bic)
            likelihood, aic, bic = map(significant, values)
            yield f"Log-likelihood: {likelihood}, AIC: {aic}, BIC: {bic}"

    def _remarks(self) -> Iterator[str]:
        return map(printable, remarks(self._recipe, self._estimate, self._terms, self._overall))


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
