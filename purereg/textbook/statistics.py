"""This module has the statistics of docs/statistics.md, in that page's order and notation.

    X, y, v   the design matrix, the targets and the weights, for the rows of weight above 0
    N, K, c   the number of those rows; the rank of X; 1 with an intercept and 0 without
    A, w, r   Σ vxxᵀ, the coefficients and the residuals
    RSS, TSS  the residual and the total sum of squares
    variance  σ²
    V, d      the covariance of w, and its degrees of freedom
    h, e      a row's leverage and its standardised residual
    Ω, ψ      the middle matrix of a robust V = A⁻¹ΩA⁻¹, and a row's score vrx

None means undefined. The p-values, t*, intervals, log-likelihood, AIC and BIC are computed in
floats. Elsewhere nothing is rounded unless a formula says so, and a formula on single numbers
takes any exact type: `reference` gives it Fractions, and `Fit` gives it the engine's Reals.
A formula on a Matrix or a Vector is too slow for `Fit`, which has a faster method. `Fit.verify` and
the tests check that the two agree.

Many examples use x = 1, 2, 4 and y = 2, 3, 8, for which RSS = 9/14 and TSS = 62/3. The others
use small numbers that do not come from those data.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from fractions import Fraction
from math import inf, log, pi

from ..linalg import Matrix, Vector, total
from ..linalg.root import Exact, Root, sqrt
from ..linalg.rounding import logarithm
from ..support.progress import report
from .distributions import f_tail, t_quantile, t_two_sided

NOISE = Fraction(1e-14)
"""The relative tolerance for rounding noise in a robust V, as in `is_noise`."""

LEVERAGE_POWERS = {"hc0": 0, "hc1": 0, "hc2": 1, "hc3": 2}
"""Each kind of HC errors divides a row's part of Ω by this power of 1 − h."""


# Notation


def weighted_products(X: Matrix[Fraction], v: Iterable[Fraction]) -> Matrix[Fraction]:
    """Return Σ vᵢxᵢxᵢᵀ over the rows of X. For the design matrix and the weights, this is A.

    >>> X = Matrix([[1, 1], [1, 2], [1, 4]])
    >>> weighted_products(X, Vector([1, 1, 2])).to(float)
    Matrix([[4.0, 11.0], [11.0, 37.0]])
    """
    vX = Matrix.unchecked(x_i if v_i == 1 else x_i * v_i for v_i, x_i in zip(v, X))
    return _long_product(X.T, vX)


def _long_product(A: Matrix[Fraction], B: Matrix[Fraction]) -> Matrix[Fraction]:
    """Return A @ B, with a report of progress for each column."""
    columns = []
    for j, column in enumerate(B.T):
        report(f"multiplying matrices, column {j + 1} of {B.shape[1]}")
        columns.append(A @ column)
    return Matrix.unchecked(columns).T


def residual_sum_of_squares(r: Vector[Fraction], v: Vector[Fraction]) -> Fraction:
    """Return RSS = Σ vᵢrᵢ².

    >>> print(residual_sum_of_squares(Vector([6, -9, 3]) * Fraction(1, 14), Vector([1, 1, 1])))
    9/14
    """
    return v @ Vector.unchecked(r_i**2 for r_i in r)


def mean(y: Vector[Fraction], v: Vector[Fraction]) -> Fraction:
    """Return the weighted mean, ȳ = Σ vᵢyᵢ / Σ vᵢ.

    >>> print(mean(Vector([2, 3, 8]), Vector([1, 1, 1])))
    13/3
    """
    return v @ y / total(v)


def total_sum_of_squares(y: Vector[Fraction], v: Vector[Fraction], centre: Fraction) -> Fraction:
    """Return TSS = Σ vᵢ(yᵢ − ȳ)². The centre ȳ is the mean, or 0 with no intercept.

    >>> print(total_sum_of_squares(Vector([2, 3, 8]), Vector([1, 1, 1]), Fraction(13, 3)))
    62/3
    """
    return v @ Vector.unchecked((y_i - centre) ** 2 for y_i in y)


def residual_variance(RSS: Exact, N: int, K: int) -> Exact:
    """Return σ² = RSS / (N − K). The caller must make sure that N > K.

    >>> print(residual_variance(Fraction(9, 14), N=3, K=2))
    9/14
    """
    return RSS / (N - K)


def classical_covariance(variance: Exact, of_inverse: Exact) -> Exact:
    """Apply V = σ²A⁻¹ to one entry of A⁻¹, or to xᵀA⁻¹x to get xᵀVx.

    >>> print(classical_covariance(Fraction(9, 14), Fraction(3, 14)))
    27/196
    """
    return variance * of_inverse


# For each term


def standard_error(V_jj: Exact) -> Root[Exact]:
    """Return √Vⱼⱼ.

    >>> print(standard_error(Fraction(27, 196)).square)
    27/196
    """
    return sqrt(V_jj)


def t_value(w_j: Exact, V_jj: Exact, RSS: Exact) -> Root[Exact] | float | None:
    """Return t = wⱼ / √Vⱼⱼ.

    In a perfect fit it is infinite, or undefined if wⱼ is 0. In any other fit, a robust error of 0
    leaves it undefined.

    >>> print(t_value(Fraction(29, 14), Fraction(27, 196), RSS=Fraction(9, 14)).square)
    841/27
    """
    if not RSS:
        return _over_zero(w_j)
    return w_j / sqrt(V_jj) if V_jj else None


def p_value(t: float | None, d: int) -> float | None:
    """Return the probability that Student's t on d degrees of freedom is further from 0 than t.

    >>> p_value(1.0, d=1)
    0.5
    """
    return None if t is None else t_two_sided(t, d)


def critical_t(level: float, d: int) -> float:
    """Return t*, the quantile of Student's t at (1 + level)/2.

    >>> critical_t(0.5, d=1)
    1.0
    """
    return t_quantile((1 + Fraction(level)) / 2, d)


def interval(estimate: float, error: float, t_star: float) -> tuple[float, float]:
    """Return estimate ± t*·(standard error). All three inputs are already rounded.

    >>> interval(2.0, 0.25, t_star=2.0)
    (1.5, 2.5)
    """
    return estimate - t_star * error, estimate + t_star * error


def variance_inflation_factor(inverse_jj: Exact, column_TSS: Exact) -> Exact:
    """Return (A⁻¹)ⱼⱼ times the TSS of column j, which is 1/(1 − R²) of that column on the others.

    >>> print(variance_inflation_factor(Fraction(3, 14), Fraction(14, 3)))
    1
    """
    return inverse_jj * column_TSS


# For the whole fit


def r_squared(RSS: Exact, TSS: Exact) -> Exact | None:
    """Return R² = 1 − RSS/TSS.

    >>> print(r_squared(Fraction(9, 14), Fraction(62, 3)))
    841/868
    """
    return 1 - RSS / TSS if TSS else None


def adjusted_r_squared(variance: Exact, TSS: Exact, N: int, c: int) -> Exact | None:
    """Return 1 − σ² / (TSS/(N − c)).

    >>> print(adjusted_r_squared(Fraction(9, 14), Fraction(62, 3), N=3, c=1))
    407/434
    """
    return 1 - variance / (TSS / (N - c)) if TSS else None


def residual_standard_error(variance: Exact) -> Root[Exact]:
    """Return σ.

    >>> print(residual_standard_error(Fraction(9, 14)).square)
    9/14
    """
    return sqrt(variance)


def regression_sum_of_squares(RSS: Exact, TSS: Exact) -> Exact:
    """Return TSS − RSS.

    >>> print(regression_sum_of_squares(Fraction(9, 14), Fraction(62, 3)))
    841/42
    """
    return TSS - RSS


def log_likelihood(RSS: Fraction, N: int, log_weights: Fraction) -> float:
    """Return ℓ = (Σ log vᵢ − N(log(2π·RSS/N) + 1)) / 2. RSS comes rounded to 53 bits.

    >>> round(log_likelihood(Fraction(9, 14), N=3, log_weights=Fraction(0)), 4)
    -1.9461
    """
    if RSS == 0:
        return inf
    return (float(log_weights) - N * (log(2 * pi / N) + 1 + logarithm(*RSS.as_integer_ratio()))) / 2


def aic(ell: float, K: int) -> float:
    """Return 2(K + 1) − 2ℓ. The variance counts as a parameter.

    >>> aic(-1.5, K=2)
    9.0
    """
    return 2 * (K + 1) - 2 * ell


def bic(ell: float, N: int, K: int) -> float:
    """Return (K + 1)·log N − 2ℓ. The variance counts as a parameter.

    >>> round(bic(-1.5, N=3, K=2), 4)
    6.2958
    """
    return (K + 1) * log(N) - 2 * ell


# Tests


def wald(discrepancy: Vector[Fraction], RVR_inverse: Matrix[Fraction]) -> Fraction:
    """Return W = (Rw − b)ᵀ(RVRᵀ)⁻¹(Rw − b). The `discrepancy` of the restrictions is Rw − b.

    With A⁻¹ in place of V, W is what the restrictions add to the residual sum of squares.

    >>> print(wald(Vector([Fraction(29, 14)]), Matrix([[Fraction(27, 196)]]).inverse()))
    841/27
    """
    return discrepancy @ (RVR_inverse @ discrepancy)


def wald_f(W: Exact, q: int) -> Exact:
    """Return F = W/q, for q restrictions. In the ANOVA table, W is a difference of two models' W.

    >>> print(wald_f(Fraction(9), q=2))
    9/2
    """
    return W / q


def classical_f(RSS_0: Exact, RSS: Exact, q: int, variance: Exact) -> Exact | float | None:
    """Return F = (RSS₀ − RSS) / (qσ²), where RSS₀ is the RSS of the fit under q restrictions.

    With the classical V this equals `wald_f`.

    >>> print(classical_f(Fraction(62, 3), Fraction(9, 14), q=1, variance=Fraction(9, 14)))
    841/27
    """
    return (RSS_0 - RSS) / (q * variance) if RSS else _over_zero(RSS_0)


def f_p_value(F: float | None, q: int, d: int) -> float | None:
    """Return the upper tail of Fisher's F on q and d degrees of freedom.

    >>> f_p_value(3.0, q=2, d=2)
    0.25
    """
    return None if F is None else f_tail(F, q, d)


# The ANOVA table


def mean_square(SS: Exact, q: int) -> Exact:
    """Return SS/q, for an effect whose sum of squares SS has q degrees of freedom.

    >>> print(mean_square(Fraction(841, 42), q=1))
    841/42
    """
    return SS / q


# Robust errors


def row_score(v_i: Fraction, r_i: Fraction, x_i: Vector[Fraction]) -> Vector[Fraction]:
    """Return ψᵢ = vᵢrᵢxᵢ. The residual comes rounded to 53 bits.

    >>> print(*row_score(Fraction(1), Fraction(-3, 4), Vector([1, 2])))
    -3/4 -3/2
    """
    return x_i * (v_i * r_i)


def leverage(v_i: Exact, x_inverse_x: Exact) -> Exact:
    """Return hᵢ = vᵢxᵢᵀA⁻¹xᵢ.

    >>> print(leverage(Fraction(2), Fraction(5, 14)))
    5/7
    """
    return v_i * x_inverse_x


def leave_out_factor(h_i: Exact) -> Exact | None:
    """Return 1/(1 − hᵢ). The leave-one-out residual of row i is rᵢ times this.

    >>> print(leave_out_factor(Fraction(5, 7)), leave_out_factor(Fraction(1)))
    7/2 None
    """
    return 1 / (1 - h_i) if h_i < 1 else None


def sandwich(A_inverse: Matrix[Fraction], middle: Matrix[Fraction]) -> Matrix[Fraction]:
    """Return V = A⁻¹ΩA⁻¹.

    >>> sandwich(Matrix([[Fraction(1, 2)]]), Matrix([[3]]))
    Matrix([[Fraction(3, 4)]])
    """
    return _long_product(_long_product(A_inverse, middle), A_inverse)


def hc_middle(scores: Matrix[Fraction], factors: Iterable[Fraction], kind: str) -> Matrix[Fraction]:
    """Return Σ ψᵢψᵢᵀ / (1 − hᵢ)ᵖ, where p is 1 for HC2, 2 for HC3, and otherwise 0.

    The rows of `scores` are the ψᵢ. The `factors` are the 1/(1 − hᵢ), rounded to 53 bits.

    >>> hc_middle(Matrix([[1], [-1]]), Vector([2, 3]), "hc3")
    Matrix([[Fraction(13, 1)]])
    """
    powers = [factor ** LEVERAGE_POWERS[kind] for factor in factors]
    return weighted_products(scores, powers)


def hc_correction(kind: str, N: int, K: int) -> Fraction:
    """Return the small-sample factor of Ω for HC errors. Only HC1 has one, which is N/(N − K).

    >>> print(hc_correction("hc1", N=3, K=2), hc_correction("hc3", N=3, K=2))
    3 1
    """
    return Fraction(N, N - K) if kind == "hc1" else Fraction(1)


def cluster_middle(totals: Matrix[Fraction]) -> Matrix[Fraction]:
    """Return Σ ττᵀ over the rows of `totals`, each of which is the total of one cluster's scores.

    >>> cluster_middle(Matrix([[3], [-3]]))
    Matrix([[Fraction(18, 1)]])
    """
    return _long_product(totals.T, totals)


def cluster_correction(G: int, N: int, K: int) -> Fraction:
    """Return the small-sample factor of Ω for G clusters, G/(G − 1) · (N − 1)/(N − K).

    >>> print(cluster_correction(G=2, N=3, K=2))
    4
    """
    return Fraction(G, G - 1) * Fraction(N - 1, N - K)


def bartlett_weight(i: int, j: int, lags: int) -> Fraction:
    """Return Newey and West's weight for rows i and j, max(0, 1 − |i − j|/(lags + 1)).

    >>> print(*(bartlett_weight(0, j, lags=2) for j in range(5)))
    1 2/3 1/3 0 0
    """
    return max(Fraction(0), 1 - Fraction(abs(i - j), lags + 1))


def newey_west_middle(scores: Matrix[Fraction], lags: int) -> Matrix[Fraction]:
    """Return Σᵢ ψᵢ (Σⱼ bartlett_weight(i, j)·ψⱼ)ᵀ, where both i and j count rows.

    >>> newey_west_middle(Matrix([[1], [2], [-3]]), lags=1)
    Matrix([[Fraction(10, 1)]])
    """

    def smoothed(i: int) -> Vector[Fraction]:
        near = range(max(0, i - lags), min(len(scores), i + lags + 1))
        weights = Vector.unchecked(bartlett_weight(i, j, lags) for j in near)
        return Matrix.unchecked(scores[j] for j in near).T @ weights

    return _long_product(scores.T, Matrix.unchecked(map(smoothed, range(len(scores)))))


def is_noise(clustered: Exact, hc0: Exact, N: int) -> bool:
    """Tell whether a clustered variance is noise: its root is at most √N·10⁻¹⁴ times HC0's.

    By Cauchy-Schwarz, rounding the residuals changes that root by at most √N·2⁻⁵³ times HC0's.

    >>> is_noise(Fraction(1, 10**32), hc0=Fraction(1), N=4)
    True
    """
    return clustered * NOISE.denominator**2 <= hc0 * (N * NOISE.numerator**2)


def is_nearly_singular(RVR: Matrix[Fraction], RVR_inverse: Matrix[Fraction]) -> bool:
    """Tell whether a robust RVRᵀ is singular to within 10⁻¹⁴, by the rule for dependent columns.

    >>> RVR = Matrix([[1, 1], [1, 1 + Fraction(1, 10**32)]])
    >>> is_nearly_singular(RVR, RVR.inverse())
    True
    """
    return any(RVR[j, j] * RVR_inverse[j, j] * NOISE**2 >= 1 for j in range(len(RVR)))


# For each row


def residual(y_i: Exact, prediction: Exact) -> Exact:
    """Return rᵢ = yᵢ − xᵢᵀw.

    >>> print(residual(Fraction(3), Fraction(51, 14)))
    -9/14
    """
    return y_i - prediction


def confidence_error(x_V_x: Exact) -> Root[Exact]:
    """Return √(xᵢᵀVxᵢ), the standard error in a confidence interval for the mean.

    >>> print(confidence_error(Fraction(45, 196)).square)
    45/196
    """
    return sqrt(x_V_x)


def prediction_error(x_V_x: Exact, variance: Exact, v_i: Exact) -> Root[Exact]:
    """Return √(xᵢᵀVxᵢ + σ²/vᵢ), the standard error for one new observation.

    >>> print(prediction_error(Fraction(45, 196), Fraction(9, 14), Fraction(1)).square)
    171/196
    """
    return sqrt(x_V_x + variance / v_i)


def standardised_residual(
    r_i: Exact, v_i: Exact, h_i: Exact, variance: Exact
) -> Root[Exact] | None:
    """Return eᵢ = rᵢ√vᵢ / (σ√(1 − hᵢ)). It is undefined in a perfect fit and at a leverage of 1.

    >>> e = standardised_residual(Fraction(-9, 14), Fraction(1), Fraction(5, 14), Fraction(9, 14))
    >>> print(e.signed_square)
    -1
    """
    return r_i * sqrt(v_i) / (sqrt(variance) * sqrt(1 - h_i)) if variance and h_i < 1 else None


def studentised_residual(e_i: Root[Exact], N: int, K: int) -> Root[Exact] | float | None:
    """Return eᵢ·√((N − K − 1) / (N − K − eᵢ²)), which takes σ from all the other rows.

    It is infinite if the other rows fit perfectly. Only a new row can have eᵢ² > N − K.

    >>> print(studentised_residual(sqrt(Fraction(2)), N=7, K=2).square)
    8/3
    """
    rest = N - K - e_i.square
    if N - K < 2 or rest < 0:
        return None
    return e_i * sqrt((N - K - 1) / rest) if rest else _over_zero(e_i.signed_square)


def cooks_distance(e_i: Root[Exact], h_i: Exact, K: int) -> Exact | None:
    """Return eᵢ²·hᵢ / (K(1 − hᵢ)).

    >>> print(cooks_distance(sqrt(Fraction(1)), Fraction(5, 14), K=2))
    5/18
    """
    return e_i.square * h_i / (K * (1 - h_i)) if K else None


# Inverse prediction. The line is w = (w₀, w₁), and through the origin w₀, V₀₀ and V₀₁ are 0.


def inverse_estimate(y: Exact, w: tuple[Exact, Exact]) -> Exact:
    """Return x̂ = (y₀ − w₀)/w₁, where y₀ is the mean of a sample's measured values of y.

    >>> print(inverse_estimate(Fraction(3), (Fraction(-1, 2), Fraction(29, 14))))
    49/29
    """
    w_0, w_1 = w
    return (y - w_0) / w_1


def inverse_error(
    x: Exact, w: tuple[Exact, Exact], V: tuple[Exact, Exact, Exact], variance: Exact, weight: Exact
) -> Root[Exact]:
    """Return √(σ²/(v·N₀) + V₀₀ + 2x̂V₀₁ + x̂²V₁₁) / |w₁|.

    That is the standard error of x̂ for N₀ measured values of y, each of weight v.
    `weight` is their total weight, v·N₀.

    >>> w, V = (Fraction(1), Fraction(2)), (Fraction(3), Fraction(-1), Fraction(1))
    >>> print(inverse_error(Fraction(2), w, V, variance=Fraction(4), weight=Fraction(2)).square)
    5/4
    """
    (_, w_1), (V_00, V_01, V_11) = w, V
    return sqrt((variance / weight + V_00 + 2 * x * V_01 + x * x * V_11) / (w_1 * w_1))


# Score. Its sums run over the rows that are scored, and its R² is `r_squared` about their mean.


def rmse(RSS: Exact, total_weight: Exact) -> Root[Exact]:
    """Return √(Σ vᵢrᵢ² / Σ vᵢ). With rᵢ/(1 − hᵢ) for rᵢ, it is the leave-one-out RMSE.

    >>> print(rmse(Fraction(9, 14), Fraction(3)).square)
    3/14
    """
    return sqrt(RSS / total_weight)


def mae(r: Vector[Fraction], v: Vector[Fraction]) -> Fraction:
    """Return Σ vᵢ|rᵢ| / Σ vᵢ. The residuals come rounded to 53 bits.

    >>> print(mae(Vector([2, -3, 1]), Vector([1, 1, 1])))
    2
    """
    return mean(Vector.unchecked(map(abs, r)), v)


def durbin_watson(z: Sequence[Fraction]) -> Fraction | None:
    """Return Σ (rᵢ√vᵢ − rᵢ₋₁√vᵢ₋₁)² / Σ (rᵢ√vᵢ)². `z` holds the weighted residuals rᵢ√vᵢ.

    Each rᵢ and each root comes rounded to 53 bits.

    >>> print(durbin_watson(list(Vector([2, -3, 1]))))
    41/14
    """
    if len(z) < 2 or not any(z):
        return None
    return total((z[i] - z[i - 1]) ** 2 for i in range(1, len(z))) / total(z_i**2 for z_i in z)


def _over_zero(number: Exact) -> float | None:
    """Divide by 0. The result is infinite with the number's sign, or undefined for 0/0."""
    if not number:
        return None
    return -inf if number < 0 else inf
