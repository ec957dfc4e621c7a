"""A model written as a formula, such as "log(wage) ~ educ + female*region"."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from ..data.names import hint
from ..errors import PureregError
from ..support.caching import cached
from ..support.formatting import quoted
from .arithmetic import FindColumn, parse_weights
from .expansion import Expansion, has_dot, parse_formula
from .expression import Name
from .outline import Outline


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
        if not isinstance(self.text, str):
            raise PureregError(f"the formula must be text, not {type(self.text).__name__}")
        self.mentioned()

    @cached
    def takes_every_column(self) -> bool:
        return has_dot(parse_formula(self.text)[1])

    @cached
    def has_intercept(self) -> bool:
        """Known before the columns are."""
        return Expansion(self.text, str, ()).intercept

    def mentioned(self) -> list[str]:
        """The names that the formula writes out, those of the target first."""
        names: list[str] = []

        def note(name: str) -> str:
            names.append(name)
            return name

        Expansion(self.text, note, ())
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
        found = Expansion(self.text, find, others)
        if not found.effects and not found.intercept:
            raise parse_formula(self.text)[1].error("no term is left, not even the intercept")
        return Outline(found.effects, found.intercept, found.target, weights, self.text)


def among(columns: Sequence[str]) -> FindColumn:
    """Finds a column by its exact name."""
    present = set(columns)

    def find(name: str) -> str:
        if name not in present:
            raise PureregError(f"there is no column {quoted(name)}; {hint(name, columns)}")
        return name

    return find
