"""This module reads a syntax tree as linear restrictions, written with the terms' names."""

from __future__ import annotations

import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial

from ..errors import PureregError
from .coding import Coding
from .expression_reader import number_of
from .lookup import effect_spellings, no_such_term, only_position, pattern, spellings
from .syntax import NUMBER, Node, Written, parse

Linear = dict[int, Fraction]
"""A linear form maps each term's position to its multiplier, and CONSTANT to its constant."""

CONSTANT = -1

_OTHER_TOKEN = re.compile(
    rf"(?P<number>{NUMBER}(?![\w.]))|(?P<sign>[=<>]=|[-+*/=()<>])|(?P<name>(?:\[[^]]*\]|[^\s=+*/-])+)"
)
_END_OF_NAME = re.compile(r"(?![\w.^:[(])")


def parse_restriction(text: str, coding: Coding) -> list[Linear]:
    """Return the linear forms that the text says are 0. A text with no "=" is taken as "text = 0".

    An effect's name as a whole side stands for each of its terms, so "g = 0" is g[u] = g[v] = 0.
    """
    known = spellings(coding)
    effects = {name: each for name, each in effect_spellings(coding).items() if name not in known}
    tree = parse(text, "the restriction", partial(_tokens, coding, {**known, **effects}))
    sides: list[Linear] = []
    for side in tree.operands if tree.kind == "relation" else [tree]:
        if side.kind == "backquoted" and side.text in effects:
            sides += [{position: Fraction(1)} for position in effects[side.text]]
        else:
            sides.append(_linear(side, known))
    if tree.kind != "relation":
        sides.append({})
    return [_plus(left, right, -1) for left, right in zip(sides, sides[1:])]


def _tokens(coding: Coding, known: Mapping[str, Sequence[int]], written: Written) -> Iterator[Node]:
    """Split the text into tokens. Names may contain operators, so the longest known name wins."""
    text, at = written.text, 0
    while other := _OTHER_TOKEN.search(text, at):
        start = other.start()
        name, at = _longest_name(text, start, known)
        # A column may be named "2", and must then be written in back-quotes.
        if name and not (other.lastgroup == "number" and other.end() >= at):
            yield Node("backquoted", name, start, written)
        elif other.lastgroup == "name":
            raise written.error(no_such_term(coding, other[0]), start)
        else:
            yield Node(other[0][0] if other["sign"] else "number", other[0], start, written)
            at = other.end()


def _longest_name(text: str, start: int, known: Mapping[str, Sequence[int]]) -> tuple[str, int]:
    """Return the name that reaches furthest from this place, or "", and where it ends."""
    best, furthest = "", start
    for name in known:
        match = text.startswith(name[:1], start) and pattern(name).match(text, start)
        if match and match.end() > furthest and _END_OF_NAME.match(text, match.end()):
            best, furthest = name, match.end()
    return best, furthest


def _linear(node: Node, known: Mapping[str, list[int]]) -> Linear:
    if node.kind == "number":
        return _plus({}, {CONSTANT: number_of(node)}, 1)
    if node.kind == "backquoted" and node.text not in known:
        raise node.error("this stands for all its terms, so it must be a whole side, as in g = 0")
    if node.kind == "backquoted":
        try:
            return {only_position(node.text, known[node.text]): Fraction(1)}
        except PureregError as error:
            raise node.error(str(error)) from None
    if node.kind == "relation":
        raise node.operators[0].error("'=' cannot stand within brackets")
    if node.kind == "comparison":
        raise node.operators[0].error("only equations can be tested")
    left = _linear(node.operands[0], known)
    if node.kind == "signed":
        return _plus({}, left, -1 if node.text == "-" else 1)
    for operator, operand in node.steps():
        right = _linear(operand, known)
        if node.kind == "sum":
            left = _plus(left, right, -1 if operator.kind == "-" else 1)
        else:
            left = _scaled(left, operator.kind, right, operand)
    return left


def _scaled(left: Linear, operator: str, right: Linear, node: Node) -> Linear:
    """Return the product or the quotient, as long as it stays linear."""
    if operator == "*" and left.keys() <= {CONSTANT}:
        left, right = right, left
    if not right.keys() <= {CONSTANT}:
        raise node.error("a restriction must be linear in the coefficients")
    if operator == "/" and not right:
        raise node.error("division by 0")
    number = right.get(CONSTANT, Fraction(0))
    return _plus({}, left, number if operator == "*" else 1 / number)


def _plus(left: Linear, right: Linear, factor: Fraction | int) -> Linear:
    """Return left + factor·right, without zeros."""
    total = dict(left)
    for position, value in right.items():
        total[position] = total.get(position, 0) + factor * value
    return {position: value for position, value in total.items() if value}
