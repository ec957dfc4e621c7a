"""This module shows a Vector or a Matrix for `print` and for a notebook, with nothing rounded."""

from __future__ import annotations

import re
from collections.abc import Sequence

from ..support.formatting import aligned

# Typesetting more rows or columns than this would stall a notebook.
_MOST_TYPESET = 30


def as_text(rows: Sequence[Sequence[object]]) -> str:
    """Aligned rows, each in square brackets.

    >>> print(as_text([[1, -20], [300, 4]]))
    [   1  -20 ]
    [ 300    4 ]
    """
    cells = [[str(number) for number in row] for row in rows]
    return "\n".join(f"[ {line} ]" for line in aligned(cells, left=0))


def as_latex(rows: Sequence[Sequence[object]]) -> str | None:
    """A LaTeX matrix. For a large one it is None, and a notebook then shows the `repr`."""
    if max(len(rows), len(rows[0])) > _MOST_TYPESET:
        return None
    body = r" \\ ".join(" & ".join(map(str, row)) for row in rows)
    body = re.sub(r"[eE]\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", body)  # As in 1.5e-07.
    return r"$\begin{bmatrix} " + body + r" \end{bmatrix}$"
