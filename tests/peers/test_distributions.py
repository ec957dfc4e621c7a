"""Against mpmath's quadrature of the beta density, a method that purereg does not use."""

import mpmath
import pytest

from purereg.textbook.distributions import f_tail, t_quantile, t_two_sided

DEGREES = [1, 2, 3, 7, 30, 1000, 10**6, 10**9]
TAILS = [0.499, 0.3, 0.025, 1e-3, 1e-10, 1e-50, 1e-150, 1e-300]


@mpmath.workdps(45)
def true_tail(f, top, bottom):
    """P(F > f) as an integral over s = log F, whose density is smooth and has one peak, at 0."""
    a, b, start = mpmath.mpf(top) / 2, mpmath.mpf(bottom) / 2, mpmath.log(f)
    constant = a * mpmath.log(a / b) - mpmath.log(mpmath.beta(a, b))

    def log_density(s):
        return constant + a * s - (a + b) * mpmath.log1p(a / b * mpmath.exp(s))

    way, height = (1 if start >= 0 else -1), log_density(start)
    reach = mpmath.mpf("1e-12")
    while log_density(start + way * reach) > height - 70:
        reach *= 2
    points = [0, *(reach / 2**k for k in range(6, -1, -1))]
    area = mpmath.quad(
        lambda d: mpmath.exp(log_density(start + way * d) - height), points, method="gauss-legendre"
    )
    return area * mpmath.exp(height) if way > 0 else 1 - area * mpmath.exp(height)


def true_t_tail(t, df):
    return true_tail(mpmath.fmul(t, t, exact=True), 1, df) / 2


def close(value):
    return pytest.approx(float(value), rel=1e-12, abs=0)


@pytest.mark.parametrize(("f", "top", "bottom"), [(0.3, 1, 1), (2.5, 4, 30), (1e9, 7, 3)])
def test_the_quadrature_agrees_with_the_incomplete_beta_function(f, top, bottom):
    with mpmath.workdps(45):
        x = bottom / (bottom + top * mpmath.mpf(f))
        beta = mpmath.betainc(bottom / 2, top / 2, 0, x, regularized=True)
        assert abs(true_tail(f, top, bottom) / beta - 1) < 1e-20


@pytest.mark.parametrize("df", DEGREES)
@pytest.mark.parametrize("p", TAILS)
def test_t(p, df):
    t = -t_quantile(p, df)
    assert true_t_tail(t * (1 + 1e-12), df) < p < true_t_tail(t * (1 - 1e-12), df)
    tail = true_t_tail(t, df)
    assert t_two_sided(-t, df) == close(2 * tail)


@pytest.mark.parametrize("top", [1, 2, 5, 200, 10**6, 10**9])
@pytest.mark.parametrize("bottom", DEGREES)
def test_f(top, bottom):
    spread, tails = (2 / top + 2 / bottom) ** 0.5, []
    for z in (-4, -0.5, 0, 0.1, 1, 3, 5, 10, 20, 36, 100, 200, 300, 450):
        f = float(min(mpmath.exp(z * spread), 1e300))
        tails.append(true_tail(f, top, bottom))
        if tails[-1] < 1e-300:
            break
        assert f_tail(f, top, bottom) == close(tails[-1])
    assert tails[0] > 0.9
    assert tails[-1] < 1e-100
