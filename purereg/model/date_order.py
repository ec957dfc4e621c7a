"""This module notices dates that are out of order, since Newey-West errors depend on the order."""

from __future__ import annotations

from fractions import Fraction

from ..data.column import Dates
from ..formula.design import Design
from .rows import Rows


class DateOrder:
    """This class records whether each date column has risen or fallen from row to row."""

    def __init__(self, design: Design) -> None:
        names = [variable.name for variable in design.variables if variable.kind == "date"]
        self._goes_up: dict[str, set[bool]] = {name: set() for name in names}
        self._last: dict[str, Fraction] = {}

    def watched(self, rows: Rows) -> Rows:
        """Note the steps of these rows' dates, and pass the rows on."""
        for name, directions in self._goes_up.items():
            column = rows.batch.columns[name]
            assert isinstance(column, Dates)
            days = [self._last.get(name, column[0]), *column]
            directions.update(
                after > before for before, after in zip(days, days[1:]) if after != before
            )
            self._last[name] = days[-1]
        return rows

    def unordered(self) -> tuple[str, ...]:
        """Return the names of the date columns that both rose and fell.

        Newest first is as good an order as oldest first.
        """
        return tuple(name for name, directions in self._goes_up.items() if len(directions) > 1)
