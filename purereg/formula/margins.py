"""This module refuses a formula whose fit would depend on how its levels are named.

An effect is one product in the formula. Take y ~ a:b + a:g, where only g is categorical. R's rule
leaves out the baseline of g, because the earlier effect a:b contains a. But a:b does not stand in
for a itself, so the baseline's slope is forced to 0, whichever level that is.
"""

from __future__ import annotations

from dataclasses import replace

from ..errors import FormulaError
from ..support.formatting import printable
from .design import Design
from .expression import Name, gives_levels, has_operator, spelled
from .factors import Effect, Factor
from .terms import TermGroup


def require_margins(design: Design) -> None:
    """Refuse the design if a baseline is left out and nothing stands in for it."""
    missing = _first_missing(design)
    if missing is None:
        return
    product, _ = missing
    amended, added = design, []
    while missing is not None:
        _, margin = missing
        added.append(_written(margin, design))
        amended = replace(amended, effects=tuple(sorted((*amended.effects, margin), key=len)))
        missing = _first_missing(amended)
    formula = " + ".join([printable(design.formula or ""), *added])
    raise FormulaError(
        f"the fit would depend on which level comes first, since {_written(product, design)} is in "
        f"the formula without {added[0]}. Write {formula}"
    )


def _first_missing(design: Design) -> tuple[Effect, Effect] | None:
    """Return an effect that has lost a baseline, and the effect that must stand in for it."""
    spanned: list[TermGroup] = []
    for effect, contrasted in zip(design.effects, design.contrasted):
        for factor in filter(contrasted.__contains__, effect):
            margin = tuple(other for other in effect if other != factor)
            if margin and not all(_is_among(each, spanned) for each in design.groups_of(margin)):
                return effect, margin
        spanned += design.groups_of(effect)
    return None


def _is_among(group: TermGroup, spanned: list[TermGroup]) -> bool:
    """Tell whether the group's columns are sums of the columns of a group in `spanned`.

    They are if that group has the same powers, and at least the same categorical factors.
    """
    return any(
        other.powers == group.powers and set(group.categorical) <= set(other.categorical)
        for other in spanned
    )


def _written(effect: Effect, design: Design) -> str:
    return ":".join(_written_factor(factor, design) for factor in effect)


def _written_factor(factor: Factor, design: Design) -> str:
    text = spelled(factor.expression)
    if len(factor.powers) > 1:
        return f"poly({text}, {len(factor.powers)})"
    if factor.powers:
        operand = f"I({text})" if has_operator(factor.expression) else text
        return operand if factor.powers == (1,) else f"{operand}^{factor.powers[0]}"
    if factor.baseline is not None:
        return f"factor({text}, baseline={factor.baseline!r})"
    words = {Name(v.name) for v in design.variables if v.kind == "text" and not v.is_declared}
    return (
        text if factor.expression in words or gives_levels(factor.expression) else f"factor({text})"
    )
