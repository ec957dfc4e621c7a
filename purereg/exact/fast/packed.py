"""Integer matrix products, many entries to one multiplication.

Lay a row side by side in one long integer, a₀ + a₁·2ʷ + a₂·2²ʷ + …. Multiples and sums of such
integers act on every field at once, and as long as each result fits its w bits, it can be read
back. The loops over entries then run inside the interpreter's integer arithmetic.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from operator import mul

from ...data.column import Numbers, rows_where
from ...support.progress import report

IntegerMatrix = Sequence[Sequence[int]]
Sparse = Mapping[int, int]
"""A vector, given by its entries other than 0."""

# Packing a block costs its length squared; longer ones save little in the multiplications.
_BLOCK = 17
# Packing doubles the digits to multiply. With longer numbers, that costs more than it saves.
_MOST_PACKED_BITS = 300
# With fewer columns, packing a matrix and reading it back cost more than they save.
_FEWEST_PACKED_COLUMNS = 8


def dot(a: Iterable[int], b: Iterable[int]) -> int:
    """Σ aᵢbᵢ."""
    return sum(map(mul, a, b))


def sparse_dot(a: Sequence[int], x: Sparse) -> int:
    """Σ aⱼxⱼ, over the entries that x has."""
    return sum(map(mul, map(a.__getitem__, x), x.values()))


def sparse(vector: Sequence[int]) -> dict[int, int]:
    """The entries other than 0, by position."""
    return {j: vector[j] for j in rows_where(vector)}


def dense(x: Sparse, size: int) -> list[int]:
    """The vector with its zeros."""
    vector = [0] * size
    for j, value in x.items():
        vector[j] = value
    return vector


def submatrix(a: IntegerMatrix, columns: Sequence[int]) -> list[list[int]]:
    """These columns of a square matrix, and the same rows."""
    return [list(map(a[i].__getitem__, columns)) for i in columns]


def longest_entry(rows: IntegerMatrix) -> int:
    """The most bits that an entry has."""
    return max((max(map(abs, row)) for row in rows), default=0).bit_length()


def multiply(left: IntegerMatrix, right: IntegerMatrix) -> list[list[int]]:
    """The product of two square matrices.

    >>> multiply([[1, -2], [0, 3]], [[4, 5], [-6, 7]])
    [[16, -9], [-18, 21]]
    """
    n = len(right)
    if n < _FEWEST_PACKED_COLUMNS:
        columns = list(zip(*right))
        return [[dot(row, column) for column in columns] for row in left]
    fields = _ByteFields(n, bits=longest_entry(left) + longest_entry(right) + n.bit_length())
    packed = [fields.pack(row) for row in right]
    product = []
    for i, row in enumerate(left):
        report(f"proving the solution: row {i + 1} of {n}")
        product.append(fields.unpack(dot(row, packed)))
    return product


class _ByteFields:
    """Rows of n integers below 2^bits in size, in fields of whole bytes, which convert quickly."""

    def __init__(self, n: int, bits: int) -> None:
        self._size = bits // 8 + 1
        self._length = n * self._size
        # While it is bytes, a field has half its range added, so that it holds no sign.
        self._half = 1 << (8 * self._size - 1)
        self._halves = int.from_bytes(self._half.to_bytes(self._size, "little") * n, "little")

    def pack(self, row: Sequence[int]) -> int:
        size, half = self._size, self._half
        fields = [(value + half).to_bytes(size, "little") for value in row]
        return int.from_bytes(b"".join(fields), "little") - self._halves

    def unpack(self, packed: int) -> list[int]:
        size, half = self._size, self._half
        raw = (packed + self._halves).to_bytes(self._length, "little")
        starts = range(0, self._length, size)
        return [int.from_bytes(raw[start : start + size], "little") - half for start in starts]


def cross_products(left: Sequence[Numbers], right: Sequence[Numbers]) -> list[list[int]]:
    """Row i holds Σ leftᵢ·rightⱼ over the numerators, for j = 0 … i. A last row holds Σ rightⱼ.

    >>> columns = [Numbers.of([1, 2]), Numbers.of([3, -4])]
    >>> cross_products(columns, columns)
    [[5], [-5, 25], [3, -1]]
    """
    rows: list[list[int]] = [[] for _ in range(len(left) + 1)]
    # By Cauchy and Schwarz, |Σ a·b| < 2^(a.bits + b.bits). One more bit holds the sign.
    bits_of_ones = len(left[0]).bit_length()
    headroom = max(bits_of_ones, *(column.bits for column in left)) + 1
    block = _BLOCK if headroom <= _MOST_PACKED_BITS else 1
    for start in range(0, len(right), block):
        stop = min(start + block, len(right))
        packed = right[start].numerators
        widths = []
        # The packed columns grow by one for each row of the triangle.
        for j in range(start, stop):
            width = right[j].bits + headroom
            widths.append(width)
            if j > start:
                packed = [(high << width) + low for high, low in zip(packed, right[j].numerators)]
            rows[j] += _unpack(dot(left[j].numerators, packed), widths)
        for i in range(stop, len(left)):
            rows[i] += _unpack(dot(left[i].numerators, packed), widths)
        rows[-1] += _unpack(sum(packed), widths)
        if stop < len(right):
            report(f"summing: column {stop} of {len(right)}")
    return rows


def _unpack(packed: int, widths: Sequence[int]) -> list[int]:
    """Signed fields, from the highest down."""
    fields = []
    for width in reversed(widths):
        half = 1 << (width - 1)
        # Adding half the range makes the lowest field a remainder, whatever its sign.
        packed, field = divmod(packed + half, 2 * half)
        fields.append(field - half)
    return fields[::-1]
