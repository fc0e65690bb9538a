"""Structs, arrays and bit-fields: their initializer lists, flat casts and members."""

import math
from dataclasses import dataclass

from . import conversions, dxc_faults, operands
from .scalars import INT, UINT, Scalar, converted, require
from .scope import Scope
from .values import Expr, Lanes, Shape, spell


@dataclass(frozen=True)
class Member:
    path: str
    scalar: Scalar
    shape: Shape


@dataclass(frozen=True)
class Aggregate:
    name: str
    members: list[Member]
    """Down to scalars, vectors and matrices, in order."""

    @property
    def leaves(self) -> list[Scalar]:
        return [m.scalar for m in self.members for _ in range(math.prod(m.shape))]


def _part(s: Scope, shape: Shape, depth: int) -> Aggregate:
    if depth and s.chance(0.25):
        return _aggregate(s, shape, depth - 1)
    scalar = s.scalar()
    return Aggregate(spell(scalar, shape), [Member("", scalar, shape)])


def _within(path: str, part: Aggregate) -> list[Member]:
    return [Member(path + m.path, m.scalar, m.shape) for m in part.members]


def _aggregate(s: Scope, shape: Shape, depth: int = 1) -> Aggregate:
    """Declares one that has a member of that shape."""
    name, first = s.global_name("T"), _part(s, shape, depth)
    if s.chance(0.35):
        s.declarations.append(f"typedef {first.name} {name}[2];")
        return Aggregate(name, _within("[0]", first) + _within("[1]", first))
    parts = [first, *(_part(s, s.pick([(), (), (2,)]), 0) for _ in range(s.pick([0, 1, 1, 2])))]
    s.random.shuffle(parts)
    fields = " ".join(f"{part.name} m{i};" for i, part in enumerate(parts))
    s.declarations.append(f"struct {name} {{ {fields} }};")
    return Aggregate(name, [m for i, part in enumerate(parts) for m in _within(f".m{i}", part)])


def _filled(sources: list[Expr], leaves: list[Scalar]) -> list[Expr]:
    """Converts lane after lane of the sources, as far as there are leaves."""
    lanes = [Expr("", e.scalar, (), (x,), e.is_constant) for e in sources for x in e.lanes]
    require(len(lanes) >= len(leaves))
    return [lane.to(scalar) for lane, scalar in zip(lanes, leaves)]


def _declared(s: Scope, kind: Aggregate) -> tuple[str, list[Expr]]:
    require(len(kind.leaves) <= 12)
    depth, s.depth = s.depth, 0
    try:
        items = conversions.pieces(s, len(kind.leaves))
    finally:
        s.depth = depth
    name = s.local_name()
    s.statements.append(f"{kind.name} {name} = {conversions.braced(s, items)};")
    return name, _filled(items, kind.leaves)


def _member(s: Scope, name: str, kind: Aggregate, leaves: list[Expr], shape: Shape) -> Expr:
    chosen = s.pick([m for m in kind.members if m.shape == shape])
    first = sum(math.prod(m.shape) for m in kind.members[: kind.members.index(chosen)])
    lanes = tuple(e.lanes[0] for e in leaves[first : first + math.prod(shape)])
    return Expr(name + chosen.path, chosen.scalar, shape, lanes)


def listed(s: Scope, shape: Shape) -> Expr:
    kind = _aggregate(s, shape)
    name, leaves = _declared(s, kind)
    return _member(s, name, kind, leaves, shape)


def cast_to_aggregate(s: Scope, shape: Shape) -> Expr:
    kind, name = _aggregate(s, shape), s.local_name()
    if s.chance(0.5):
        source, lanes = _declared(s, _aggregate(s, s.shape()))
    else:
        e = s.expression(s.pick([(), (4,)]))
        source, lanes = e.text, [e] * (1 if e.shape else len(kind.leaves))
    leaves = _filled(lanes, kind.leaves)
    s.statements.append(f"{kind.name} {name} = ({kind.name}){source};")
    return _member(s, name, kind, leaves, shape)


def cast_from_aggregate(s: Scope, shape: Shape) -> Expr:
    scalar, (source, leaves) = s.scalar(), _declared(s, _aggregate(s, s.shape()))
    lanes: Lanes = tuple(e.lanes[0] for e in _filled(leaves, [scalar] * math.prod(shape)))
    text = f"(({spell(scalar, shape)}){source})"
    if len(leaves) == len(lanes) and s.chance(0.5):
        dxc_faults.list_of_aggregate(s, shape)
        text = s.local_name()
        s.statements.append(f"{spell(scalar, shape)} {text} = {{{source}}};")
    return Expr(text, scalar, shape, lanes)


def array_element(s: Scope, shape: Shape) -> Expr:
    scalar, name, count = s.scalar(), s.local_name(), math.prod(shape)
    require(count <= 4)
    items = conversions.pieces(s, 2 * count)
    lanes = [x for e in items for x in e.to(scalar).lanes]
    length, (at, index) = s.pick(["", "2"]), conversions.index(s, 2)
    value = conversions.braced(s, items)
    s.statements.append(f"{spell(scalar, shape)} {name}[{length}] = {value};")
    return Expr(f"{name}[{index}]", scalar, shape, tuple(lanes[at * count : (at + 1) * count]))


def bit_field(s: Scope, shape: Shape) -> Expr:
    require(not shape and s.dialect.since("2021"))
    kind, name = s.global_name("B"), s.local_name()
    fields = [(s.pick([INT, UINT]), s.pick([1, 3, 5, 12, 20, 31])) for _ in range(3)]
    texts = " ".join(f"{t.name} m{i} : {width};" for i, (t, width) in enumerate(fields))
    s.declarations.append(f"struct {kind} {{ {texts} }};")
    values = [operands.convertible(s, scalar, ()) for scalar, _ in fields]
    stores = " ".join(f"{name}.m{i} = {e};" for i, e in enumerate(values))
    s.statements.append(f"{kind} {name} = ({kind})0; {stores}")
    at = s.random.randrange(3)
    scalar, width = fields[at]
    value = converted(values[at].lanes[0], scalar, Scalar("field", scalar.kind, width))
    if s.chance(0.3):
        s.watched.append(Expr(f"{name}.m{(at + 1) % 3}", scalar, (), ()))
        s.statements.append(f"{s.watched[-1]} {s.pick(['^=', '|=', '>>='])} 5;")
    return Expr(f"{name}.m{at}", scalar, (), (value,))
