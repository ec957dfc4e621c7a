"""This package reads a delimited file, as people save it, into columns of numbers or levels.

`FileSource` takes the steps in order. Each has one module, which draws on those beside it.

    Step                                          Module        Draws on
    1. find the separator and the header          layout        first_rows, header
    2. hold the file open, to look ahead in it    sheet         lines, chunk, splitting
    3. find the columns to leave out              usefulness
    4. settle how each column is read             plan
    5. parse each chunk, in any process           parsing       problems, jobs
    6. account for every line                     file_source   other_lines, totals

`totals` weighs the evidence of `total_labels` and `total_sums`. `options` holds what the user can
say of a file. The rules for a single cell, and for a column's kind, are in `purereg.data`.
"""

from typing import TYPE_CHECKING

from ..support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from .tables import Table, open_table, read_table
else:
    __getattr__, __dir__ = lazy_exports(__name__, {"tables": ["Table", "open_table", "read_table"]})

__all__ = ["Table", "open_table", "read_table"]
