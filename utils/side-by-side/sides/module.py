"""Reads a SPIR-V module, and writes it back with changes."""

import struct
from collections.abc import Callable, Iterator
from typing import NamedTuple

from harness.opcodes import HEADER_WORDS, Decoration, Op

MAGIC = b"\x03\x02\x23\x07"
BOUND_AT = 3
DECORATIONS = (Op.DECORATE, Op.MEMBER_DECORATE, Op.DECORATE_STRING)


class Instruction(NamedTuple):
    op: int
    operands: tuple[int, ...]


def instruction(op: int, *operands: int) -> Instruction:
    return Instruction(op, operands)


class Entry(NamedTuple):
    model: int
    function: int
    name: str
    interface: tuple[int, ...]


class Module:
    def __init__(self, binary: bytes) -> None:
        if not binary.startswith(MAGIC) or len(binary) % 4:
            raise ValueError("the output is not SPIR-V")
        words = struct.unpack(f"<{len(binary) // 4}I", binary)
        self.header = words[:HEADER_WORDS]
        everything = list(_split(words))
        start = next((n for n, i in enumerate(everything) if i.op == Op.FUNCTION), None)
        if start is None:
            raise ValueError("the output has no function")
        self.declarations, self.code = everything[:start], everything[start:]

        self.entries = [_entry(operands) for operands in self.all(Op.ENTRY_POINT)]
        self.names = {o[0]: text(o[1:]) for o in self.all(Op.NAME)}
        self.decorations = {(o[0], o[1]): (*o, 0)[2] for o in self.all(Op.DECORATE)}
        self.member_decorations = {o[:3]: (*o, 0)[3] for o in self.all(Op.MEMBER_DECORATE)}
        self.constants = {o[1]: o[2] for o in self.all(Op.CONSTANT) + self.all(Op.SPEC_CONSTANT)}
        self.modes = {o[1]: o[2:] for o in self.all(Op.EXECUTION_MODE)}
        self.types = {
            operands[0]: Instruction(op, operands[1:])
            for op, operands in self.declarations
            if _is_type(op)
        }
        # Among values and code, only an instruction with a result starts with a type.
        self.values = {
            i.operands[1]: i
            for i in everything
            if i.op > Op.TYPE_FUNCTION or i.op in (Op.UNDEF, Op.EXT_INST)
            if i.op not in DECORATIONS and self.has_result(i)
        }

    def all(self, op: Op) -> list[tuple[int, ...]]:
        """The operands of each declaration of that kind."""
        return [i.operands for i in self.declarations if i.op == op]

    def has_result(self, i: Instruction) -> bool:
        return len(i.operands) > 1 and i.operands[0] in self.types

    def type_of(self, value: int) -> int:
        return self.values[value].operands[0]

    def pointee(self, pointer: int) -> int:
        return self.types[self.type_of(pointer)].operands[1]

    def scalar(self, type: int) -> Instruction:
        """What a vector, matrix or array is made of."""
        while self.types[type].op in (Op.TYPE_VECTOR, Op.TYPE_MATRIX, Op.TYPE_ARRAY):
            type = self.types[type].operands[0]
        return self.types[type]

    def lanes(self, type: int) -> int:
        op, operands = self.types[type]
        return operands[1] if op == Op.TYPE_VECTOR else 1

    def decoration(self, target: int, which: Decoration) -> int | None:
        return self.decorations.get((target, which))


class Edit:
    """A changed copy of a module."""

    def __init__(self, module: Module) -> None:
        self._header: list[int] = list(module.header)
        self._declarations, self._code = list(module.declarations), list(module.code)
        self._constants: dict[tuple[int, ...], int] = {}
        self._decorations: dict[tuple[int, int], tuple[int, ...]] = {}

    def new_id(self) -> int:
        self._header[BOUND_AT] += 1
        return self._header[BOUND_AT] - 1

    def constant(self, op: Op, type: int, *words: int) -> int:
        if (key := (op, type, *words)) not in self._constants:
            self._constants[key] = self.new_id()
            self._declarations.append(instruction(op, type, self._constants[key], *words))
        return self._constants[key]

    def decorate(self, target: int, which: Decoration, *operands: int) -> None:
        """Replaces any decoration of that kind."""
        self._decorations[target, which] = operands

    def remove(self, op: Op, at: int, operand: int) -> None:
        """Removes the declarations of that kind that have the operand in that place."""
        kept = (i for i in self._declarations if i.op != op or i.operands[at] != operand)
        self._declarations = list(kept)

    def add_after(self, op: Op, new: Instruction) -> None:
        last = max(n for n, i in enumerate(self._declarations) if i.op == op)
        self._declarations.insert(last + 1, new)

    def declare_last_instead(self, old: Instruction, new: Instruction) -> None:
        self._declarations.remove(old)
        self._declarations.append(new)

    def declare(self, new: Instruction) -> None:
        self._declarations.append(new)

    def describe(self, new: Instruction) -> None:
        """Adds a name or a decoration."""
        later = (Op.MODULE_PROCESSED, *DECORATIONS) if new.op == Op.NAME else ()
        ops = (i.op for i in self._declarations)
        at = next(n for n, op in enumerate(ops) if _is_type(op) or op in later)
        self._declarations.insert(at, new)

    def type(self, op: Op, *parts: int) -> int:
        for found, operands in self._declarations:
            if found == op and operands[1:] == parts:
                return operands[0]
        self.declare(instruction(op, type := self.new_id(), *parts))
        return type

    def scalar_types(self) -> dict[int, Instruction]:
        scalars = (i for i in self._declarations if Op.TYPE_BOOL <= i.op <= Op.TYPE_FLOAT)
        return {operands[0]: Instruction(op, operands[1:]) for op, operands in scalars}

    def rewrite_declarations(self, replace: Callable[[Instruction], list[Instruction]]) -> None:
        self._declarations = [new for old in self._declarations for new in replace(old)]

    def append(self, functions: list[Instruction]) -> None:
        self._code += functions

    def rewrite(self, replace: Callable[[Instruction], list[Instruction]]) -> None:
        self._code = [new for old in self._code for new in replace(old)]

    def binary(self) -> bytes:
        kept = [
            i
            for i in self._declarations
            if i.op != Op.DECORATE or i.operands[:2] not in self._decorations
        ]
        added = [instruction(Op.DECORATE, *key, *rest) for key, rest in self._decorations.items()]
        at = next(n for n, i in enumerate(kept) if _is_type(i.op))
        words = list(self._header)
        for op, operands in kept[:at] + added + kept[at:] + self._code:
            words += [(len(operands) + 1) << 16 | op, *operands]
        return struct.pack(f"<{len(words)}I", *words)


def only_entry(module: Module, name: str) -> Module:
    """The module without its other entry points."""
    edit, kept = Edit(module), {entry.name: entry for entry in module.entries}[name]

    def keep(i: Instruction) -> list[Instruction]:
        if i.op in (Op.EXECUTION_MODE, Op.EXECUTION_MODE_ID):
            return [i] * (i.operands[0] == kept.function)
        return [i] * (i.op != Op.ENTRY_POINT or _entry(i.operands) == kept)

    edit.rewrite_declarations(keep)
    return Module(edit.binary())


def _entry(operands: tuple[int, ...]) -> Entry:
    name = text(operands[2:])
    return Entry(operands[0], operands[1], name, operands[2 + len(words_of(name)) :])


def _is_type(op: int) -> bool:
    of_rays = Op.TYPE_ACCELERATION_STRUCTURE, Op.TYPE_RAY_QUERY
    return Op.TYPE_VOID <= op <= Op.TYPE_FUNCTION or op in of_rays


def words_of(name: str) -> tuple[int, ...]:
    data = name.encode() + bytes(4)
    return struct.unpack_from(f"<{len(data) // 4}I", data)


def text(words: tuple[int, ...]) -> str:
    return struct.pack(f"<{len(words)}I", *words).partition(b"\0")[0].decode(errors="replace")


def _split(words: tuple[int, ...]) -> Iterator[Instruction]:
    at = HEADER_WORDS
    while at < len(words):
        length, op = divmod(words[at], 1 << 16)
        if not length or at + length > len(words):
            raise ValueError("the output is cut short")
        yield Instruction(op, words[at + 1 : at + length])
        at += length
