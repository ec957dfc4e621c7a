"""An adapter with a bug: its inverse is transposed. The docs use it to show a failure."""

from steps_adapter import STEPS, inverse, main, transpose

STEPS["inverse"] = lambda case: transpose(inverse(case["a"]))
main()
