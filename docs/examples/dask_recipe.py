import dask

from purereg import Moments


def fit_partitions(frame, features, target):
    """Fit a Dask data frame. Only sums travel between the workers."""

    def moments(part):
        return Moments().update(part[features], part[target])

    parts = [dask.delayed(moments)(part) for part in frame.to_delayed()]
    return dask.delayed(sum)(parts).compute().fit()
