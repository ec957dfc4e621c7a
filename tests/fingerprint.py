"""One hash over results that must have the same bits on every runtime. It needs only purereg."""

import hashlib
import platform
import sys
from functools import partial

from purereg import PureregError, fit, textbook
from purereg.testing import cases

EXPECTED = "91a2dd11ff081cdafc3580a627c8ef7a"


def exact(case):
    result = fit(case.x, case.y, case.intercept, case.weights)
    return [*result.coefficients, *(result.standard_errors or ())]


def first_steps(case):
    steps = textbook.descent_steps(case.x, case.y, 2.0**-10, intercept=case.intercept)
    return [v for _, s in zip(range(5), steps) for v in (*s.coefficients, s.error, *s.gradient)]


def descent(case):
    return textbook.gradient_descent(case.x, case.y, intercept=case.intercept).coefficients


def works():
    for case in cases():
        yield partial(exact, case)
        yield partial(textbook.moment_system, case.x, case.y)
        yield partial(textbook.normal_equation, case.x, case.y, case.intercept)
        yield partial(first_steps, case)
    for case in cases("hand", "ordinary/17-by-2", "offset/seconds", "origin/12-by-3"):
        yield partial(descent, case)


def fingerprint():
    digest = hashlib.sha256()
    for work in works():
        try:
            outcome = " ".join(value.hex() for value in work())
        except PureregError as error:
            outcome = type(error).__name__
        digest.update(f"{outcome}\n".encode())
    return digest.hexdigest()[:32]


if __name__ == "__main__":
    found = fingerprint()
    runtime = f"{platform.python_implementation()} {platform.python_version()} ({sys.platform})"
    print(f"fingerprint {found} on {runtime}")
    if found != EXPECTED:
        raise AssertionError(f"the other runtimes give {EXPECTED}")
