"""The inputs and outputs of a vertex or pixel shader."""

import collections
import re
from dataclasses import dataclass, replace

from harness.opcodes import Decoration, Op, Storage

from .module import Module
from .verdict import Stop, Verdict
from .words import Kind

LANES = 4
BUILT_IN_NAMES: dict[int | None, str] = {
    0: "position",
    1: "point size",
    3: "clip distance",
    4: "cull distance",
}
SEMANTIC = re.compile(r"(?:(?:in|out)\.var\.)?(.*?)_?(\d*)")


@dataclass(frozen=True)
class Row:
    """A scalar or a vector. A matrix or an array has several."""

    variable: int
    semantic: tuple[str, int]
    built_in: int | None
    location: int
    """For a built-in, the index into its array."""
    component: int
    lanes: int
    scalar: str
    """float, int or uint."""
    bits: int
    slot: int
    """The word of the shared data at which it starts."""

    @property
    def kind(self) -> Kind:
        return Kind.FLOAT if self.scalar == "float" else Kind.INTEGER

    def lane_name(self, lane: int) -> str:
        location, component = divmod(self.slot + lane, LANES)
        if self.built_in is None:
            return f"location {location}.{'xyzw'[component]}"
        name = BUILT_IN_NAMES.get(self.built_in, f"built-in {self.built_in}")
        return f"{name}.{'xyzw'[component] if self.lanes > 1 else location}"


def rows(module: Module, storage: Storage) -> list[Row]:
    """A variable's rows follow each other. Built-in inputs need no data, and are left out."""
    ids = [id for _, id, where, *_ in module.all(Op.VARIABLE) if where == storage]
    ids = [id for id in ids if id in module.entries[0].interface]
    if storage == Storage.INPUT:
        ids = [id for id in ids if module.decoration(id, Decoration.BUILT_IN) is None]
    return [row for id in ids for row in _rows_of(module, id)]


def _rows_of(module: Module, id: int) -> list[Row]:
    type, count, name = module.pointee(id), 1, module.names.get(id, "")
    while module.types[type].op in (Op.TYPE_ARRAY, Op.TYPE_MATRIX):
        op, (type, length) = module.types[type]
        count *= module.constants[length] if op == Op.TYPE_ARRAY else length
    op, operands = module.scalar(type)
    if op not in (Op.TYPE_INT, Op.TYPE_FLOAT) or module.decoration(id, Decoration.INDEX):
        raise Stop(Verdict.UNSUPPORTED, f"the type or the blending of {name}")
    scalar = "float" if op == Op.TYPE_FLOAT else "int" if operands[1] else "uint"
    parts = SEMANTIC.fullmatch(name)
    semantic = (parts[1].upper(), int(parts[2] or 0)) if parts else (name, 0)
    built_in = module.decoration(id, Decoration.BUILT_IN)
    first = module.decoration(id, Decoration.LOCATION) or 0
    component, lanes = module.decoration(id, Decoration.COMPONENT) or 0, module.lanes(type)
    return [
        Row(id, semantic, built_in, n, component, lanes, scalar, operands[0], n * LANES + component)
        for n in range(first, first + count)
    ]


def in_slots_of(peer: list[Row], ours: list[Row]) -> list[Row]:
    """Gives our rows the peer's slots by semantic. Those that it does not tell apart stay."""
    theirs, mine = _by_unique_semantic(peer), _by_unique_semantic(ours)
    return [
        replace(row, slot=theirs[row.semantic].slot)
        if row.semantic in mine and row.semantic in theirs and row.built_in is None
        else row
        for row in ours
    ]


def _by_unique_semantic(rows: list[Row]) -> dict[tuple[str, int], Row]:
    counts = collections.Counter(row.semantic for row in rows)
    return {row.semantic: row for row in rows if counts[row.semantic] == 1 and row.semantic[0]}
