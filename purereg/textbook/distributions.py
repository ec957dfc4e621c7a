"""This module computes the tails of Student's t and Fisher's F, and the quantiles of t.

All three come from the regularised incomplete beta function Iₓ(a, b).

The work is done on logarithms in 50-digit Decimals. Far tails then cannot underflow on the way,
and the cancellation between log-gammas of 10⁹ degrees of freedom leaves digits to spare.
"""

from __future__ import annotations

from decimal import MAX_EMAX, MIN_EMIN, ROUND_HALF_EVEN, Context, Decimal
from fractions import Fraction
from functools import lru_cache
from itertools import count
from math import inf, isinf

from ..errors import PureregError
from ..support.decimal_context import in_decimals

_CONTEXT = Context(50, ROUND_HALF_EVEN, MIN_EMIN, MAX_EMAX, traps=[])
_HALF = Decimal("0.5")
_HALF_LOG_TWO_PI = Decimal("0.91893853320467274178032973640561763986139747363778")
# Bernoulli numbers B₂ … B₁₄, for Stirling's series.
_BERNOULLI = ((1, 6), (-1, 30), (1, 42), (-1, 30), (5, 66), (-691, 2730), (7, 6))


def t_two_sided(t: float, df: float) -> float:
    """P(|T| > |t|), which is the tail of F with 1 and df degrees of freedom at t².

    >>> t_two_sided(1.0, 1)
    0.5
    """
    return in_decimals(_CONTEXT, lambda: _f_tail(Decimal(t) * Decimal(t), 1, df))


def f_tail(f: float, df_1: float, df_2: float) -> float:
    """P(F > f), with df_1 degrees of freedom in the numerator and df_2 in the denominator.

    >>> f_tail(3.0, 2, 2)
    0.25
    """
    return in_decimals(_CONTEXT, lambda: _f_tail(Decimal(f), df_1, df_2))


@lru_cache(maxsize=64)
def t_quantile(p: float | Fraction, df: float) -> float:
    """The t for which P(T ≤ t) = p.

    This uses Newton's method on log P(|T| > t) as a function of log t. That function is concave, so
    the method converges.

    >>> t_quantile(0.75, 1)
    1.0
    """
    if not (0 <= p <= 1 and 0 < df < inf):
        raise PureregError(f"no quantile for p = {p} and {df} degrees of freedom")
    tails = 2 * min(Fraction(p), 1 - Fraction(p))
    if tails == 1:
        return 0.0
    size = inf if tails == 0 else in_decimals(_CONTEXT, lambda: _t_with_tails(tails, df))
    return size if 2 * p >= 1 else -size


def _t_with_tails(tails: Fraction, df: float) -> float:
    """The positive t whose two tails together have this probability."""
    goal = (Decimal(tails.numerator) / tails.denominator).ln()
    if goal == 0:  # The tails are 1 to this precision.
        return 0.0
    log_t, step = (-2 * goal).ln() / 2, Decimal(1)
    while abs(step) > Decimal("1e-18"):
        log_tail, log_factor = _log_f_tail((2 * log_t).exp(), Decimal(1), Decimal(df))
        step = (log_tail - goal) * (log_tail - log_factor).exp() / 2
        log_t += step
    return float(log_t.exp())


def _f_tail(f: Decimal, df_1: float, df_2: float) -> float:
    if f.is_nan() or not (df_1 > 0 and df_2 > 0) or isinf(df_1 + df_2):
        raise PureregError(f"no tail at {f} for {df_1} and {df_2} degrees of freedom")
    if f <= 0 or f.is_infinite():
        return float(f <= 0)
    return float(_log_f_tail(f, Decimal(df_1), Decimal(df_2))[0].exp())


def _log_f_tail(f: Decimal, df_1: Decimal, df_2: Decimal) -> tuple[Decimal, Decimal]:
    """log Iₓ(a, b), and the log of its leading factor xᵃyᵇ / B(a, b), where y = 1 − x."""
    a, b = df_2 / 2, df_1 / 2
    x, y = a / (a + b * f), b * f / (a + b * f)
    log_factor = a * x.ln() + b * y.ln() + _log_gamma(a + b) - _log_gamma(a) - _log_gamma(b)
    # The continued fraction converges fast only for small x. Else use Iₓ(a, b) = 1 − I_y(b, a).
    if x < (a + 1) / (a + b + 2):
        return log_factor - (a * _continued_fraction(x, a, b)).ln(), log_factor
    return (1 - log_factor.exp() / (b * _continued_fraction(y, b, a))).ln(), log_factor


def _continued_fraction(x: Decimal, a: Decimal, b: Decimal) -> Decimal:
    """1 + d₁/(1 + d₂/(1 + …)) of the incomplete beta function, by Lentz's method."""
    value = numerator_ratio = Decimal(1)
    denominator_ratio = Decimal(0)
    for m in count():
        before = value
        odd = -(a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1))
        even = (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2))
        for d in (odd, even):
            denominator_ratio = 1 / (1 + d * denominator_ratio)
            numerator_ratio = 1 + d / numerator_ratio
            value *= numerator_ratio * denominator_ratio
        if abs(value - before) <= abs(value) * Decimal("1e-24"):
            break
    return value


@lru_cache(maxsize=64)
def _log_gamma(z: Decimal) -> Decimal:
    """log Γ(z) to 25 digits, by Stirling's series. A small z is shifted by Γ(z + 1) = z·Γ(z)."""
    raised_by = Decimal(1)
    while z < 50:
        raised_by, z = raised_by * z, z + 1
    value = (z - _HALF) * z.ln() - z + _HALF_LOG_TWO_PI - raised_by.ln()
    for k, (numerator, denominator) in enumerate(_BERNOULLI, 1):
        value += numerator / (denominator * 2 * k * (2 * k - 1) * z ** (2 * k - 1))
    return value
