"""Least squares as the equations of docs/spec.md have it, in the number type given.

x is the design matrix, a row for each of n observations, with x₀ = 1 in column 0.
y is the target, w the coefficients with the intercept first, and r = y − f(x, w) the residuals.
"""

from .closed_form import moment_system, normal_equation
from .descent import Step, descent_steps, gradient_descent
from .error import gradient, hypothesis, mean_squared_error, residuals
from .observations import design

__all__ = [
    "Step",
    "descent_steps",
    "design",
    "gradient",
    "gradient_descent",
    "hypothesis",
    "mean_squared_error",
    "moment_system",
    "normal_equation",
    "residuals",
]
