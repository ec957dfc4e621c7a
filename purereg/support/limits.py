"""The size limits. Input past them is refused quickly, before it can fill the memory."""

MAX_TERMS = 2000
MAX_LEVELS = 1000
MAX_DEGREE = 50
MAX_DIGITS = 1000
MAX_EXPONENT = 1000
NUMBER_LIMITS = (
    f"a number may have {MAX_DIGITS} digits and a size from 1e-{MAX_EXPONENT} to 1e{MAX_EXPONENT}"
)

MAX_ROBUST_SLOPES = 200
"""For the overall F under robust errors, which a summary would else wait minutes for."""
MAX_CELL_LENGTH = 10_000_000
"""In characters. It bounds what a quote that is left open can swallow."""

MAX_FORMULA_LENGTH = 100_000
MAX_NESTING = 50
"""Of brackets in a formula."""
MAX_OPERATIONS = 200
"""In one expression of a formula."""

MAX_VERIFYING_MINUTES = 20
"""Of the expected time. The estimate may be off by a factor of three."""
MAX_VERIFIED_CELLS = 3_000_000
"""Of X. The reference holds every row as Fractions."""
