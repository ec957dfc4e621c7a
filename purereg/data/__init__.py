"""The one road in: a `Source` of typed batches, whether of containers or of a file.

This package holds the only decision of a column's kind, and the one rule each for a number, a date,
a level and a missing value.
"""
