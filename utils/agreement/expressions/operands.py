"""Literals, constants, and variables whose values the compiler cannot know."""

import math
from fractions import Fraction

from . import scalars
from .scalars import BOOL, DOUBLE, FLOAT, HALF, INT, INT64, UINT, UINT64, Scalar, require
from .scope import Scope
from .values import Expr, Shape, spell

SUFFIXES = {UINT: "u", INT64: "ll", UINT64: "ull", HALF: "h", FLOAT: "f", DOUBLE: "L"}
EDGES = [31, 32, 33, 255, 256, 32767, 32768, 65535, 65536, 16777217]
EDGES += [2**31 - 1, 2**31, 2**32 - 1, 2**32, 2**40 + 5]


def number(s: Scope, scalar: Scalar) -> Fraction:
    if scalar == BOOL:
        return Fraction(s.chance(0.5))
    sign = -1 if scalar.kind != "uint" and s.chance(0.25) else 1
    if scalar.is_real:
        return Fraction(sign * s.random.randrange(17), s.pick([1, 2, 2, 4]))
    if s.chance(0.12):
        return Fraction(sign * s.pick([n for n in EDGES if n in scalar.span]))
    return Fraction(sign * s.random.randrange(10))


def spell_number(value: Fraction, scalar: Scalar) -> str:
    if scalar == BOOL:
        return "true" if value else "false"
    return f"{float(value) if scalar.is_real else value}{SUFFIXES.get(scalar, '')}"


def spell_lanes(e: Expr) -> str:
    numbers = ", ".join(spell_number(x, e.scalar) for x in e.lanes)
    return f"{spell(e.scalar, e.shape)}({numbers})"


def constant(s: Scope, shape: Shape, scalar: Scalar | None = None) -> Expr:
    scalar = scalar or s.scalar()
    e = Expr("", scalar, shape, tuple(number(s, scalar) for _ in range(math.prod(shape))), True)
    return e.written(spell_lanes(e))


def variable(s: Scope, shape: Shape, scalar: Scalar | None = None) -> Expr:
    e, name = constant(s, shape, scalar), s.local_name()
    hidden = f"{e} {'!=' if e.scalar == BOOL else '+'} zero_{e.scalar.name}"
    s.statements.append(f"{spell(e.scalar, shape)} {name} = {hidden};")
    return Expr(name, e.scalar, shape, e.lanes)


def named_constant(s: Scope, shape: Shape) -> Expr:
    e, name = constant(s, shape), s.global_name("k")
    where, storage = s.pick([(s.declarations, "static const"), (s.statements, "const")])
    where.append(f"{storage} {spell(e.scalar, shape)} {name} = {e};")
    return e.written(name)


def _bare_integer(s: Scope) -> Expr:
    value = int(abs(number(s, INT64)))
    digits = s.pick([str(value), str(value), hex(value), f"0{value:o}"])
    scalar = scalars.LITERAL_INT
    if s.dialect.since("202x"):
        choices = [INT, INT64] if digits == str(value) else [INT, UINT, INT64]
        scalar = next(each for each in choices if value in each.span)
    return Expr(digits, scalar, (), (Fraction(value),), True)


def _real_literal(s: Scope, scalar: Scalar) -> Expr:
    value = s.pick([0.1, 3.3, 1e3]) if s.chance(0.08) else float(abs(number(s, FLOAT)))
    text = f"{value:{s.pick(['', '', 'e'])}}{SUFFIXES.get(scalar, '')}"
    scalar = FLOAT if scalar.is_literal and s.dialect.since("202x") else scalar
    return Expr(text, scalar, (), (scalars.converted(Fraction(value), DOUBLE, scalar),), True)


def literal(s: Scope, shape: Shape) -> Expr:
    if shape:
        return constant(s, shape)
    if s.chance(0.4):
        return _bare_integer(s)
    scalar = s.pick([BOOL, *SUFFIXES, *[scalars.LITERAL_FLOAT] * 3])
    if scalar.is_real:
        return _real_literal(s, scalar)
    value = abs(number(s, scalar))
    return Expr(spell_number(value, scalar), scalar, (), (value,), True)


def enumerator(s: Scope, shape: Shape) -> Expr:
    require(not shape and s.dialect.since("2018"))
    base, name = s.pick([None, INT, UINT, INT64, UINT64]), s.global_name("E")
    scalar, is_scoped = base or INT, s.chance(0.25)
    first = Fraction(s.random.randrange(0 if scalar.kind == "uint" else -4, 9))
    heading = f"enum {'class ' * is_scoped}{name}{f' : {base.name}' if base else ''}"
    s.declarations.append(f"{heading} {{ {name}a = {first}, {name}b }};")
    text, is_constant = f"{name}::{name}b", s.chance(0.5)
    if not is_constant:
        local = s.local_name()
        s.statements.append(f"{name} {local} = {text}; if (zero_bool) {local} = {name}::{name}a;")
        text = local
    text = f"(({scalar.name}){text})" if is_scoped else text
    return Expr(text, scalar, (), (first + 1,), is_constant, not is_scoped)


def place(s: Scope, shape: Shape) -> Expr:
    """Something to assign to. The whole variable is shown afterwards."""
    if len(shape) == 2 or s.chance(0.6):
        e = variable(s, shape)
        s.watched.append(e)
        return e
    count = math.prod(shape)
    whole = variable(s, s.pick([(4,), (4,), (2, 2)]))
    s.watched.append(whole)
    lanes = s.random.sample(range(4), count)
    names = "xyzw" if whole.shape == (4,) else ["_m00", "_m01", "_m10", "_m11"]
    text = f"{whole}.{''.join(names[i] for i in lanes)}"
    return Expr(text, whole.scalar, shape, tuple(whole.lanes[i] for i in lanes))


def convertible(s: Scope, scalar: Scalar, shape: Shape) -> Expr:
    return s.expression(s.source_shape(shape)).to(scalar, shape)
