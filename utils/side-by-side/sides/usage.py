"""Finds out what kind of number each word of a buffer is, from what the code does with it.

Declarations do not tell: dxil-spirv declares every buffer as plain words or rows, and a
ByteAddressBuffer has no type in any compiler. So addresses are followed back to a start and a
stride, and loaded bytes forward to the first operation that computes with them.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from harness.opcodes import ACCESS_CHAINS, ARRAYS, Decoration, Op

from .module import Instruction, Module
from .words import WORD, Kind, kind_of

SCALARS = (Op.TYPE_INT, Op.TYPE_FLOAT)
ATOMICS = range(227, 243)
UNPACK_HALVES = 62
"""In GLSL.std.450."""
ONLY_COPIES = (Op.BITCAST, Op.COPY_OBJECT)


class Series(NamedTuple):
    """The numbers start + n * step, for any n."""

    start: int
    step: int = 0

    def plus(self, other: "Series") -> "Series":
        return Series(self.start + other.start, math.gcd(self.step, other.step))

    def times(self, factor: int) -> "Series":
        return Series(self.start * factor, self.step * abs(factor))

    def over(self, divisor: int) -> "Series":
        if divisor <= 0 or self.step % divisor:
            return ANY
        return Series(self.start // divisor, self.step // divisor)


ANY = Series(0, 1)


class Place(NamedTuple):
    variable: int
    bytes: Series

    def at(self, offset: int) -> "Place":
        return Place(self.variable, self.bytes.plus(Series(offset)))


@dataclass(frozen=True)
class Pointer:
    place: Place
    type: int
    matrix_stride: int = 0


class Usage:
    """Later entries of `reads` and `writes` know better than earlier ones."""

    def __init__(self, module: Module, blocks: dict[int, int]) -> None:
        """`blocks` gives the struct type of each buffer variable."""
        self._module, self._blocks = module, blocks
        self._series: dict[int, Series] = {}
        self._pointers = {v: Pointer(Place(v, Series(0)), type) for v, type in blocks.items()}
        self._sources: dict[int, list[Place | None]] = {}
        """For a loaded scalar or vector, where each of its bytes comes from."""
        self._declared: dict[Place, Kind] = {}
        self._used: dict[Place, Kind] = {}
        self.writes: dict[Place, Kind] = {}
        for i in module.code:
            self._follow(i)
        self.reads = [*_general_first(self._declared), *_general_first(self._used)]

    def _follow(self, i: Instruction) -> None:
        op, operands = i
        if op == Op.STORE:
            self._store(*operands[:2])
        elif not self._module.has_result(i):
            self._use(operands[:1])
        elif op in ACCESS_CHAINS and operands[2] in self._pointers:
            self._use(operands[3:])
            self._pointers[operands[1]] = self._chain(operands[2], operands[3:])
        elif op == Op.LOAD and operands[2] in self._pointers:
            self._load(operands[1], self._pointers[operands[2]])
        elif op in ATOMICS and operands[2] in self._pointers:
            place = self._pointers[operands[2]].place
            self._used[place] = self.writes[place] = Kind.INTEGER
        elif (moved := self._moved(i)) is not None:
            self._sources[operands[1]] = moved
        elif op == Op.EXT_INST:
            self._use(operands[4:], Kind.HALVES if operands[3] == UNPACK_HALVES else None)
        elif op not in (Op.COMPOSITE_EXTRACT, Op.VECTOR_SHUFFLE):
            self._use(operands[2:])
            self._series[operands[1]] = self._arithmetic(op, operands[2:])

    def _value(self, id: int) -> Series:
        if (constant := self._module.constants.get(id)) is not None:
            return Series(constant - (constant >> 31 << 32))
        return self._series.get(id, ANY)

    def _arithmetic(self, op: int, arguments: tuple[int, ...]) -> Series:
        if len(arguments) != 2:
            return ANY
        a, b = map(self._value, arguments)
        # Optimizers turn the sum of numbers that share no bit into an `or`.
        if op in (Op.I_ADD, Op.BITWISE_OR):
            return a.plus(b)
        if op == Op.I_MUL and not a.step:
            a, b = b, a
        if b.step:
            return ANY
        by_constant: dict[int, Series] = {
            Op.I_MUL: a.times(b.start),
            Op.U_DIV: a.over(b.start),
            Op.SHIFT_LEFT_LOGICAL: a.times(1 << b.start % 32),
            Op.SHIFT_RIGHT_LOGICAL: a.over(1 << b.start % 32),
        }
        return by_constant.get(op, ANY)

    def _chain(self, base: int, indices: tuple[int, ...]) -> Pointer:
        pointer = self._pointers[base]
        if base in self._blocks and self._module.pointee(base) != pointer.type:
            indices = indices[1:]
        for index in indices:
            pointer = self._part(pointer, self._value(index))
        return pointer

    def _part(self, whole: Pointer, index: Series) -> Pointer:
        module = self._module
        op, operands = module.types[whole.type]
        if op == Op.TYPE_STRUCT:
            offset, stride = (
                module.member_decorations.get((whole.type, index.start, which), 0)
                for which in (Decoration.OFFSET, Decoration.MATRIX_STRIDE)
            )
            return Pointer(whole.place.at(offset), operands[index.start], stride)
        if op in ARRAYS:
            stride = module.decoration(whole.type, Decoration.ARRAY_STRIDE) or 0
        else:
            stride = whole.matrix_stride if op == Op.TYPE_MATRIX else self._size(operands[0])
        place = Place(whole.place.variable, whole.place.bytes.plus(index.times(stride)))
        return replace(whole, place=place, type=operands[0])

    def _size(self, type: int) -> int:
        """Of a scalar or a vector; 0 for all else."""
        scalar = self._module.scalar(type)
        if scalar.op not in SCALARS or self._module.types[type].op > Op.TYPE_VECTOR:
            return 0
        return scalar.operands[0] // 8 * self._module.lanes(type)

    def _scalars(self, whole: Pointer) -> Iterator[tuple[Place, Kind]]:
        type = op, operands = self._module.types[whole.type]
        if op in SCALARS:
            yield whole.place, kind_of(type)
        elif op != Op.TYPE_RUNTIME_ARRAY:
            count = len(operands) if op == Op.TYPE_STRUCT else operands[1]
            for index in range(self._module.constants[count] if op == Op.TYPE_ARRAY else count):
                yield from self._scalars(self._part(whole, Series(index)))

    def _load(self, result: int, pointer: Pointer) -> None:
        if size := self._size(pointer.type):
            self._sources[result] = [pointer.place.at(offset) for offset in range(size)]
        else:
            self._declared.update(self._scalars(pointer))

    def _store(self, address: int, value: int) -> None:
        if not (pointer := self._pointers.get(address)):
            self._use((value,))
            return
        for lane, (place, kind) in enumerate(self._scalars(pointer)):
            if self._size(pointer.type) and kind == Kind.INTEGER:
                kind = self._kind_before_casts(value, lane)
            if self.writes.get(place) != Kind.FLOAT:
                self.writes[place] = kind

    def _kind_before_casts(self, value: int, lane: int) -> Kind:
        module = self._module
        op, (type, _, *arguments) = module.values[value]
        if op == Op.COMPOSITE_CONSTRUCT and len(arguments) == module.lanes(type):
            return self._kind_before_casts(arguments[lane], 0)
        if op == Op.COMPOSITE_EXTRACT and self._size(module.type_of(arguments[0])):
            return self._kind_before_casts(arguments[0], arguments[1])
        return kind_of(module.scalar(module.type_of(arguments[0]) if op == Op.BITCAST else type))

    def _bytes_of(self, value: int) -> list[Place | None]:
        nowhere: list[Place | None] = [None]
        return self._sources.get(value) or nowhere * self._size(self._module.type_of(value))

    def _moved(self, i: Instruction) -> list[Place | None] | None:
        """Where the result's bytes come from, if the instruction only moves loaded ones."""
        op, (type, _, *arguments) = i
        if not self._size(type) or not any(a in self._sources for a in arguments[:2]):
            return None
        if op in ONLY_COPIES:
            return self._bytes_of(arguments[0])
        if op == Op.COMPOSITE_CONSTRUCT:
            return [byte for argument in arguments for byte in self._bytes_of(argument)]
        if op not in (Op.COMPOSITE_EXTRACT, Op.VECTOR_SHUFFLE):
            return None
        count = 1 if op == Op.COMPOSITE_EXTRACT else 2
        pool = [byte for argument in arguments[:count] for byte in self._bytes_of(argument)]
        size = self._size(type) // self._module.lanes(type)
        return [byte for n in arguments[count:] for byte in pool[n * size : (n + 1) * size]]

    def _use(self, values: tuple[int, ...], kind: Kind | None = None) -> None:
        for value in filter(self._sources.__contains__, values):
            found = kind or kind_of(self._module.scalar(self._module.type_of(value)))
            for place in filter(None, self._sources[value]):
                word = place.at(-(place.bytes.start % WORD))
                # A word that is also a count or an index must be small.
                if self._used.get(word) != Kind.INTEGER:
                    self._used[word] = found


def _general_first(kinds: dict[Place, Kind]) -> list[tuple[Place, Kind]]:
    """Nobody knows where a series ends, so one that starts later, or is sparser, overrides it."""
    return sorted(kinds.items(), key=lambda e: (not e[0].bytes.step, e[0].bytes[::-1]))


def kinds_of_words(entries: list[tuple[Series, Kind]], count: int) -> bytes:
    kinds = bytearray(count)
    for (start, step), kind in entries:
        first = (start % step if start < 0 < step else start) // WORD
        if first >= 0:
            words = slice(first, None, max(step // WORD, 1)) if step else slice(first, first + 1)
            kinds[words] = bytes([kind]) * len(kinds[words])
    return bytes(kinds)
