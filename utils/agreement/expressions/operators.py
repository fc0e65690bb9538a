"""Unary, binary and conditional operators, and assignments."""

import operator
from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from . import dxc_faults, operands
from .scalars import BOOL, DOUBLE, INT, UINT, Scalar, common_in_cxx
from .scalars import computed, converted, is_tame, require
from .scope import Scope
from .values import Expr, Lanes, Shape, common_scalar, each_lane, made_of, spell

Operation = Callable[[Fraction, Fraction], Fraction | int]
ARITHMETIC: dict[str, Operation] = {"+": operator.add, "-": operator.sub, "*": operator.mul}
BITWISE: dict[str, Callable[[int, int], int]] = {
    "&": operator.and_,
    "|": operator.or_,
    "^": operator.xor,
}
COMPARISONS: dict[str, Operation] = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
SIGNS = [*ARITHMETIC, *ARITHMETIC, "/", "%", *BITWISE, "<<", ">>"]


def _divide(sign: str, scalar: Scalar, x: Fraction, y: Fraction) -> Fraction:
    require(y)
    if scalar.is_real:
        # Only the reciprocal of a power of two is exact.
        require((y.numerator * y.denominator).bit_count() == 1)
        require(sign == "/" or scalar != DOUBLE)
    quotient = computed(x / y if scalar.is_real else Fraction(int(x / y)), scalar)
    return quotient if sign == "/" else x - y * int(quotient)


def _shift(sign: str, scalar: Scalar, x: Fraction, y: Fraction) -> Fraction:
    # The mask of the count depends on a width that these types leave open.
    if scalar.is_minimum or scalar.is_literal:
        require(0 <= y < (scalar.bits or 32))
    count = int(y) % (scalar.bits or 64)
    return converted(Fraction(int(x) << count if sign == "<<" else int(x) >> count), INT, scalar)


def _apply(sign: str, scalar: Scalar, x: Fraction, y: Fraction) -> Fraction:
    require(not scalar.is_real or is_tame(x, scalar) and is_tame(y, scalar))
    if sign in ARITHMETIC:
        return computed(Fraction(ARITHMETIC[sign](x, y)), scalar)
    if sign in BITWISE:
        return Fraction(BITWISE[sign](int(x), int(y)))
    return (_divide if sign in "/%" else _shift)(sign, scalar, x, y)


def _working_scalar(sign: str, a: Expr, b: Expr) -> Scalar:
    scalar = common_scalar(a, b)
    require(not scalar.is_real or sign in "+-*/%")
    if sign in ("<<", ">>"):
        scalar = a.scalar
        if scalar.is_literal and not b.scalar.is_literal:
            scalar = UINT if b.scalar == UINT else INT
    require(sign not in "/%" or scalar.kind != "int" or not scalar.is_minimum)
    return INT if scalar == BOOL else scalar


def _result(sign: str, a: Expr, b: Expr, shape: Shape) -> Expr:
    require(not a.is_enum or not b.is_enum and sign not in ("<<", ">>"))
    scalar = _working_scalar(sign, a, b)
    lanes = each_lane(
        lambda x, y: _apply(sign, scalar, x, y), a.to(scalar, shape), b.to(scalar, shape)
    )
    return made_of([a, b], f"({a} {sign} {b})", scalar, shape, lanes)


def pair(s: Scope, shape: Shape) -> tuple[Expr, Expr]:
    """Two operands that have `shape` in common."""
    a, b = s.expression(shape), s.expression(s.source_shape(shape))
    return (a, b) if s.chance(0.5) else (b, a)


def binary(s: Scope, shape: Shape) -> Expr:
    sign = s.pick(SIGNS)
    dxc_faults.binary(s, sign, shape)
    a, b = pair(s, shape)
    dxc_faults.mixed_precision(s, a, b)
    return _result(sign, a, b, shape)


def comparison(s: Scope, shape: Shape) -> Expr:
    sign, (a, b) = s.pick(list(COMPARISONS)), pair(s, shape)
    scalar = common_scalar(a, b)
    dxc_faults.comparison(s, sign, scalar)
    lanes = each_lane(COMPARISONS[sign], a.to(scalar, shape), b.to(scalar, shape))
    return made_of([a, b], f"({a} {sign} {b})", BOOL, shape, lanes)


def logical(s: Scope, shape: Shape) -> Expr:
    (a, b), is_and = pair(s, shape), s.chance(0.5)
    lanes = each_lane(min if is_and else max, a.to(BOOL, shape), b.to(BOOL, shape))
    dxc_faults.eager_choice(s, a, b)
    dxc_faults.logical(s, shape)
    text = f"({a} {'&&' if is_and else '||'} {b})"
    if shape and s.dialect.since("2021"):
        text = f"{'and' if is_and else 'or'}({a}, {b})"
    return made_of([a, b], text, BOOL, shape, lanes)


def unary(s: Scope, shape: Shape) -> Expr:
    sign, e = s.pick("+--~!"), s.expression(shape)
    dxc_faults.unary(s, sign, e)
    require(sign != "~" or not e.scalar.is_real)
    scalar = BOOL if sign == "!" else INT if e.scalar == BOOL else e.scalar
    lanes: Lanes = e.to(scalar).lanes
    if sign == "!":
        lanes = tuple(1 - x for x in lanes)
    elif sign != "+":
        lanes = tuple(computed(-x - (sign == "~"), scalar) for x in lanes)
    return Expr(f"({sign}{e})", scalar, shape, lanes, e.is_constant, e.is_enum and sign != "!")


def conditional(s: Scope, shape: Shape) -> Expr:
    condition, (a, b) = s.expression(s.pick([(), shape])), pair(s, shape)
    scalar = common_scalar(a, b)
    is_call = s.dialect.since("2021") and (condition.shape or s.chance(0.1))
    if s.dialect.since("202x") and not (is_call or shape or a.is_enum or b.is_enum):
        scalar = common_in_cxx(a.scalar, b.scalar)
    choices = condition.to(BOOL, shape), a.to(scalar, shape), b.to(scalar, shape)
    dxc_faults.eager_choice(s, condition, a, b)
    text = f"({condition} ? {a} : {b})"
    if is_call:
        text = f"select({condition}, {a}, {b})"
    lanes = each_lane(lambda truth, x, y: x if truth else y, *choices)
    chosen = made_of([condition, a, b], text, scalar, shape, lanes)
    # A choice between matrices of one row is a vector.
    if len(shape) == 2 and shape[0] == 1:
        require(not scalar.is_literal)
        return chosen.written(f"(({spell(scalar, shape)}){text})")
    return chosen


def comma(s: Scope, shape: Shape) -> Expr:
    first, e = s.expression(s.shape()), s.expression(shape)
    dxc_faults.comma(s, e)
    return replace(e, text=f"({first}, {e})", is_constant=e.is_constant and first.is_constant)


def assignment(s: Scope, shape: Shape) -> Expr:
    place = operands.place(s, shape)
    value = operands.convertible(s, place.scalar, shape)
    return Expr(f"({place} = {value})", place.scalar, shape, value.lanes)


def compound_assignment(s: Scope, shape: Shape) -> Expr:
    sign, place = s.pick(SIGNS), operands.place(s, shape)
    require(place.scalar != BOOL or sign in BITWISE)
    value = s.expression(s.source_shape(shape))
    result = _result(sign, place, value, shape)
    text, is_statement = f"({place} {sign}= {value})", s.chance(0.6 if len(shape) == 2 else 0.2)
    dxc_faults.compound_assignment(s, sign, place, result.scalar, is_statement)
    if is_statement:
        s.statements.append(f"{text};")
    return result.to(place.scalar).written(place.text if is_statement else text)


def step(s: Scope, shape: Shape) -> Expr:
    sign, place = s.pick("+-"), operands.place(s, shape)
    require(place.scalar != BOOL)
    dxc_faults.step(s, place)
    after = each_lane(lambda x: _apply(sign, place.scalar, x, Fraction(1)), place)
    if s.chance(0.5):
        return place.written(f"({place}{sign}{sign})")
    return Expr(f"({sign}{sign}{place})", place.scalar, shape, after)
