"""The words and signs of a formula, and errors that point to one of them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from ..errors import FormulaError
from ..support.formatting import quoted
from ..support.limits import MAX_FORMULA_LENGTH, MAX_NESTING
from .expression import PLAIN_NAME

NUMBER = r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:[eE][-+]?[0-9]+)?"
_TOKEN = re.compile(
    rf"""(?P<number>{NUMBER})
    | (?P<name>{PLAIN_NAME.pattern})
    | (?P<backquoted>`(?:[^`\\]|\\.)*`)
    | (?P<string>"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')
    | (?P<sign>\*\*|\S)""",
    re.VERBOSE | re.DOTALL,
)


class Token(NamedTuple):
    kind: str
    """number, name, backquoted, string or end; or, for a sign, the sign itself."""
    text: str
    """Without its quotes."""
    start: int


class Tokens:
    """A cursor over the text's tokens. `subject` is what messages call the text."""

    def __init__(self, text: str, subject: str) -> None:
        if not isinstance(text, str):
            raise FormulaError(f"{subject} must be text, not {type(text).__name__}")
        if len(text) > MAX_FORMULA_LENGTH:
            raise FormulaError(f"{subject} is longer than the limit of {MAX_FORMULA_LENGTH:,}")
        self._text, self._subject = text, subject
        self._tokens = [*map(_token, _TOKEN.finditer(text)), Token("end", "", len(text))]
        self._position = 0
        self._depth = 0

    @property
    def current(self) -> Token:
        return self._tokens[self._position]

    def has(self, kind: str) -> bool:
        """Whether a token of this kind stands anywhere in the text."""
        return any(token.kind == kind for token in self._tokens)

    def is_call(self) -> bool:
        """Whether a name and an opening bracket come next."""
        return self.current.kind == "name" and self._tokens[self._position + 1].kind == "("

    def take(self, *kinds: str) -> Token | None:
        """The current token, which is passed, if it is of one of these kinds."""
        token = self.current
        if token.kind not in kinds:
            return None
        self._position += 1
        return token

    def expect(self, kind: str, wanted: str) -> Token:
        """The current token, which must be of this kind. `wanted` describes it."""
        token = self.take(kind)
        if token is None:
            raise self.unexpected(wanted)
        return token

    @contextmanager
    def nested(self) -> Iterator[None]:
        """Around each descent of a parser, which must not reach Python's recursion limit."""
        self._depth += 1
        if self._depth > MAX_NESTING:
            raise self.error(f"this is nested more deeply than the limit of {MAX_NESTING}")
        yield
        self._depth -= 1

    def unexpected(self, wanted: str) -> FormulaError:
        token = self.current
        if token.kind in ("`", '"', "'"):
            return self.error("this quote is never closed")
        found = "the end" if token.kind == "end" else quoted(token.text)
        cause = f"expected {wanted}, but found {found}"
        if token.kind in ("name", "number"):
            cause += ". A name with spaces or signs in it needs back-quotes, as in `unit price`"
        return self.error(cause)

    def error(self, cause: str, token: Token | None = None) -> FormulaError:
        """An error that points to the token, or to the current one."""
        return pointing_error(self._subject, self._text, (token or self.current).start, cause)


def pointing_error(subject: str, text: str, start: int, cause: str) -> FormulaError:
    """An error that shows the text with a mark at that place.

    >>> print(pointing_error("the formula", "y ~ + )", 6, "this is no term"))
    the formula, character 7 (y ~ + ▸)): this is no term
    """
    before, after = text[:start], text[start:]
    before = before if len(before) <= 30 else f"…{before[-29:]}"
    after = after if len(after) <= 20 else f"{after[:19]}…"
    return FormulaError(f"{subject}, character {start + 1} ({before}▸{after}): {cause}")


def _token(match: re.Match[str]) -> Token:
    kind, text = match.lastgroup or "", match[0]
    if kind == "sign":
        kind = "^" if text == "**" else text
    elif kind in ("backquoted", "string"):
        text = re.sub(r"\\([\\`\"'])", r"\1", text[1:-1])
    return Token(kind, text, match.start())
