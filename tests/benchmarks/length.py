"""Time and peak memory at 1 and 10 million synthetic rows, each run in a process of its own."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from ..support import ENVIRONMENT, PUREREG

GENERATORS = """
import random, sys, purereg
n, r = int(sys.argv[1]), random.Random(0).random
purereg.fit(([r(), r(), r()] for _ in range(n)), (r() for _ in range(n))).summary()
"""


def measure(command, source=os.devnull):
    start = time.perf_counter()
    with open(source) as stdin:
        child = subprocess.Popen(command, stdin=stdin, stdout=subprocess.DEVNULL, env=ENVIRONMENT)
        _, child.returncode, usage = os.wait4(child.pid, 0)
    assert child.returncode == 0
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
    return time.perf_counter() - start, megabytes


if __name__ == "__main__":
    print("| Source | Rows | Seconds | Peak MB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as scratch:
        path, r = Path(scratch, "long.csv"), random.Random(0).random
        for rows in (10**6, 10**7):
            with path.open("w") as file:
                file.write("id,a,b,c,y\n")
                file.writelines(
                    f"row {k},{r():.6f},{r():.6f},{r():.6f},{r():.6f}\n" for k in range(rows)
                )
            for source, arguments in [
                ("generators", [[sys.executable, "-c", GENERATORS, str(rows)]]),
                ("file", [[*PUREREG, "fit", path, "--target", "y"]]),
                ("standard input", [[*PUREREG, "fit", "-", "--target", "y"], path]),
            ]:
                seconds, megabytes = measure(*arguments)
                print(f"| {source} | {rows:,} | {seconds:.1f} | {megabytes:.0f} |", flush=True)
