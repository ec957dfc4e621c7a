from purereg.explain import explain

from .examples import X, Y, shows


def test_a_descent_can_crawl_or_diverge():
    def run(rate, **steps):
        return explain(X, Y, "gradient-descent", learning_rate=rate, **steps)

    shows(run(1e-4, steps=30), "After 30 steps the descent has not converged")
    shows(run(0.128), "has converged")
    shows(run(0.1283), "not below", "diverges", "20 steps")
    shows(run(0.2, steps=77), "diverges", "77 steps")
    assert "Step 2" not in run(0.1, steps=1).text()
    for huge in (run(50, steps=9999), run(1e200)):
        assert "diverges" in huge.html()


def test_columns_are_scaled_only_when_the_raw_ones_would_crawl():
    assert "Scaling" not in explain(X, Y, "gradient-descent").text()
    years = [2000 + value for value in X]
    # The intercept is −1/2 − 2000·29/14 = −4143.36.
    shows(
        explain(years, Y, "gradient-descent"),
        "Scaling",
        "has converged",
        "original units",
        "≈ -4143.36",
    )
    stamps = [1.7e9 + value for value in X]
    shows(explain(stamps, Y, "gradient-descent", learning_rate=1e-19, steps=9), "After 9 steps")
