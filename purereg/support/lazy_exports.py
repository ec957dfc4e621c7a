"""This module lets a package import its public names on first use, so programs start quickly."""

from __future__ import annotations

import sys
from collections.abc import Callable, Mapping, Sequence
from importlib import import_module


def lazy_exports(
    package: str, exports: Mapping[str, Sequence[str]]
) -> tuple[Callable[[str], object], Callable[[], list[str]]]:
    """Return the package's `__getattr__` and `__dir__`.

    `exports` lists the names that each module defines. The modules themselves load on use too.
    """
    namespace = vars(sys.modules[package])
    homes = {name: module for module, names in exports.items() for name in names}

    def load(name: str) -> object:
        if name in exports:
            return import_module(f".{name}", package)
        if name not in homes:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        namespace[name] = getattr(load(homes[name]), name)
        return namespace[name]

    return load, lambda: sorted({*namespace, *namespace["__all__"]})
