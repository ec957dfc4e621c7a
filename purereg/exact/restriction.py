"""This module solves least squares under linear restrictions, by eliminating some unknowns.

To restrict coefficients to Rw = b, let the unknowns u be w followed by −1, and each equation a row
of R followed by its b. The residual is then −[X y]·u.
"""

from __future__ import annotations

from .echelon import Echelon, in_integers, null_space
from .integers import IntegerMatrix, combined, sparse
from .real import Real
from .solving import solver_of


def restricted_squares(gram: IntegerMatrix, equations: Echelon) -> Real:
    """Return the least residual sum of squares among coefficients that satisfy the equations.

    `gram` is [X y]ᵀ[X y] for independent columns of X. Each basis vector of the equations' null
    space combines those columns into a new one. The last new column is the new y, and its
    unrestricted regression on the others has the required residuals.
    """
    solutions = [in_integers(each) for each in null_space(equations, range(len(gram)))]
    vectors = [vector for vector, _ in solutions]
    _, target_scale = solutions[-1]
    columns = list(zip(*(combined(gram, vector) for vector in vectors)))
    *rows, last = (combined(columns, vector) for vector in vectors)
    *b, squares = last
    w = solver_of([row[:-1] for row in rows]).solve(b)
    return (squares - w.dot(sparse(b))) / target_scale**2
