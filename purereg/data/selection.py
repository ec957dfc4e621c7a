"""This module chooses the features of a model, and checks the options that choose its terms."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence

from ..errors import PureregError
from ..support.caller import option
from ..support.formatting import listed, quoted
from ..support.limits import MAX_TERMS
from .kinds import Use
from .source import Source


def select_features(
    source: Source,
    features: Sequence[str] | None,
    roles: Mapping[str, str],
    categorical: Collection[str],
    exclude: Collection[str],
    intercept: bool,
) -> list[str]:
    """Return the features that were named, or else the source's `useful_columns`.

    `roles` maps the columns of the target and the weights to the names of those roles.
    """
    declared, excluded = set(map(source.find, categorical)), set(map(source.find, exclude))
    for name, role in roles.items():
        if name in declared:
            raise PureregError(f"{quoted(name)} is the {role} and cannot be categorical")
        if name in excluded and role == "target":
            raise PureregError(f"{quoted(name)} is the target and cannot be excluded")
    if features is None:
        unwanted = {*roles, *excluded}
        useful = source.useful_columns(declared | unwanted, intercept)
        chosen = [name for name in useful if name not in unwanted]
    elif exclude:
        raise PureregError(f"{option('exclude')} has no effect beside {option('features')}")
    else:
        require_few_terms(len(features))
        chosen = list(map(source.find, features))
        for name, count in Counter(chosen).items():
            if roles.get(name) == "target":
                raise PureregError(f"{quoted(name)} is the target and cannot be a feature too")
            if count > 1:
                raise PureregError(f"{quoted(name)} is listed twice among the features")
    if not chosen:
        raise no_feature(source.left_out)
    require_few_terms(len(chosen))
    return chosen


def with_levels(uses: Mapping[str, Use], categorical: Iterable[str]) -> dict[str, Use]:
    """Copy `uses`, which says what the model needs of each column, with `categorical` as levels."""
    changed = dict(uses)
    for name in categorical:
        if name not in uses:
            raise PureregError(f"{quoted(name)} is named as categorical, but is not used")
        if uses[name] not in ("anything", "levels"):
            raise PureregError(f"{quoted(name)} is used as a number and cannot be categorical")
        changed[name] = "levels"
    return changed


def no_feature(left_out: Mapping[str, str]) -> PureregError:
    """Return the refusal of a model for which no column is left."""
    if not left_out:
        return PureregError("there is no feature to fit")
    reasons = listed(f"{quoted(name)} ({reason})" for name, reason in left_out.items())
    return PureregError(
        f"there is no feature to fit; left out: {reasons}. "
        f"To use such a column, name it in {option('features')} or in a formula"
    )


def require_few_terms(count: int) -> None:
    if count > MAX_TERMS:
        raise PureregError(f"the model has at least {count} terms; the limit is {MAX_TERMS}")


def require_intercept(intercept: object) -> None:
    """Refuse anything but True or False, such as weights or None given in the intercept's place."""
    if isinstance(intercept, Iterable) or intercept not in (True, False):
        raise PureregError(
            f"intercept must be True or False, not {quoted(intercept)}. Where weights are "
            "accepted, give them as weights="
        )


def require_lists(**options: object) -> None:
    """Refuse a string or a mapping where a list is needed.

    Iterating would give the letters of the string, or only the keys of the mapping.
    """
    for name, value in options.items():
        if type(value) in (list, tuple):
            continue
        if isinstance(value, (str, Mapping)):
            advice = ""
            if name == "categorical" and isinstance(value, Mapping):
                advice = '. To choose a baseline, use a formula with factor(x, baseline="…")'
            raise PureregError(f"{name} takes a list, not one string or a mapping{advice}")
        if not isinstance(value, Collection):
            kind = "an iterator" if isinstance(value, Iterable) else quoted(value)
            raise PureregError(f"{name} takes a list, not {kind}")
