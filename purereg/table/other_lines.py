"""This module counts the lines that are neither header nor data, such as titles and footnotes.

The counts go into a fit's notes. The module also words the advice on skipping such lines.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from ..support.caller import option
from ..support.formatting import counted
from .header import Header
from .lines import Lines


class OtherLines(NamedTuple):
    """The number of lines that were not read as rows, for each reason."""

    above_header: int
    skipped: int
    empty: int
    inside_quotes: int
    """The extra lines of quoted cells that contain line breaks."""

    @staticmethod
    def of(lines: Lines, header: Header, rows: int, continuing: int) -> OtherLines:
        """Count the lines of a finished pass. Its quoted cells took `continuing` extra lines."""
        above = header.line - 1 - lines.skipped_up_to(header.line - 1)
        skipped = lines.skipped_up_to(lines.count)
        of_header = header.lines_above_rows - header.line + 1
        empty = lines.count - above - skipped - of_header - rows - continuing
        # A skipped line inside a quoted cell is subtracted twice above, so `empty` can be negative.
        return OtherLines(above, skipped, max(0, empty), continuing + max(0, of_header - 1))

    def note(self, header: Header) -> str:
        """The counts as a sentence."""
        top = "the header" if header.has_names else "the first row"
        reasons = (f"above {top}", "skipped as asked", "with nothing in it", "inside quoted cells")
        parts = [
            f"{counted(count, 'line')} {reason if count == 1 else reason.replace(' it', ' them')}"
            for count, reason in zip(self, reasons)
            if count
        ]
        return f"Passed over: {', '.join(parts)}."


def advice_on_skipping(line: int, rows: Iterable[tuple[int, Sequence[str]]], header: Header) -> str:
    """Advice on what to skip, for a line that is not data.

    `rows` has the line number and the cells of each row in that line's chunk. The advice also
    offers to skip what follows, since skipping only a second table's header would pool two tables.
    """
    everything = list(rows)
    later = [(number, cells) for number, cells in everything if number > line]
    strays = list(takewhile(lambda row: not header.reads_as_row(row[1]), later))
    only_these = option("skip", [f"{line}-{strays[-1][0]}"] if strays else [line])
    to_the_end = option("skip", [f"{line}-"])
    run = [cells for number, cells in everything if number == line] + [cells for _, cells in strays]
    repeats = filter(header.has_same_names, run)
    if any(tuple(map(str.strip, cells)) != header.names for cells in repeats):
        return f"The columns come in another order from here on. Reorder them, or give {to_the_end}"
    if line <= header.lines_above_rows + 2 and line == everything[0][0]:
        leaving_rows = only_these if len(strays) < len(later) else option("skip", [line])
        return f"If this is a row of units, a second header or a note, give {leaving_rows}"
    if len(strays) == len(later) or any(map(header.reads_as_header, run)):
        return f"If the table ends above this line, give {to_the_end}; if it goes on, {only_these}"
    return f"If this is not an observation, give {only_these}; if the table ends here, {to_the_end}"
