"""This module words the advice that `gradient_descent` adds to its error when it fails.

The advice says that other arguments converge only if a trial on the caller's data has shown it.
If the trial of a smaller, safe rate fails, it may still name that rate as one that cannot diverge.
"""

from __future__ import annotations

from dataclasses import replace
from math import inf

from ..errors import ConvergenceError, PureregError
from ..linalg import Scalar
from .correct_digits import USE_FIT, verify
from .descent import UnfinishedDescentError
from .request import DescentRequest
from .scaling import curvature, rounded_down, safe_rate

# A trial gets about this many multiplications, which take a second or two, but at least 100 steps.
_TRIAL_WORK = 10_000_000
_LEAST_TRIAL_STEPS = 100


def with_advice(
    failure: PureregError, request: DescentRequest[Scalar], max_steps: int
) -> PureregError:
    """The failure, with a message that suggests arguments which were tried and did converge."""
    sentences = [f"{failure}."]
    if request.rate is not None:
        X, _ = request.data.exact()
        rate = float(rounded_down(safe_rate(curvature(X))))
        if 0 < rate < inf:
            success = _trial(replace(request, rate=rate), f"learning_rate={rate}", max_steps)
            if success:
                sentences.append(success)
            elif rate < request.rate and isinstance(failure, ConvergenceError):
                sentences.append(f"Rates up to {rate} do not diverge, but may be very slow.")

    without_rate = replace(request, rate=None)
    success = _trial(without_rate, "learning_rate=None, which runs on scaled columns", max_steps)
    if success:
        sentences.append(success)
    if isinstance(failure, ConvergenceError):  # The other failures already say what to do.
        sentences.append(f"You can {USE_FIT}.")
    if isinstance(failure, UnfinishedDescentError):
        sentences.append("This error's .last_step is where the descent had got to.")
        return UnfinishedDescentError(" ".join(sentences), failure.last_step)
    return type(failure)(" ".join(sentences))


def _trial(request: DescentRequest[Scalar], arguments: str, max_steps: int) -> str | None:
    """Try the descent, and return a sentence that recommends it. None if it fails or is slow."""
    rows, columns = request.data.X.shape
    work_per_step = 2 * (rows + 100) * (columns + 2)  # 100 and 2 allow for a step's overhead.
    try:
        last, inverse = request.converge(max(_TRIAL_WORK // work_per_step, _LEAST_TRIAL_STEPS))
        verify(last.coefficients, request.data, inverse)
    except PureregError:
        return None
    if last.number > max_steps:
        arguments = f"max_steps={last.number} and {arguments}"
    return f"It converges with {arguments}."
