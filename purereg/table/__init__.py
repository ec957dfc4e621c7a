"""From a delimited file, as people save it, to named columns of exact numbers or levels."""

from .batch import Batch
from .cells import Levels, Numbers
from .reader import Reader, Table, open_table, read_table

__all__ = ["Batch", "Levels", "Numbers", "Reader", "Table", "open_table", "read_table"]
