"""This module records how data write gaps, dates and numbers, so that later data are read alike."""

from __future__ import annotations

from typing import NamedTuple


class Conventions(NamedTuple):
    """Conventions are the reading options that change what a cell means."""

    missing: tuple[str, ...] = ()
    not_missing: tuple[str, ...] = ()
    date_format: str | None = None
    thousands: str | None = None
    merges_versions: bool = False
    """This is true if the numeric labels 1.1 and 1.10 are known to be one level."""
    drops_missing: bool = False
    """This is true if rows in containers may have missing values, as rows in a file always may."""


USUAL = Conventions()
"""These conventions hold unless an option changes them."""
