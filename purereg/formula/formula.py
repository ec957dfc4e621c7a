"""A model written as a formula, such as "log(wage) ~ educ + female*region"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ..data.names import hint
from ..errors import PureregError
from ..support.caching import cached
from ..support.formatting import quoted
from .arithmetic_parser import FindColumn, parse_expression
from .expression import Expression, Name, columns_of
from .formula_parser import FormulaParser
from .outline import Outline
from .tokens import Tokens


@dataclass(frozen=True)
class Formula:
    """A formula with its weights. Mistakes of syntax are refused when it is made."""

    text: str
    weights: str | None = None

    names = None

    def __post_init__(self) -> None:
        if not isinstance(self.weights, (str, type(None))):
            raise PureregError(
                "these weights must be a name or an expression; give numbers to update"
            )
        self.mentioned()

    @cached
    def takes_every_column(self) -> bool:
        return Tokens(self.text, "the formula").has(".")

    @cached
    def has_intercept(self) -> bool:
        """Known before the columns are."""
        return FormulaParser(self.text, str, None).outline().intercept

    def mentioned(self) -> list[str]:
        """The names that the formula writes out, those of the target first."""
        names: list[str] = []

        def note(name: str) -> str:
            names.append(name)
            return name

        FormulaParser(self.text, note, None).outline()
        return list(dict.fromkeys(names))

    def outline(self, columns: Sequence[str], find: FindColumn | None = None) -> Outline:
        """`.` stands for these columns, less those of the target and a column of weights.

        >>> outline = Formula("y ~ . - c + a:b").outline(["a", "b", "c", "y"])
        >>> [[factor.expression.column for factor in effect] for effect in outline.effects]
        [['a'], ['b'], ['a', 'b']]
        """
        find = find or among(columns)
        weights = None if self.weights is None else parse_weights(self.weights, find)
        others = [column for column in columns if Name(column) != weights]
        return replace(FormulaParser(self.text, find, others).outline(), weights=weights)


def parse_weights(text: str, find: FindColumn) -> Expression:
    """A column's name, whatever signs it holds; or else an expression, such as 1/x^2."""
    try:
        return Name(find(text))
    except PureregError:
        return parse_expression(text, "the weights", find)


def mentioned_in_weights(text: str) -> list[str]:
    """The names that the weights would need, as one column or as an expression."""
    try:
        return [text, *columns_of(parse_expression(text, "the weights", str))]
    except PureregError:
        return [text]


def among(columns: Sequence[str]) -> FindColumn:
    """Finds a column by its exact name."""
    present = set(columns)

    def find(name: str) -> str:
        if name not in present:
            raise PureregError(f"there is no column {quoted(name)}; {hint(name, columns)}")
        return name

    return find
