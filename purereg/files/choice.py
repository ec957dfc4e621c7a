"""From the options that choose a model to its outline, and to a reader of its columns."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace

from ..errors import PureregError
from ..formula.arithmetic import names_in_weights, parse_weights
from ..formula.expression import Name, columns_of
from ..formula.formula import Formula
from ..formula.outline import Options, Outline
from ..support.caller import option
from ..table.options import Reading, require_lists
from ..table.reader import Reader
from ..table.selection import no_feature, no_target, select_features, useful_columns, with_levels
from ..table.sheet import Path, Sheet, open_sheet


@dataclass(frozen=True)
class ModelChoice:
    """A formula, or else a target with the options that a formula would make needless."""

    formula: str | None = None
    target: str | None = None
    features: Sequence[str] | None = None
    exclude: Collection[str] = ()
    categorical: Collection[str] = ()
    degree: int = 1
    intercept: bool = True
    weights: str | None = None

    def __post_init__(self) -> None:
        require_lists(features=self.features, exclude=self.exclude, categorical=self.categorical)
        Options(degree=self.degree)
        if self.formula is not None and self.target is not None:
            raise PureregError("give either a formula or a target, but not both")
        if self.weights is not None and not isinstance(self.weights, str):
            raise PureregError("for a file, weights must be a column's name or an expression")
        if self.formula is None:
            return
        if self.features is not None or self.degree != 1 or not self.intercept:
            raise PureregError(
                f"a formula leaves no choice of {option('features')}, {option('degree')} or "
                f"{option('intercept', False)}: write them into it, as in y ~ poly(x, 2) + z - 1"
            )
        if self.exclude and not Formula(self.formula).takes_every_column:
            raise PureregError(f"{option('exclude')} has no effect on a formula without a '.'")

    @contextmanager
    def open(
        self, path: Path, reading: Reading, cluster: str | None = None
    ) -> Iterator[tuple[Outline, Reader]]:
        """The outline, and a reader of its columns and of the clusters' labels."""
        also = [] if cluster is None else [cluster]
        with open_sheet(path, [*self._mentioned(), *also], reading) as sheet:
            if self.formula is not None:
                outline, left_out = self._from_formula(sheet, Formula(self.formula, self.weights))
            elif self.target is not None:
                outline, left_out = self._from_target(sheet, self.target, cluster)
            else:
                raise no_target(sheet, f"{option('target')} or {option('formula')}")
            uses = with_levels(outline.all_uses(), map(sheet.find, self.categorical))
            for name in map(sheet.find, also):
                uses.setdefault(name, "levels")
            unsummed = set(columns_of(outline.weights)) - set(outline.uses)
            yield outline, Reader(sheet, uses, left_out, unsummed, is_for_fitting=True)

    def _mentioned(self) -> list[str]:
        """The names that the header should have."""
        names = [] if self.formula is None else Formula(self.formula).mentioned()
        names += [] if self.target is None else [self.target]
        names += [*(self.features or ()), *self.exclude, *self.categorical]
        return names + (names_in_weights(self.weights) if self.weights else [])

    def _from_target(
        self, sheet: Sheet, target: str, cluster: str | None
    ) -> tuple[Outline, dict[str, str]]:
        """The outline, and the columns that were left out unasked."""
        weights = None if self.weights is None else parse_weights(self.weights, sheet.find)
        column = weights.column if isinstance(weights, Name) else None
        features, left_out = select_features(
            sheet, self.features, target, column, self.categorical, self.exclude, self.intercept
        )
        categorical = frozenset(map(sheet.find, self.categorical)).intersection(features)
        if cluster is not None and self.features is None:
            # Like the weights, the clusters are a predictor only if they are named as one.
            name = sheet.find(cluster)
            if name in features and name not in categorical and len(features) > 1:
                features.remove(name)
                left_out[name] = "clusters"
        options = Options(
            self.intercept, tuple(features), self.degree, categorical, sheet.find(target)
        )
        return replace(options.outline(features), weights=weights), left_out

    def _from_formula(self, sheet: Sheet, formula: Formula) -> tuple[Outline, dict[str, str]]:
        """The same for a formula, whose '.' stands for the columns that are of use."""
        if not formula.takes_every_column:
            return formula.outline((), sheet.find), {}
        named = set()
        for name in self._mentioned():
            with suppress(PureregError):  # The formula's parser points to an unknown name.
                named.add(sheet.find(name))
        useful, left_out = useful_columns(sheet, named, formula.has_intercept)
        excluded = set(map(sheet.find, self.exclude))
        outline = formula.outline([name for name in useful if name not in excluded], sheet.find)
        if not outline.effects:
            raise no_feature(left_out)
        return outline, left_out
