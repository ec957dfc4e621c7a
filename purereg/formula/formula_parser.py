"""Parsing a formula in R's notation, and multiplying it out into effects.

    formula     = target, "~", sum
    sum         = [ "+" | "-" ], summand, { ("+" | "-"), summand }
    summand     = "0" | "1" | crossing
    crossing    = interaction, { "*", interaction }
    interaction = power, { ":", power }
    power       = ( "(", sum, ")" | "." | factor ), [ "^", whole number ]

While it is parsed, an effect is a set of factors, each known by its order of appearance.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from ..data.levels import level_of, tidy
from ..errors import PureregError
from ..support.limits import MAX_DEGREE, MAX_TERMS
from .arithmetic_parser import ArithmeticParser, FindColumn, number_of
from .expression import Expression, Name, base_and_power, columns_of, gives_levels, shown
from .outline import Factor, Outline, powers_up_to
from .tokens import Token, Tokens

_Effects = list[frozenset[int]]

# Repeats can keep a product's effects few while the work of finding them grows.
_MOST_PRODUCTS = 2_000_000


class FormulaParser:
    def __init__(self, text: str, find: FindColumn, dot: Sequence[str] | None) -> None:
        """`dot` is None while only the syntax is checked."""
        self._text = text
        self._tokens = Tokens(text, "the formula")
        self._arithmetic = ArithmeticParser(self._tokens, find)
        self._dot = dot
        self._factors: dict[Factor, int] = {}
        self._intercept = True
        self._is_subtracting = False
        self._products = 0
        self._dots = 0

    def outline(self) -> Outline:
        tokens = self._tokens
        self._target = self._parse_target()
        tokens.expect("~", "'~' after the target, as in y ~ x")
        start = tokens.current
        found = self._sum()
        self._expect_close("end", "+, -, * or :")
        factors = list(self._factors)
        # R puts single factors first, then pairs, and so on.
        effects = tuple(tuple(factors[i] for i in sorted(each)) for each in sorted(found, key=len))
        if (Factor(self._target),) in effects:
            raise tokens.error(f"{shown(self._target)} is the target and cannot be a term", start)
        if not effects and not self._intercept and self._dot is not None:
            raise tokens.error("no term is left, not even the intercept", start)
        return Outline(effects, self._intercept, self._target, formula=self._text)

    def _parse_target(self) -> Expression:
        start = self._tokens.current
        target = self._arithmetic.expression()
        if gives_levels(target) or not columns_of(target):
            raise self._tokens.error("the target must be numbers from a column", start)
        return target

    def _sum(self) -> _Effects:
        effects: dict[frozenset[int], None] = {}
        sign = self._sign() or self._tokens.current
        while True:
            if sign.kind == "-":
                self._is_subtracting = not self._is_subtracting
                for effect in self._summand():
                    if effect not in effects:
                        self._require_no_other_form(effect, effects, sign)
                    effects.pop(effect, None)
                self._is_subtracting = not self._is_subtracting
            else:
                effects.update(dict.fromkeys(self._summand()))
            self._require_few(len(effects), sign)
            next_sign = self._sign()
            if next_sign is None:
                return list(effects)
            sign = next_sign

    def _require_no_other_form(
        self, absent: frozenset[int], effects: Iterable[frozenset[int]], sign: Token
    ) -> None:
        """As in R, subtracting what is not there does nothing. It must not seem to be there."""
        if len(absent) > 1:
            return
        factors = list(self._factors)
        unwanted = factors[min(absent)]
        for present in (factors[min(effect)] for effect in effects if len(effect) == 1):
            if present.overlaps(unwanted):
                cause = "the model has this in another form; subtract it as it was written there"
                raise self._tokens.error(cause, sign)

    def _sign(self) -> Token | None:
        """A plus or a minus. As in R, "+ -" is a minus."""
        plus = self._tokens.take("+")
        return self._tokens.take("-") or plus

    def _summand(self) -> _Effects:
        number = self._tokens.take("number")
        if number is None:
            return self._crossing()
        if number.text not in ("0", "1") or self._tokens.current.kind in ("*", ":", "^", "/"):
            raise self._misplaced_number(number)
        self._intercept = (number.text == "1") != self._is_subtracting
        return []

    def _misplaced_number(self, number: Token) -> PureregError:
        return self._tokens.error(
            "a number can only add or remove the intercept, as in - 1. Put arithmetic inside I(), "
            "and a name that begins with a digit in back-quotes",
            number,
        )

    def _crossing(self) -> _Effects:
        left = self._interaction()
        while sign := self._tokens.take("*"):
            right = self._interaction()
            left = self._distinct(chain(left, right, self._multiplied(left, right, sign)), sign)
        return left

    def _interaction(self) -> _Effects:
        left = self._power()
        while sign := self._tokens.take(":"):
            left = self._multiplied(left, self._power(), sign)
        return left

    def _power(self) -> _Effects:
        """Of one factor, its power. Of a sum, every interaction up to that order."""
        dots = self._dots
        base = self._primary()
        sign = self._tokens.take("^")
        if sign is None:
            return self._effects_of(base)
        exponent = self._whole_number()
        if not isinstance(base, Factor):
            if len(base) < 2 and self._dots == dots:
                # R would drop the power without a word.
                raise self._tokens.error("to raise this to a power, write x^2 or I(…)^2", sign)
            crossed = base
            for _ in range(exponent - 1):
                crossed = self._multiplied(base, crossed, sign)
            return crossed
        if base.powers != (1,):
            raise self._tokens.error("levels and powers cannot be raised to a power", sign)
        self._require_low_power(base.expression, exponent, sign)
        return self._effects_of(replace(base, powers=(exponent,)))

    def _primary(self) -> Factor | _Effects:
        tokens = self._tokens
        if dot := tokens.take("."):
            self._dots += 1
            taken = columns_of(self._target)
            columns = [column for column in self._dot or () if column not in taken]
            self._require_few(len(columns), dot)
            return [self._effects_of(Factor(Name(column)))[0] for column in columns]
        if tokens.take("("):
            with tokens.nested():
                effects = self._sum()
            self._expect_close(")", "+, -, *, : or ')'")
            return effects
        return self._factor()

    def _factor(self) -> Factor:
        tokens = self._tokens
        start = tokens.current
        if start.kind == "number":
            raise self._misplaced_number(start)
        if start.kind not in ("name", "backquoted"):
            raise tokens.unexpected("a column, a function or a bracket")
        if tokens.is_call() and start.text in ("factor", "poly"):
            factor = self._with_arguments()
        else:
            expression = self._arithmetic.atom()
            factor = Factor(expression, () if gives_levels(expression) else (1,))
        if not columns_of(factor.expression):
            raise tokens.error("this is a constant; a term needs a column", start)
        return factor

    def _with_arguments(self) -> Factor:
        """poly(x, 3), factor(x) or factor(x, baseline="a")."""
        tokens = self._tokens
        function = tokens.expect("name", "a function")
        tokens.expect("(", "'('")
        expression = self._arithmetic.expression()
        if function.text == "poly":
            tokens.expect(",", "',' and a degree")
            self._keyword("degree")
            degree = self._whole_number()
            if tokens.take(",") and not (self._keyword("raw") and self._word("TRUE")):
                raise tokens.error("poly() gives plain powers, so only raw=TRUE may follow")
            if gives_levels(expression):
                raise tokens.error("levels have no powers", function)
            self._require_low_power(expression, degree, function)
            factor = Factor(expression, powers_up_to(degree))
        else:
            factor = Factor(expression, (), self._baseline() if tokens.take(",") else None)
        tokens.expect(")", "')'")
        return factor

    def _baseline(self) -> str:
        tokens = self._tokens
        if not self._keyword("baseline"):
            raise tokens.error('expected baseline="…"')
        sign = "-" if tokens.take("-") else ""
        level = tokens.take("string", "number")
        if level is None:
            raise tokens.error('expected a number, or a level in quotes, as in baseline="north"')
        return level_of(tidy(sign + level.text))

    def _word(self, text: str) -> bool:
        """Pass this word, if it comes next."""
        return self._tokens.current.text == text and self._tokens.take("name") is not None

    def _keyword(self, text: str) -> bool:
        """Pass this word and its "=", if they come next."""
        if not self._word(text):
            return False
        self._tokens.expect("=", "'='")
        return True

    def _whole_number(self) -> int:
        tokens = self._tokens
        token = tokens.take("number") or tokens.current
        value = number_of(token, tokens) if token.kind == "number" else 0
        if value.denominator > 1 or not 1 <= value <= MAX_DEGREE:
            raise tokens.error(
                f"expected a whole number from 1 to the limit of {MAX_DEGREE}; "
                "put other powers inside I(), as in I(x^0.5)",
                token,
            )
        return value.numerator

    def _require_low_power(self, expression: Expression, exponent: int, token: Token) -> None:
        _, inner = base_and_power(expression)
        if inner * exponent > MAX_DEGREE:
            raise self._tokens.error(f"the power is past the limit of {MAX_DEGREE}", token)

    def _expect_close(self, kind: str, wanted: str) -> None:
        if self._tokens.current.kind == "/":
            raise self._tokens.error("write a quotient as I(a/b), and b within a as a + a:b")
        self._tokens.expect(kind, wanted)

    def _effects_of(self, found: Factor | _Effects) -> _Effects:
        if not isinstance(found, Factor):
            return found
        return [frozenset([self._factors.setdefault(found, len(self._factors))])]

    def _multiplied(self, left: _Effects, right: _Effects, sign: Token) -> _Effects:
        self._products += len(left) * len(right)
        if self._products > _MOST_PRODUCTS:
            self._require_few(self._products, sign)
        return self._distinct((a | b for a in left for b in right), sign)

    def _distinct(self, effects: Iterable[frozenset[int]], sign: Token) -> _Effects:
        """Counted as they come, so that too many are refused before they are all made."""
        found: dict[frozenset[int], None] = {}
        for effect in effects:
            found[effect] = None
            self._require_few(len(found), sign)
        return list(found)

    def _require_few(self, count: int, token: Token) -> None:
        if count > MAX_TERMS:
            raise self._tokens.error(f"this makes more terms than the limit of {MAX_TERMS}", token)
