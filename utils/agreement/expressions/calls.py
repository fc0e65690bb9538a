"""Calls of the shader's own functions: parameters, results, `out`, `inout` and overloads."""

from fractions import Fraction

from . import dxc_faults, operands
from .scalars import BOOL, INT, Scalar, computed, require
from .scope import Scope
from .values import Expr, Shape, each_lane, spell


def by_value(s: Scope, shape: Shape) -> Expr:
    name, inner = s.global_name("f"), s.source_shape(shape)
    argument = operands.convertible(s, s.scalar(), inner)
    result = argument.to(s.scalar(), shape)
    parameter = spell(argument.scalar, inner)
    s.declarations.append(f"{spell(result.scalar, shape)} {name}({parameter} x) {{ return x; }}")
    return Expr(f"{name}({argument})", result.scalar, shape, result.lanes)


def by_result(s: Scope, shape: Shape) -> Expr:
    name, place = s.global_name("f"), operands.place(s, shape)
    scalar = s.pick([place.scalar, s.scalar()])
    kind, given = spell(scalar, shape), operands.convertible(s, scalar, shape)
    dxc_faults.result_argument(s, place, scalar)
    direction, body, lanes = "out", "x = y", given.lanes
    if scalar != BOOL and s.chance(0.5):
        direction, body = "inout", "x += y"
        lanes = each_lane(lambda x, y: computed(x + y, scalar), place.to(scalar), given)
    s.declarations.append(f"{kind} {name}({direction} {kind} x, {kind} y) {{ {body}; return y; }}")
    Expr("", scalar, shape, lanes).to(place.scalar)
    return Expr(f"{name}({place}, {given})", scalar, shape, given.lanes)


def _parameter(s: Scope, argument: Expr) -> tuple[Scalar, Shape]:
    shape = s.pick([argument.shape] * 4 + [(), (2,)])
    own = INT if argument.scalar.is_literal else argument.scalar
    return own if s.chance(1 / 6) else s.scalar(), shape


def overloaded(s: Scope, shape: Shape) -> Expr:
    """Gives the number of the overload. Nothing predicts it, so it is no operand of anything."""
    name = s.global_name("f")
    arguments = [s.expression(each) for each in [shape, s.shape()][: s.pick([1, 1, 2])]]
    lists = [[spell(*_parameter(s, e)) for e in arguments] for _ in range(s.pick([2, 2, 3]))]
    require(len({tuple(kinds) for kinds in lists}) == len(lists))
    for number, kinds in enumerate(lists):
        parameters = ", ".join(f"{kind} x{i}" for i, kind in enumerate(kinds))
        s.declarations.append(f"int {name}({parameters}) {{ return {number}; }}")
    return Expr(f"{name}({', '.join(map(str, arguments))})", INT, (), (Fraction(-1),))
