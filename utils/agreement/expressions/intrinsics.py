"""The intrinsics whose results are exact."""

import math
import struct
from fractions import Fraction
from functools import reduce

from . import dxc_faults
from .operators import pair
from .scalars import BOOL, DOUBLE, FLOAT, INT, UINT, Scalar, common, computed, is_tame, require
from .scope import Scope
from .values import VECTORS, Expr, LaneFunction, Shape, each_lane, made_of

ON_NUMBERS: dict[str, tuple[int, LaneFunction]] = {
    "abs": (1, abs),
    "min": (2, min),
    "max": (2, max),
    "clamp": (3, lambda x, low, high: min(max(x, low), high)),
    "mad": (3, lambda x, y, z: x * y + z),
}
ON_REALS: dict[str, tuple[int, LaneFunction]] = {
    "floor": (1, math.floor),
    "ceil": (1, math.ceil),
    "trunc": (1, math.trunc),
    "round": (1, round),
    "frac": (1, lambda x: x % 1),
    "saturate": (1, lambda x: min(max(x, 0), 1)),
    "step": (2, lambda edge, x: x >= edge),
}
ON_BITS: dict[str, LaneFunction] = {
    "countbits": lambda x: int(x).bit_count(),
    "firstbitlow": lambda x: ((int(x) & -int(x)).bit_length() - 1) % 2**32,
    "firstbithigh": lambda x: (int(x).bit_length() - 1) % 2**32,
    "reversebits": lambda x: int(f"{int(x):032b}"[::-1], 2),
}
CODES = {INT: "i", UINT: "I", FLOAT: "f"}


def _call(name: str, arguments: list[Expr]) -> str:
    return f"{name}({', '.join(map(str, arguments))})"


def _shared(arguments: list[Expr]) -> Scalar:
    scalar = reduce(common, (BOOL if e.is_enum else e.scalar for e in arguments))
    return FLOAT if scalar == BOOL else scalar


def lane_by_lane(s: Scope, shape: Shape) -> Expr:
    name = s.pick([*ON_NUMBERS, *ON_NUMBERS, *ON_REALS])
    count, function = (ON_NUMBERS | ON_REALS)[name]
    arguments = [s.expression(shape)] if count != 2 else list(pair(s, shape))
    arguments += [s.expression(s.source_shape(shape)) for _ in range(count - len(arguments))]
    scalar = _shared(arguments)
    if name in ON_REALS and (not scalar.is_real or scalar == DOUBLE):
        scalar = FLOAT
    given = [e.to(scalar, shape) for e in arguments]
    require(not scalar.is_real or all(is_tame(x, scalar) for e in given for x in e.lanes))
    if name == "clamp":
        require(all(low <= high for low, high in zip(given[1].lanes, given[2].lanes)))
    lanes = (computed(x, scalar) for x in each_lane(function, *given))
    return made_of(arguments, _call(name, arguments), scalar, shape, lanes)


def sign(s: Scope, shape: Shape) -> Expr:
    e = s.expression(shape)
    dxc_faults.sign(s, e)
    return made_of([e], f"sign({e})", INT, shape, each_lane(lambda x: (x > 0) - (x < 0), e))


def on_bits(s: Scope, shape: Shape) -> Expr:
    name, e = s.pick(list(ON_BITS)), s.expression(shape)
    require(len(shape) < 2)
    if e.scalar != UINT:
        e = e.to(UINT).written(f"((uint{''.join(map(str, shape))}){e})")
    return made_of([e], f"{name}({e})", UINT, shape, each_lane(ON_BITS[name], e))


def reinterpretation(s: Scope, shape: Shape) -> Expr:
    e, to = s.expression(shape), s.pick([INT, UINT])
    # The sign of a zero is the optimizer's to choose.
    require(not e.is_enum and e.scalar in CODES and (e.scalar != FLOAT or all(e.lanes)))
    words = (struct.pack(CODES[e.scalar], x if e.scalar == FLOAT else int(x)) for x in e.lanes)
    lanes = [Fraction(struct.unpack(CODES[to], word)[0]) for word in words]
    if e.scalar == FLOAT and s.chance(0.3):
        return e.written(f"asfloat(as{to.name}({e}))")
    return made_of([e], f"as{to.name}({e})", to, shape, lanes)


def _dot(scalar: Scalar, xs: tuple[Fraction, ...], ys: tuple[Fraction, ...]) -> Fraction:
    computed(Fraction(sum(abs(computed(x * y, scalar)) for x, y in zip(xs, ys))), scalar)
    return computed(Fraction(sum(x * y for x, y in zip(xs, ys))), scalar)


def _reduction(s: Scope) -> Expr:
    name = s.pick(["any", "all", "dot", "dot"])
    if name != "dot":
        e = s.expression(s.shape())
        truth = (any if name == "any" else all)(e.to(BOOL).lanes)
        return made_of([e], f"{name}({e})", BOOL, (), [Fraction(truth)])
    shape = s.pick(VECTORS)
    a, b = pair(s, shape)
    scalar = _shared([a, b])
    dxc_faults.dot(s, scalar)
    value = _dot(scalar, a.to(scalar, shape).lanes, b.to(scalar, shape).lanes)
    return made_of([a, b], f"dot({a}, {b})", scalar, (), [value])


def across_lanes(s: Scope, shape: Shape) -> Expr:
    if not shape:
        return _reduction(s)
    if len(shape) == 2 and s.chance(0.5):
        e = s.expression(shape[::-1])
        turned = (x for row in range(shape[0]) for x in e.lanes[row :: shape[0]])
        return made_of([e], f"transpose({e})", e.scalar, shape, turned)
    require(max(shape) <= 3)
    inner, width = s.pick([2, 3]), shape[-1]
    a, b = s.expression((*shape[:-1], inner)), s.expression((inner, width))
    scalar = _shared([a, b])
    xs, ys = a.to(scalar).lanes, b.to(scalar).lanes
    rows = [xs[i : i + inner] for i in range(0, len(xs), inner)]
    lanes = [_dot(scalar, row, ys[column::width]) for row in rows for column in range(width)]
    return made_of([a, b], f"mul({a}, {b})", scalar, shape, lanes)
