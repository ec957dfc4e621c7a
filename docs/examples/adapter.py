"""An adapter for `purereg check`. Put your own solver in place of `solve`."""

import json
import math
import sys


def solve(x, y, intercept, weights=None):
    """Householder QR on the rows of [X | y], each times the root of its weight."""
    roots = [math.sqrt(weight) for weight in weights or [1] * len(y)]
    rows = [[1.0] * intercept + row + [target] for row, target in zip(x, y)]
    columns = [[root * v for root, v in zip(roots, column)] for column in zip(*rows)]
    n = len(columns) - 1
    for k, column in enumerate(columns[:n]):
        length = math.hypot(*column[k:])
        if length <= 1e-14 * math.hypot(*column):
            raise ValueError(f"column {k} depends on the others")
        mirror = [v / math.copysign(length, column[k]) for v in column[k:]]
        mirror[0] += 1
        for other in columns[k:]:
            share = sum(m * v for m, v in zip(mirror, other[k:])) / mirror[0]
            other[k:] = [v - share * m for m, v in zip(mirror, other[k:])]
    w = [0.0] * n
    for k in reversed(range(n)):
        known = sum(columns[j][k] * w[j] for j in range(k + 1, n))
        w[k] = (columns[n][k] - known) / columns[k][k]
    return w


if __name__ == "__main__":
    for case in map(json.loads, sys.stdin):
        try:
            w = solve(case["x"], case["y"], case["intercept"], case.get("weights"))
            print(json.dumps({"coefficients": w}))
        except ValueError as error:
            print(json.dumps({"error": str(error)}))
