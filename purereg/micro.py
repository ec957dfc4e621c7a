"""This module does exact least squares in one file, for MicroPython and for CPython.

The method has three steps, and only the last one rounds.

1. Sum. A float is an integer over a power of two, so integers hold Σ weight·a·b exactly, for
   every pair a, b among 1, the terms and y. The terms are the powers of the predictors.
2. Solve. Those sums are the normal equation, and elimination solves it in integers.
3. Round. Each result is then a ratio of integers, or the root of one, and is rounded once.

Here A = XᵀWX, b = XᵀWy, w = A⁻¹b holds the coefficients, and r is a residual. A ratio is a pair
of integers (top, bottom). MicroPython has no `fractions`, `typing`, `bit_length` or `isqrt`.
"""

import math

BITS = 1  # The significant bits of this machine's float: 53, 24 or 22.
while 1.0 + math.ldexp(1.0, -BITS) != 1.0:
    BITS += 1


class Regression:
    """A least-squares fit that takes one sample at a time and keeps only exact sums.

    >>> line = Regression()
    >>> for x, y in [(1, 2), (2, 3), (4, 8)]:
    ...     line.add(x, y)
    >>> line.fit().coefficients
    (-0.5, 2.0714285714285716)
    """

    def __init__(self, predictors: int = 1, degree: int = 1, intercept: bool = True) -> None:
        if intercept not in (True, False):
            raise ValueError("intercept must be True or False")
        if type(degree) is not int or not 1 <= degree <= 50:
            raise ValueError("degree must be an int from 1 to 50")
        if type(predictors) is not int or predictors < 1 or predictors * degree + intercept > 2000:
            raise ValueError("predictors must be an int from 1 up, for at most 2000 terms")
        self._predictors, self._degree, self._intercept = predictors, degree, bool(intercept)
        self._bits = BITS

        # A term is a pair (predictor, power). The intercept's power is 0.
        self._terms = [(0, 0)] if intercept else []
        for predictor in range(predictors):
            for power in range(1, degree + 1):
                self._terms.append((predictor, power))

        # Every change builds new sums and stores them last, so a failure changes nothing.
        size = predictors * degree + 2
        pairs = size * (size + 1) // 2
        self._sums = _Sums([0] * (3 + predictors), [0] * pairs, 1)

    def add(self, x: object, y: float, weight: float = 1) -> None:
        """Take in a sample. x is a number, or a list with a number for each predictor."""
        self._sums = self._sums.plus(self._sample(x, y, weight), 1)

    def remove(self, x: object, y: float, weight: float = 1) -> None:
        """Take out a sample that was added, leaving the sums as if it never had been."""
        rest = self._sums.plus(self._sample(x, y, weight), -1)
        if not rest.are_possible():
            raise ValueError("that sample was not added")
        self._sums = rest

    def fit(self, tolerance: "float | None" = None) -> "Fit":
        """Solve equation 26, w = A⁻¹b, for the samples so far.

        A predictor computed as a float sum of others differs from their exact sum only by rounding.
        So terms are also refused as dependent if changing one predictor by the fraction
        `tolerance` could make them so. The default suits the coarsest float of the machines
        that have held these sums, and 0 turns that test off.
        """
        sums, terms = self._sums, self._terms
        if tolerance is None:
            tolerance = {53: 1e-14, 24: 1e-6, 22: 4e-6}[self._bits]
        top, bottom = _ratio(tolerance, "tolerance")
        if not 0 <= top < bottom:
            raise ValueError("tolerance must be at least 0 and below 1")
        if sums.zero_weight and not sums.observations:
            raise ValueError("all weights are zero")
        if sums.observations < len(terms):
            raise ValueError(f"too few samples: {sums.observations} of the {len(terms)} needed")

        # Sweeping each term in turn takes swept / determinant
        #
        #     from [ A   b    ]   to   [ −A⁻¹  w           ]
        #          [ bᵀ  yᵀWy ]        [  wᵀ   Σ weight·r² ]
        swept, determinant = sums.matrix(self._intercept), 1
        for k, term in enumerate(terms):
            dependent = f"{self._name(*term)} is constant or a combination of earlier terms"
            if swept[k][k] == 0:  # The earlier terms explain this one exactly.
                raise ValueError(dependent)
            determinant = _sweep(swept, k, determinant)
            if self._rests_on_rounding(terms[: k + 1], swept, determinant, (top, bottom)):
                raise ValueError(f"{dependent} to within rounding")
        return Fit(self, swept, determinant)

    def export(self) -> "dict[str, object]":
        """The sums as values that `json.dump` can write. Long integers are hexadecimal text."""
        sums = self._sums
        options = [self._predictors, self._degree, self._intercept, self._bits]
        checksum = sums.denominator
        for number in options + sums.counts + sums.products:
            checksum = (1009 * checksum + number) % 1000000007
        return {
            "format": "purereg-micro",
            "version": 1,
            "predictors": self._predictors,
            "degree": self._degree,
            "intercept": self._intercept,
            "bits": self._bits,
            "observations": sums.observations,
            "zero_weight": sums.zero_weight,
            "weighted": sums.weighted,
            "rounded": sums.rounded[:],
            "denominator": hex(sums.denominator),
            "sums": list(map(hex, sums.products)),
            "checksum": checksum,
        }

    @classmethod
    def load(cls, export: object) -> "Regression":
        """The regression that gave this export, ready for more samples."""
        if not isinstance(export, dict) or export.get("format") != "purereg-micro":
            raise ValueError("not an export; give the dict that json.load returns")
        if export.get("version") != 1:
            raise ValueError("the export is damaged, or needs a newer micro.py")
        try:
            loaded = cls(export["predictors"], export["degree"], export["intercept"])
            counts = [export["observations"], export["zero_weight"], export["weighted"]]
            products = [int(text, 16) for text in export["sums"]]
            denominator = int(export["denominator"], 16)
            loaded._sums = _Sums(counts + export["rounded"], products, denominator)
            loaded._bits = export["bits"]
            is_intact = loaded.export()["checksum"] == export["checksum"]
        except (KeyError, OverflowError, TypeError, ValueError):
            is_intact = False
        if not is_intact:
            raise ValueError("the export is damaged")
        loaded._bits = min(loaded._bits, BITS)  # The coarser float sets the tolerance.
        return loaded

    def _values(self, x: object) -> "list[object]":
        values = list(x) if isinstance(x, (list, tuple)) else [x]
        if len(values) != self._predictors:
            raise ValueError(f"x must be a list of length {self._predictors}")
        return values

    def _row(self, x: object) -> "list[tuple[int, int]]":
        """The row for x, as ratios: 1, then each power of each predictor."""
        ratios = [(1, 1)]
        for predictor, value in enumerate(self._values(x)):
            top, bottom = _ratio(value, self._name(predictor, 1))
            for power in range(1, self._degree + 1):
                ratios.append((top**power, bottom**power))
        return ratios

    def _sample(self, x: object, y: float, weight: float) -> "_Sums":
        """The sums of one sample alone."""
        ratios = self._row(x)
        ratios.append(_ratio(y, "y"))
        weight_top, weight_bottom = _ratio(weight, "weight")
        if weight_top < 0:
            raise ValueError("a weight cannot be negative")

        is_observed = weight_top > 0
        flags = [is_observed, not is_observed, is_observed and weight_top != weight_bottom]
        for value in self._values(x):
            flags.append(is_observed and _may_be_rounded(value))

        row, bottom = _over_one_bottom(ratios)
        products = []
        for i, a in enumerate(row):
            for b in row[: i + 1]:
                products.append(weight_top * a * b)
        return _Sums(list(map(int, flags)), products, weight_bottom * bottom * bottom)

    def _rests_on_rounding(
        self,
        terms: "list[tuple[int, int]]",
        swept: "list[list[int]]",
        determinant: int,
        tolerance: "tuple[int, int]",
    ) -> bool:
        """Whether these terms are dependent to within the rounding of one predictor."""
        matrix, rounded = self._sums.matrix(self._intercept), self._sums.rounded
        top, bottom = tolerance
        for k, (predictor, power) in enumerate(terms):
            if power == 0 or not rounded[predictor]:
                continue
            # The other terms leave a share of 1 / √(Aₖₖ·(A⁻¹)ₖₖ) of this one unexplained.
            if determinant * bottom**2 > 2 * matrix[k][k] * -swept[k][k] * top**2:
                continue  # That is well above the tolerance.
            # Up to a factor, this term's residual is Xc. Find the square of how far each predictor
            # can move it, given that a relative change in x moves xᵖ by p times as much.
            c = swept[k]
            movements = [0] * self._predictors
            for i, (a, p) in enumerate(terms):
                for j, (b, q) in enumerate(terms):
                    if a == b and rounded[a]:
                        movements[a] += p * c[i] * matrix[i][j] * q * c[j]
            gap = determinant * -c[k]  # ‖Xc‖²
            if gap * bottom**2 <= max(movements) * top**2:
                return True
        return False

    def _name(self, predictor: int, power: int) -> str:
        if power == 0:
            return "the intercept"
        name = "x" if self._predictors == 1 else f"x[{predictor}]"
        return name if power == 1 else f"{name}^{power}"


class Fit:
    """The result of `Regression.fit`. Each number is the float nearest to the exact value.

    `coefficients` has the intercept, then the powers of each predictor in turn.
    `standard_errors` is None if `residual_df` is 0. With an intercept, `r_squared` is None if y is
    constant. Without one, it is None if every y is 0.
    """

    def __init__(self, regression: Regression, swept: "list[list[int]]", determinant: int) -> None:
        w, unexplained = swept[-1][:-1], swept[-1][-1]  # Both are over the determinant.
        self._regression, self._w, self._determinant = regression, w, determinant
        self.coefficients = tuple(
            _finite(_nearest(top, determinant), f"the coefficient of {regression._name(*term)}")
            for top, term in zip(w, regression._terms)
        )

        # The variance of wₖ is σ²·(A⁻¹)ₖₖ, where σ² = Σ weight·r² / residual_df.
        self.residual_df = regression._sums.observations - len(w)
        self.standard_errors = None
        if self.residual_df:
            bottom = determinant * determinant * self.residual_df
            self.standard_errors = tuple(
                _nearest_root(unexplained * -swept[k][k], bottom) for k in range(len(w))
            )

        # R² = 1 − Σ weight·r² / total. The total is Σ weight·y², less the mean's part if there is
        # an intercept: (Σ weight·y)² / Σ weight.
        matrix = regression._sums.matrix(True)
        total, bottom = matrix[-1][-1], 1
        if regression._intercept:
            total, bottom = total * matrix[0][0] - matrix[0][-1] ** 2, matrix[0][0]
        self.r_squared = None
        if total:
            explained = total * determinant - unexplained * bottom
            self.r_squared = _nearest(explained, total * determinant)

    def predict(self, x: object) -> float:
        """Return Σ wⱼxⱼ, which is equation 21 of docs/spec.md, from the exact coefficients.

        Rounded coefficients would lose digits if x is far from 0.
        """
        row, bottom = _over_one_bottom(self._regression._row(x))
        terms = row if self._regression._intercept else row[1:]
        top = sum(w * term for w, term in zip(self._w, terms))
        return _finite(_nearest(top, self._determinant * bottom), "the prediction")


# Step 1: sum.


class _Sums:
    """The samples' counts and exact sums, never changed in place.

    Each of the `products`, over the `denominator`, is a Σ weight·a·b. For a line, the pairs a·b
    come in the order 1·1, x·1, x·x, y·1, y·x, y·y: the lower half of a symmetric matrix.
    """

    def __init__(self, counts: "list[int]", products: "list[int]", denominator: int) -> None:
        self.counts, self.products, self.denominator = counts, products, denominator
        self.observations = counts[0]  # The samples whose weight is above 0,
        self.zero_weight = counts[1]  # and the others.
        self.weighted = counts[2]  # The observations whose weight is not 1.
        self.rounded = counts[3:]  # For each predictor, the observations where it may be rounded.

    def plus(self, other: "_Sums", sign: int) -> "_Sums":
        """These sums with the others added (sign 1) or subtracted (sign −1), in lowest terms."""
        counts = [a + sign * b for a, b in zip(self.counts, other.counts)]
        factors = [(1, self.denominator), (sign, other.denominator)]
        (mine, theirs), denominator = _over_one_bottom(factors)
        products = [mine * a + theirs * b for a, b in zip(self.products, other.products)]
        return _Sums(counts, *_in_lowest_terms(products, denominator))

    def matrix(self, with_ones: bool) -> "list[list[int]]":
        """The full symmetric matrix. Its denominator cancels in every result."""
        rows: list[list[int]] = []
        start = 0
        while start < len(self.products):
            new_row = self.products[start : start + len(rows) + 1]
            for row, value in zip(rows, new_row):
                row.append(value)
            rows.append(new_row)
            start += len(new_row)
        return rows if with_ones else [row[1:] for row in rows[1:]]

    def are_possible(self) -> bool:
        """False if no samples could have these counts and sums."""
        if min(self.counts) < 0 or max(self.counts[2:]) > self.observations:
            return False
        other_weight = self.products[0] - (self.observations - self.weighted) * self.denominator
        if other_weight < 0 or (other_weight > 0) != (self.weighted > 0):
            return False
        rest, determinant, rank = self.matrix(True), 1, 0
        while rest:
            # The pivot is a sum of squared residuals. If they are all 0, so are their products.
            if rest[0][0] > 0:
                determinant = _sweep(rest, 0, determinant)
                rank += 1
            elif any(rest[0]):
                return False
            rest = [row[1:] for row in rest[1:]]  # No inverse is needed, so free the memory.
        return rank <= self.observations


def _ratio(value: object, name: str) -> "tuple[int, int]":
    """The exact value of a number, as an integer over the least power of two that will do.

    >>> _ratio(-0.375, "x")
    (-3, 8)
    """
    if isinstance(value, (int, bool)):  # MicroPython's bool is not an int.
        if _bit_length(int(value)) > 3325:
            raise ValueError(f"{name} is past the limit of 1e1000")
        return int(value), 1
    if not isinstance(value, float):
        raise ValueError(f"{name} must be an int or a float, not {type(value).__name__}")
    if not math.isfinite(value):
        raise ValueError(f"{name} is {value}, not a finite number")
    fraction, exponent = math.frexp(value)  # value = fraction·2^exponent
    top = int(math.ldexp(fraction, BITS)) << max(exponent, 0)
    bottom = 1 << (BITS - min(exponent, 0))
    (top,), bottom = _in_lowest_terms([top], bottom)
    return top, bottom


def _may_be_rounded(value: object) -> bool:
    """Whether the value may be rounded: a float that is fractional, or at least 2^BITS in size."""
    top, bottom = _ratio(value, "x")
    return isinstance(value, float) and (bottom > 1 or _bit_length(top) > BITS)


def _over_one_bottom(ratios: "list[tuple[int, int]]") -> "tuple[list[int], int]":
    """The ratios over a common denominator, which is the largest as all are powers of two."""
    largest = max(bottom for _, bottom in ratios)
    return [top * (largest // bottom) for top, bottom in ratios], largest


def _in_lowest_terms(tops: "list[int]", bottom: int) -> "tuple[list[int], int]":
    """Cancel the common factor, which is the lowest bit set in any number: the bottom is 2ᵏ."""
    bits = bottom
    for top in tops:
        bits |= abs(top)
    factor = bits & -bits
    if factor == 1:
        return tops, bottom
    return [top // factor for top in tops], bottom // factor


# Step 2: solve.


def _sweep(matrix: "list[list[int]]", k: int, previous: int) -> int:
    """Eliminate column k of matrix / previous, and return the matrix's new denominator.

    This is a step of Gauss-Jordan elimination that stores a column of the inverse, negated, in
    place of the column it clears. Up to its sign, every entry is a determinant of entries that the
    matrix had before any sweep, so the division leaves no remainder (Bareiss's method). It works
    in place, because a board has little room for a second matrix.

    >>> matrix = [[2, 1], [1, 3]]
    >>> _sweep(matrix, 0, 1), matrix
    (2, [[-1, 1], [1, 5]])
    >>> _sweep(matrix, 1, 2), matrix  # The inverse is [[3, -1], [-1, 2]] / 5.
    (5, [[-3, 1], [1, -2]])
    """
    pivot = matrix[k][k]
    for i in range(len(matrix)):
        for j in range(i + 1):  # The matrix stays symmetric.
            if i != k and j != k:
                crossed = pivot * matrix[i][j] - matrix[i][k] * matrix[k][j]
                # MicroPython gives a quotient its dividend's size. Adding 0 makes a smaller copy.
                matrix[i][j] = matrix[j][i] = crossed // previous + 0
    matrix[k][k] = -previous
    return pivot


# Step 3: round. MicroPython's own `/` and `float` round long integers wrongly.


def _nearest(top: int, bottom: int) -> float:
    """The float nearest to top/bottom, ties to even. The bottom is positive.

    >>> _nearest(1, 10), _nearest(-(10**400), 1)
    (0.1, -inf)
    """
    ceiling = 1024 if BITS == 53 else 128  # Every float is below 2^ceiling,
    most_places = ceiling + BITS - 3  # and has at most this many binary places.
    places = BITS + _bit_length(bottom) - _bit_length(top)  # Enough to give BITS digits.
    places = min(max(places, 0), most_places)
    size = abs(top) << places
    surplus = max(_bit_length(size // bottom) - BITS, 0)
    spacing = bottom << surplus
    digits, remainder = divmod(size, spacing)
    if 2 * remainder > spacing or (2 * remainder == spacing and digits % 2 == 1):
        digits += 1
    if _bit_length(digits) + surplus - places > ceiling:
        return float("inf") if top > 0 else -float("inf")
    return math.ldexp(digits if top > 0 else -digits, surplus - places)


def _nearest_root(top: int, bottom: int) -> float:
    """The float nearest to √(top/bottom).

    >>> _nearest_root(2, 1), _nearest_root(10**600, 1)
    (1.4142135623730951, 1e+300)
    """
    # Take more digits than a float has, so that floats and their midpoints are integers.
    places = max(BITS + 2 + (_bit_length(bottom) - _bit_length(top)) // 2, 0)
    square, remainder = divmod(top << 2 * places, bottom)
    root = 1 << (_bit_length(square) + 1) // 2
    while root * root > square:  # Newton's method, from above, ends at ⌊√square⌋.
        root = (root + square // root) // 2
    if root * root == square and remainder == 0:
        return _nearest(root, 1 << places)
    # The true root lies between root and root + 1, where all numbers round alike.
    return _nearest(2 * root + 1, 2 << places)


def _bit_length(number: int) -> int:
    size, length = abs(number), 0
    for step in (256, 16, 1):
        while size >> (length + step - 1):
            length += step
    return length


def _finite(value: float, name: str) -> float:
    if not math.isfinite(value):
        raise ValueError(f"{name} is beyond the float range")
    return value
