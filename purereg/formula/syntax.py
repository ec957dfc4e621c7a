"""This module parses a formula, arithmetic or a restriction into a syntax tree.

    chain(k) = chain(k + 1), { an operator of _RANKS[k], chain(k + 1) }
    signed   = ("-" | "+"), signed  |  atom, [ "^", signed ]
    atom     = name, "(", chain(0), { ",", chain(0) }, ")"  |  "(", chain(0), ")"  |  a single token

The whole text is chain(0). Past the last rank, chain(k) is signed.

The tree has no meaning yet. expansion.py, expression_reader.py and restrictions.py give it one.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from ..errors import FormulaError
from ..support.formatting import quoted
from ..support.limits import MAX_FORMULA_LENGTH, MAX_NESTING
from .expression import COMPARISONS, PLAIN_NAME

_RANKS = (
    ("relation", ("~", "=")),
    ("comparison", COMPARISONS),
    ("sum", ("+", "-")),
    ("product", ("*", "/")),
    ("interaction", (":",)),
)
"""These are the kinds of chain and their operators, from the loosest binding to the tightest."""

_SINGLE_TOKENS = ("name", "backquoted", "number", "string", ".")

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_TOKEN = re.compile(
    rf"""(?P<number>{NUMBER})
    | (?P<name>{PLAIN_NAME.pattern})
    | (?P<backquoted>`(?:[^`\\]|\\.)*`)
    | (?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')
    | (?P<sign>\*\*|[=!<>]=|\S)""",
    re.VERBOSE | re.DOTALL,
)

BACK_QUOTES = (
    "A name needs back-quotes if it has spaces or signs or starts with a digit, as in `unit price`"
)


class Written(NamedTuple):
    """This record holds a text that the user wrote, and what messages call it."""

    text: str
    subject: str

    def error(self, cause: str, start: int) -> FormulaError:
        """Return an error that shows the text with a mark at that place.

        >>> print(Written("y ~ + )", "the formula").error("this is no term", 6))
        the formula, character 7 (y ~ + ▸)): this is no term
        """
        before, after = self.text[:start], self.text[start:]
        before = before if len(before) <= 30 else f"…{before[-29:]}"
        after = after if len(after) <= 20 else f"{after[:19]}…"
        return FormulaError(f"{self.subject}, character {start + 1} ({before}▸{after}): {cause}")


class Node(NamedTuple):
    """A node is a token, or a part of the text that is made of several."""

    kind: str
    """A token's kind is name, backquoted, number, string, end, or the sign itself.
    A larger part's kind is power, signed, brackets, call, or one of those in `_RANKS`."""
    text: str
    """This is a token without its quotes, a call's function, or the sign of a signed part."""
    start: int
    written: Written
    operands: tuple[Node, ...] = ()
    operators: tuple[Node, ...] = ()
    """These operators stand between the operands of a chain or a power."""

    def error(self, cause: str) -> FormulaError:
        """Return an error that points to this part."""
        return self.written.error(cause, self.start)

    def steps(self) -> Iterator[tuple[Node, Node]]:
        """Return each operator of a chain, with the operand after it."""
        return zip(self.operators, self.operands[1:])

    def walk(self) -> Iterator[Node]:
        """Yield this node and every node within it, from left to right."""
        yield self
        for operand in self.operands:
            yield from operand.walk()


def tokens_of(written: Written) -> Iterator[Node]:
    """Return the words and signs of a formula or of arithmetic."""
    for match in _TOKEN.finditer(written.text):
        kind, text = match.lastgroup or "", match[0]
        if kind == "sign":
            kind = "^" if text == "**" else text
        elif kind in ("backquoted", "string"):
            text = re.sub(r"\\([\\`\"'])", r"\1", text[1:-1])
        yield Node(kind, text, match.start(), written)


def parse(text: str, subject: str, tokens: Callable[[Written], Iterator[Node]] = tokens_of) -> Node:
    """Parse the text into a tree. `subject` is what messages call the text.

    >>> tree = parse("y ~ a + b:c", "the formula")
    >>> [node.text or node.kind for node in tree.walk()]
    ['relation', 'y', 'sum', 'a', 'interaction', 'b', 'c']
    """
    if not isinstance(text, str):
        raise FormulaError(f"{subject} must be text, not {type(text).__name__}")
    if len(text) > MAX_FORMULA_LENGTH:
        raise FormulaError(
            f"{subject} is longer than the limit of {MAX_FORMULA_LENGTH:,} characters"
        )
    written = Written(text, subject)
    parser = _Parser([*tokens(written), Node("end", "", len(text), written)])
    tree = parser.chain(depth=0)
    parser.expect("end", "an operator")
    return tree


class _Parser:
    """The parser walks over the tokens. `depth` counts the nesting, to limit the recursion."""

    def __init__(self, tokens: list[Node]) -> None:
        self._tokens = tokens
        self._position = 0

    def chain(self, depth: int, rank: int = 0) -> Node:
        if rank == len(_RANKS):
            return self._signed(depth)
        kind, signs = _RANKS[rank]
        operands, operators = [self.chain(depth, rank + 1)], []
        while operator := self._take(*signs):
            operators.append(operator)
            operands.append(self.chain(depth, rank + 1))
        return _joined(kind, operands, operators) if operators else operands[0]

    def _signed(self, depth: int) -> Node:
        if depth > MAX_NESTING:
            cause = f"this is nested more deeply than the limit of {MAX_NESTING}"
            raise self._tokens[self._position].error(cause)
        if sign := self._take("-", "+"):
            return sign._replace(kind="signed", operands=(self._signed(depth + 1),))
        base = self._atom(depth)
        if operator := self._take("^"):
            return _joined("power", [base, self._signed(depth + 1)], [operator])
        return base

    def _atom(self, depth: int) -> Node:
        if bracket := self._take("("):
            inner = self.chain(depth + 1)
            self.expect(")", "an operator or ')'")
            return bracket._replace(kind="brackets", text="", operands=(inner,))
        token = self._take(*_SINGLE_TOKENS)
        if token is None:
            raise self._unexpected("a name, a number or a bracket")
        if token.kind != "name" or not self._take("("):
            return token
        arguments = [self.chain(depth + 1)]
        while self._take(","):
            arguments.append(self.chain(depth + 1))
        self.expect(")", "an operator, a comma or ')'")
        return token._replace(kind="call", operands=tuple(arguments))

    def _take(self, *kinds: str) -> Node | None:
        """Consume the current token and return it, if it is of one of these kinds."""
        token = self._tokens[self._position]
        if token.kind not in kinds:
            return None
        self._position += 1
        return token

    def expect(self, kind: str, wanted: str) -> None:
        """Consume a token that must be of this kind. `wanted` describes it in an error message."""
        if not self._take(kind):
            raise self._unexpected(wanted)

    def _unexpected(self, wanted: str) -> FormulaError:
        token = self._tokens[self._position]
        if token.kind in ("`", '"', "'"):
            return token.error("this quote is never closed")
        found = "the end" if token.kind == "end" else quoted(token.text)
        cause = f"expected {wanted}, but found {found}"
        return token.error(cause if token.kind in ("end", ")") else f"{cause}. {BACK_QUOTES}")


def _joined(kind: str, operands: list[Node], operators: list[Node]) -> Node:
    first = operands[0]
    return Node(kind, "", first.start, first.written, tuple(operands), tuple(operators))
