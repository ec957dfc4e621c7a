"""An adapter with a bug: it prints six digits. The docs use it to show a failure."""

import json
import sys

from adapter import solve

for case in map(json.loads, sys.stdin):
    w = solve(case["x"], case["y"], case["intercept"], case.get("weights"))
    print(json.dumps({"coefficients": [float(f"{value:g}") for value in w]}))
