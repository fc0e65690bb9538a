"""Copies a stage's variables to and from buffers whose names say what they hold.

A unit is one invocation, or one group of them. Buffers hold plain words, at places that depend on
the unit and on a location or an offset, and so not on the types that a compiler has chosen.
"""

import contextlib
from collections.abc import Iterator
from dataclasses import dataclass, replace

from harness.opcodes import Decoration, Op

from .builder import Builder
from .varyings import BUILT_IN_NAMES, LANES
from .verdict import Stop, Verdict

UNITS = 16
MOST_RECORDS = 256
UNIT_WORDS = MOST_RECORDS * LANES
LONGEST_UNROLLED = 16


@dataclass(frozen=True)
class Place:
    """A part of a variable."""

    storage: int
    variable: int
    type: int
    indices: tuple[int, ...] = ()


class Transfers:
    def __init__(self, builder: Builder, unit: int) -> None:
        """`unit` is a private variable that numbers the unit."""
        self._b, self._module, self._unit = builder, builder.module, unit

    def record(self, number: int) -> int:
        """The place among all units' records of this unit's record of that number."""
        return self._b.scaled(number, UNITS, self._b.value(Op.LOAD, self._b.uint, self._unit))

    def varying(self, place: Place, side: str, number: int, is_arrayed: bool) -> None:
        """Fills an `input` or saves any other side. An array has a record for each vertex."""
        with contextlib.ExitStack() as loops:
            if is_arrayed:
                number = loops.enter_context(self._b.loop(self._length(place.type)))
                place = self._part(place, number)
            record = self.record(number)
            for name, first, row in self._rows(place):
                for lane, scalar in enumerate(self._scalars(row), first):
                    index = self._b.scaled(record, LANES, self._b.number(lane % LANES))
                    label = f"{side} {name}" + "'" * (lane // LANES)
                    self._copy(scalar, label, index, fills=side == "input")

    def data(self, place: Place, name: str, fills: bool, call: int = 0, calls: int = 1) -> None:
        """A payload or attributes, a word for each scalar. `call` is the id of a number that is
        less than `calls`."""
        b, room = self._b, UNIT_WORDS // calls
        if self._size(place.type) > room:
            raise Stop(Verdict.UNSUPPORTED, f"a payload has more than {room} scalars")
        start = b.scaled(b.value(Op.LOAD, b.uint, self._unit), UNIT_WORDS, b.number(0))
        self._words(place, name, fills, b.scaled(call, room, start) if call else start)

    def _words(self, place: Place, name: str, fills: bool, index: int) -> None:
        b, (op, parts) = self._b, self._module.types[place.type]
        if op == Op.TYPE_ARRAY and self._length(place.type) > LONGEST_UNROLLED:
            with b.loop(self._length(place.type)) as member:
                start = b.scaled(member, self._size(parts[0]), index)
                self._words(self._part(place, member), name, fills, start)
        elif self._length(place.type):
            for part in self._parts(place):
                self._words(part, name, fills, index)
                index = b.value(Op.I_ADD, b.uint, index, b.number(self._size(part.type)))
        else:
            self._copy(place, name, index, fills)

    def save(self, name: str, number: int, value: int, type: int) -> None:
        """A scalar or a vector."""
        b, record, (op, parts) = self._b, self.record(number), self._module.types[type]
        for lane in range(self._module.lanes(type)):
            scalar, one = type, value
            if op == Op.TYPE_VECTOR:
                scalar, one = parts[0], b.value(Op.COMPOSITE_EXTRACT, parts[0], value, lane)
            self._save(name, b.scaled(record, LANES, b.number(lane)), one, scalar)

    def seed(self, name: str, index: int, type: int) -> int:
        """A scalar from the trial's data."""
        b = self._b
        value = b.value(Op.LOAD, b.uint, self._word(name, index))
        if type == b.bool:
            bit = b.value(Op.BITWISE_AND, b.uint, value, b.number(1))
            return b.value(Op.I_NOT_EQUAL, b.bool, bit, b.number(0))
        wide, resize = self._widened(type)
        value = b.cast(value, b.uint, wide)
        return value if wide == type else b.value(resize, type, value)

    def _save(self, name: str, index: int, value: int, type: int) -> None:
        b = self._b
        if type == b.bool:
            value = b.value(Op.SELECT, b.uint, value, b.number(1), b.number(0))
        else:
            wide, resize = self._widened(type)
            value = b.cast(value if wide == type else b.value(resize, wide, value), wide, b.uint)
        b.do(Op.STORE, self._word(name, index), value)

    def _copy(self, scalar: Place, name: str, index: int, fills: bool) -> None:
        b = self._b
        pointer = b.element(scalar.storage, scalar.type, scalar.variable, *scalar.indices)
        if fills:
            b.do(Op.STORE, pointer, self.seed(name, index, scalar.type))
        else:
            self._save(name, index, b.value(Op.LOAD, scalar.type, pointer), scalar.type)

    def _word(self, name: str, index: int) -> int:
        return self._b.word(name, UNITS * UNIT_WORDS, index)

    def _widened(self, type: int) -> tuple[int, Op]:
        """The type of 32 bits that stands for a scalar's, and what converts between the two."""
        op, parts = self._module.types[type]
        if op == Op.TYPE_FLOAT:
            return self._b.float, Op.F_CONVERT
        if op != Op.TYPE_INT:
            raise Stop(Verdict.UNSUPPORTED, "an input, an output or a payload holds a pointer")
        return type if parts[0] == 32 else self._b.uint, Op.S_CONVERT

    def _length(self, type: int) -> int:
        """0 for a scalar."""
        op, parts = self._module.types[type]
        if op == Op.TYPE_ARRAY:
            return self._module.constants[parts[1]]
        if op in (Op.TYPE_VECTOR, Op.TYPE_MATRIX):
            return parts[1]
        return len(parts) if op == Op.TYPE_STRUCT else 0

    def _size(self, type: int) -> int:
        op, parts = self._module.types[type]
        if op == Op.TYPE_STRUCT:
            return sum(map(self._size, parts))
        return self._length(type) * self._size(parts[0]) if self._length(type) else 1

    def _part(self, whole: Place, index: int, member: int = 0) -> Place:
        type = self._module.types[whole.type].operands[member]
        return replace(whole, type=type, indices=(*whole.indices, index))

    def _parts(self, whole: Place) -> list[Place]:
        is_struct = self._module.types[whole.type].op == Op.TYPE_STRUCT
        count = self._length(whole.type)
        return [self._part(whole, self._b.number(n), n * is_struct) for n in range(count)]

    def _scalars(self, whole: Place) -> list[Place]:
        return [each for part in self._parts(whole) for each in self._scalars(part)] or [whole]

    def _vectors(self, whole: Place) -> list[Place]:
        if self._module.types[whole.type].op <= Op.TYPE_VECTOR:
            return [whole]
        return [each for part in self._parts(whole) for each in self._vectors(part)]

    def _rows(self, place: Place) -> Iterator[tuple[str, int, Place]]:
        """Each location or built-in, with its name and its first lane."""
        module, id = self._module, place.variable
        built_ins = [(module.decoration(id, Decoration.BUILT_IN), place)]
        if (location := module.decoration(id, Decoration.LOCATION)) is not None:
            for number, row in enumerate(self._vectors(place), location):
                yield f"location {number}", module.decoration(id, Decoration.COMPONENT) or 0, row
            return
        if module.types[place.type].op == Op.TYPE_STRUCT:
            built_ins = [
                (module.member_decorations.get((place.type, n, Decoration.BUILT_IN)), member)
                for n, member in enumerate(self._parts(place))
            ]
        for built_in, row in built_ins:
            yield BUILT_IN_NAMES.get(built_in, f"built-in {built_in}"), 0, row
