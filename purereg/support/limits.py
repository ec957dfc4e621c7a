"""This module sets the size limits, past which input is refused before it can fill the memory."""

MAX_TERMS = 2000
MAX_LEVELS = 1000
MAX_DEGREE = 50
MAX_DIGITS = 1000
MAX_EXPONENT = 1000
NUMBER_LIMITS = (
    f"a number may have {MAX_DIGITS} digits and an exponent from -{MAX_EXPONENT} to {MAX_EXPONENT}"
)

MAX_ROBUST_SLOPES = 200
"""With more slopes, the overall F under robust errors is left out, since it would take minutes."""
MAX_CELL_LENGTH = 10_000_000
"""This limit on a cell's characters bounds how much text an unclosed quote can swallow."""

MAX_FORMULA_LENGTH = 100_000
MAX_NESTING = 50
"""Brackets in a formula may be nested this deep."""
MAX_OPERATIONS = 200
"""One expression of a formula may have this many operations."""

MAX_VERIFYING_MINUTES = 20
"""This limits the estimated time of a verification, which may be off by a factor of three."""
MAX_VERIFIED_CELLS = 3_000_000
"""This limits the cells of X in a verification, which holds every row as Fractions."""
