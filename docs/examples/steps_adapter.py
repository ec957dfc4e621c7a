"""An adapter for `purereg check --steps`. Put your port's functions in place of these."""

import json
import sys


def transpose(a):
    return [list(column) for column in zip(*a)]


def dot(a, b):
    return sum(u * v for u, v in zip(a, b))


def multiply(a, b):
    return [[dot(row, column) for column in transpose(b)] for row in a]


def inverse(a):
    """Gauss-Jordan with partial pivoting, which turns [A | I] into [I | A⁻¹]."""
    n = len(a)
    rows = [row + [float(i == j) for j in range(n)] for i, row in enumerate(a)]
    for k in range(n):
        sizes = [abs(row[k]) for row in rows[k:]]
        best = k + sizes.index(max(sizes))
        rows[k], rows[best] = rows[best], rows[k]
        pivot = rows[k][k]
        if pivot == 0:
            raise ValueError("the matrix is singular")
        rows[k] = [entry / pivot for entry in rows[k]]
        for i in range(n):
            if i != k:
                factor = rows[i][k]
                rows[i] = [entry - factor * above for entry, above in zip(rows[i], rows[k])]
    return [row[n:] for row in rows]


def moment_sums(x, y):
    return [len(x), sum(x), dot(x, x), sum(y), dot(x, y)]


def descent_step(x, y, w, rate):
    residuals = [target - dot(row, w) for row, target in zip(x, y)]
    gradient = [-2 * dot(column, residuals) / len(y) for column in transpose(x)]
    return [old - rate * slope for old, slope in zip(w, gradient)]


STEPS = {
    "transpose": lambda case: transpose(case["a"]),
    "multiply": lambda case: multiply(case["a"], case["b"]),
    "inverse": lambda case: inverse(case["a"]),
    "moment_sums": lambda case: moment_sums(case["x"], case["y"]),
    "descent_step": lambda case: descent_step(case["x"], case["y"], case["w"], case["rate"]),
}


def main():
    for case in map(json.loads, sys.stdin):
        if case["step"] not in STEPS:
            print(json.dumps({"skip": "not ported"}))
            continue
        try:
            print(json.dumps({"result": STEPS[case["step"]](case)}))
        except ValueError as error:
            print(json.dumps({"error": str(error)}))


if __name__ == "__main__":
    main()
