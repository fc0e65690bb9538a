"""Casts, constructors, initializations, swizzles and subscripts."""

import math
from dataclasses import replace

from . import dxc_faults
from .scalars import require
from .scope import Scope
from .values import MATRICES, VECTORS, Expr, Shape, made_of, spell


def cast(s: Scope, shape: Shape) -> Expr:
    count = math.prod(shape)
    sources = [s.source_shape(shape)] * 4
    if count == 1:
        sources += [s.shape()] * 2
    elif len(shape) == 2 and count <= 4:
        sources.append((count,))
    elif len(shape) == 1:
        sources += [each for each in MATRICES if math.prod(each) == count][:1]
    e = s.expression(s.pick(sources)).to(s.scalar(), shape)
    return e.written(f"(({spell(e.scalar, shape)}){e})")


def pieces(s: Scope, count: int) -> list[Expr]:
    """Expressions that have `count` lanes between them."""
    found = []
    while count:
        shape = s.shape()
        shape = shape if math.prod(shape) <= count else ()
        found.append(s.expression(shape))
        count -= math.prod(shape)
    return found


def braced(s: Scope, items: list[Expr]) -> str:
    """Inner braces mean nothing in HLSL, so they go anywhere."""
    texts = [e.text for e in items]
    if s.chance(0.3):
        cut = s.random.randrange(len(texts))
        texts[cut:] = [f"{{{', '.join(texts[cut:])}}}"]
    return f"{{{', '.join(texts)}}}"


def constructor(s: Scope, shape: Shape) -> Expr:
    scalar, items = s.scalar(), pieces(s, math.prod(shape))
    lanes = tuple(x for e in items for x in e.to(scalar).lanes)
    dxc_faults.constructor(s, shape, items)
    if s.chance(0.7):
        text = f"{spell(scalar, shape)}({', '.join(map(str, items))})"
        return made_of(items, text, scalar, shape, lanes)
    name = s.local_name()
    s.statements.append(f"{spell(scalar, shape)} {name} = {braced(s, items)};")
    return Expr(name, scalar, shape, lanes)


def initialization(s: Scope, shape: Shape) -> Expr:
    scalar, given = s.scalar(), s.expression(s.source_shape(shape))
    e, name, qualifier = given.to(scalar, shape), s.local_name(), s.pick(["", "const "])
    if qualifier:
        dxc_faults.constant_initialization(s, given, shape)
    s.statements.append(f"{qualifier}{spell(e.scalar, shape)} {name} = {e};")
    return e.written(name)


def swizzle(s: Scope, shape: Shape) -> Expr:
    require(len(shape) < 2)
    e = s.expression(s.shape())
    require(not e.is_enum)
    dxc_faults.swizzle(s, e)
    names = list(s.pick(["xyzw", "rgba"]))
    if len(e.shape) == 2:
        stem, first = s.pick([("_m", 0), ("_", 1)])
        rows, columns = (range(first, first + n) for n in e.shape)
        names = [f"{stem}{row}{column}" for row in rows for column in columns]
    chosen = [s.random.randrange(len(e.lanes)) for _ in range(math.prod(shape))]
    text = f"({e}).{''.join(names[i] for i in chosen)}"
    return replace(e, text=text, shape=shape, lanes=tuple(e.lanes[i] for i in chosen))


def index(s: Scope, length: int) -> tuple[int, str]:
    at = s.random.randrange(length)
    return at, s.pick([f"{at}", f"{at}u", f"zero_int + {at}", f"zero_uint + {at}"])


def subscript(s: Scope, shape: Shape) -> Expr:
    require(shape in ((), (2,), (3,)))
    e = s.expression((s.pick([2, 3]), *shape) if shape else s.pick(VECTORS[1:]))
    dxc_faults.subscript(s, e)
    (at, text), count = index(s, e.shape[0]), math.prod(shape)
    return Expr(f"{e}[{text}]", e.scalar, shape, e.lanes[at * count : (at + 1) * count])
