import runpy

import dask
import dask.dataframe as dd
import numpy as np
import pandas as pd
import pytest
from distributed import Client, LocalCluster

from purereg import Moments, PureregError, fit, fit_formula

from ..support import EXAMPLES


def test_any_partitioning_gives_the_bits_of_one_process():
    fit_partitions = runpy.run_path(str(EXAMPLES / "dask_recipe.py"))["fit_partitions"]
    r = np.random.default_rng(0)
    frame = pd.DataFrame({"a": r.normal(1e6, 1, 3000), "b": r.normal(size=3000)})
    # Sorted, so that most partitions see only one of the levels.
    frame = frame.assign(g=sorted(r.choice(list("uvw"), 3000)), y=r.normal(size=3000))
    features = ["a", "b", "g"]
    expected = fit(frame[features], frame["y"]).to_dict()
    loopback = {"host": "127.0.0.1", "dashboard_address": None}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as cluster, Client(cluster):
        shuffled = frame.sample(frac=1, random_state=1).reset_index(drop=True)
        for rows, count in [(frame, 1), (frame, 7), (shuffled, 40)]:
            parts = dd.from_pandas(rows, npartitions=count)
            assert fit_partitions(parts, features, "y").to_dict() == expected
        doubled = pd.concat([frame.assign(keep=True), frame.assign(keep=False)], ignore_index=True)
        padded = dd.from_pandas(doubled, npartitions=6)
        half_empty = padded[padded["keep"]]
        assert fit_partitions(half_empty, features, "y").to_dict() == expected


def test_a_formula_over_partitions():
    r = np.random.default_rng(0)
    frame = pd.DataFrame({"x": r.uniform(1, 9, 90), "y": r.uniform(1, 9, 90)})
    frame["g"] = sorted("uvw" * 30)  # No partition sees every level.
    formula = "log(y) ~ x*g"

    def moments(part):
        return Moments.from_formula(formula, weights="1/x").update(part)

    parts = [dask.delayed(moments)(part) for part in dd.from_pandas(frame, 7).to_delayed()]
    total = dask.delayed(sum)(parts).compute(scheduler="processes")
    assert total.fit().to_dict() == fit_formula(formula, frame, "1/x").to_dict()


def test_a_lazy_frame_or_array_is_refused_with_the_remedy():
    lazy = dd.from_pandas(pd.DataFrame({"x": [1, 2, 4], "y": [2, 3, 8]}), 2)
    for x, y in [(lazy[["x"]], [2, 3, 8]), ([1, 2, 4], lazy.y), (lazy[["x"]].values, [2, 3, 8])]:
        with pytest.raises(PureregError, match=r"compute\(\)"):
            fit(x, y)
