"""Which columns a target and a list of features, or no such list, stand for."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from ..data.column import Use
from ..errors import PureregError
from ..support.caller import option
from ..support.formatting import listed, quoted
from .sheet import Sheet
from .usefulness import Judge


class Selection(NamedTuple):
    """Columns, as the header spells them."""

    chosen: list[str]
    left_out: dict[str, str]
    """Those that were passed over unasked, each with the reason."""


def select_features(
    sheet: Sheet,
    features: Sequence[str] | None,
    target: str | None,
    weights: str | None,
    categorical: Collection[str],
    exclude: Collection[str] = (),
    intercept: bool = True,
) -> Selection:
    """The features that were named, or else all columns that are of use."""
    roles = {sheet.find(weights): "weights"} if weights else {}
    if target is not None:
        roles[sheet.find(target)] = "target"
    declared = set(map(sheet.find, categorical))
    if clash := declared & set(roles):
        name = min(clash)
        raise PureregError(f"{quoted(name)} is the {roles[name]} and cannot be categorical")
    if exclude and features is not None:
        raise PureregError(f"{option('exclude')} has no effect beside {option('features')}")
    if target is not None and sheet.find(target) in map(sheet.find, exclude):
        raise PureregError(f"{quoted(sheet.find(target))} is the target and cannot be excluded")
    if features is None:
        unwanted = {*roles, *map(sheet.find, exclude)}
        useful, left_out = useful_columns(sheet, declared | unwanted, intercept)
        chosen = [name for name in useful if name not in unwanted]
    else:
        chosen, left_out = list(map(sheet.find, features)), {}
    for name in chosen:
        if roles.get(name) == "target":
            raise PureregError(f"{quoted(name)} is the target and cannot be a feature too")
        if chosen.count(name) > 1:
            raise PureregError(f"{quoted(name)} is listed twice among the features")
    if not chosen:
        raise no_feature(left_out)
    return Selection(chosen, left_out)


def useful_columns(sheet: Sheet, named: Collection[str], intercept: bool) -> Selection:
    """The columns that could be predictors. None that is `named` is left out."""
    header = sheet.header
    judge = Judge(sheet, intercept)
    unnamed = [position for position, name in enumerate(header.names) if name not in named]
    reasons = {
        position: judge.reason_to_leave_out(position, counts)
        for position, counts in sheet.survey(unnamed, judge.is_sure)
    }
    selection = Selection([], {})
    for position, name in enumerate(header.names):
        if reason := reasons.get(position):
            selection.left_out[header.label(position)] = reason
        elif name:
            selection.chosen.append(sheet.find(name))  # Refuses a duplicate name.
        else:
            raise PureregError(
                f"line {header.line}: column {position + 1} has values but no name; "
                f"name it, or choose columns with {option('features')}"
            )
    return selection


def with_levels(uses: Mapping[str, Use], categorical: Iterable[str]) -> dict[str, Use]:
    """The uses, with these columns taken as levels."""
    changed = dict(uses)
    for name in categorical:
        if name not in uses:
            raise PureregError(f"{quoted(name)} is named as categorical, but is not used")
        if uses[name] not in ("anything", "levels"):
            raise PureregError(f"{quoted(name)} is used as a number and cannot be categorical")
        changed[name] = "levels"
    return changed


def no_feature(left_out: Mapping[str, str]) -> PureregError:
    """The refusal of a model for which no column is left."""
    if not left_out:
        return PureregError("there is no feature to fit")
    reasons = listed(f"{quoted(name)} ({reason})" for name, reason in left_out.items())
    return PureregError(
        f"there is no feature to fit; left out: {reasons}. "
        f"To use such a column, name it in {option('features')} or in a formula"
    )


def no_target(sheet: Sheet, remedy: str) -> PureregError:
    """The refusal of a request that does not say what to explain."""
    return PureregError(f"give {remedy}; the columns are {sheet.header.listing()}")
