"""This package does least squares as docs/spec.md derives it.

`equations` holds the bare equations. The solvers wrap them, and give 6 correct digits or raise.
`statistics` holds the formula of every statistic, and `reference` computes them all on Fractions.
"""

from typing import TYPE_CHECKING

from ..support.lazy_exports import lazy_exports

if TYPE_CHECKING:
    from . import equations, statistics
    from .descent import Step, UnfinishedDescentError
    from .given_coefficients import gradient, hypothesis, mean_squared_error, predict, residuals
    from .observations import design
    from .reference_of_data import reference
    from .solvers import descent_steps, gradient_descent, moment_system, normal_equation
else:
    __getattr__, __dir__ = lazy_exports(
        __name__,
        {
            "equations": [],
            "statistics": [],
            "descent": ["Step", "UnfinishedDescentError"],
            "given_coefficients": [
                "gradient",
                "hypothesis",
                "mean_squared_error",
                "predict",
                "residuals",
            ],
            "observations": ["design"],
            "reference_of_data": ["reference"],
            "solvers": ["descent_steps", "gradient_descent", "moment_system", "normal_equation"],
        },
    )

__all__ = [
    "Step",
    "UnfinishedDescentError",
    "descent_steps",
    "design",
    "equations",
    "gradient",
    "gradient_descent",
    "hypothesis",
    "mean_squared_error",
    "moment_system",
    "normal_equation",
    "predict",
    "reference",
    "residuals",
    "statistics",
]
