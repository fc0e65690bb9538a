"""Writes new functions and variables into a module."""

import contextlib
import zlib
from collections.abc import Callable, Iterator

from harness.opcodes import Decoration, Op, Storage

from .module import Edit, Instruction, Module, instruction, words_of
from .words import WORD

OWN_SET = 1000
"""Beyond those of real shaders. Every descriptor is renumbered before it is bound."""
WORKGROUP_SCOPE, ACQUIRE_RELEASE_WORKGROUP_MEMORY = 2, 0x108


class Builder:
    def __init__(self, module: Module, edit: Edit) -> None:
        self.module, self.edit = module, edit
        self.variables: dict[int, Storage] = {}
        """Those that it has added."""
        self.functions: list[Instruction] = []
        self._code: list[Instruction] = []
        self._buffers: dict[str, int] = {}
        self.uint, self.float = edit.type(Op.TYPE_INT, 32, 0), edit.type(Op.TYPE_FLOAT, 32)
        self.bool, self.void = edit.type(Op.TYPE_BOOL), edit.type(Op.TYPE_VOID)

    def number(self, value: int) -> int:
        return self.edit.constant(Op.CONSTANT, self.uint, value)

    def do(self, op: int, *operands: int) -> None:
        self._code.append(instruction(op, *operands))

    def value(self, op: Op, type: int, *operands: int) -> int:
        self.do(op, type, result := self.edit.new_id(), *operands)
        return result

    def cast(self, value: int, own: int, to: int) -> int:
        return value if own == to else self.value(Op.BITCAST, to, value)

    def scaled(self, value: int, factor: int, offset: int) -> int:
        """value * factor + offset, of which the factor is a number and the others are ids."""
        product = self.value(Op.I_MUL, self.uint, value, self.number(factor))
        return self.value(Op.I_ADD, self.uint, product, offset)

    def element(self, storage: int, type: int, base: int, *indices: int) -> int:
        pointer = self.edit.type(Op.TYPE_POINTER, storage, type)
        return self.value(Op.ACCESS_CHAIN, pointer, base, *indices)

    def barrier(self) -> None:
        scope = self.number(WORKGROUP_SCOPE)
        self.do(Op.CONTROL_BARRIER, scope, scope, self.number(ACQUIRE_RELEASE_WORKGROUP_MEMORY))

    def variable(self, storage: Storage, type: int, *initializer: int) -> int:
        pointer, id = self.edit.type(Op.TYPE_POINTER, storage, type), self.edit.new_id()
        self.edit.declare(instruction(Op.VARIABLE, pointer, id, storage, *initializer))
        self.variables[id] = storage
        return id

    def name_buffer(self, variable: int, name: str) -> None:
        """The binding follows from the name, so that only buffers of one name are paired."""
        self.edit.remove(Op.NAME, 0, variable)
        self.edit.describe(instruction(Op.NAME, variable, *words_of(name)))
        self.edit.decorate(variable, Decoration.DESCRIPTOR_SET, OWN_SET)
        self.edit.decorate(variable, Decoration.BINDING, zlib.crc32(name.encode()))

    def word(self, name: str, length: int, index: int) -> int:
        """A pointer into the buffer of that name, which its first use declares."""
        if name not in self._buffers:
            count, array, block = self.number(length), self.edit.new_id(), self.edit.new_id()
            self.edit.declare(instruction(Op.TYPE_ARRAY, array, self.uint, count))
            self.edit.declare(instruction(Op.TYPE_STRUCT, block, array))
            self.edit.decorate(array, Decoration.ARRAY_STRIDE, WORD)
            self.edit.decorate(block, Decoration.BLOCK)
            self.edit.describe(instruction(Op.MEMBER_DECORATE, block, 0, Decoration.OFFSET, 0))
            self._buffers[name] = self.variable(Storage.STORAGE_BUFFER, block)
            self.name_buffer(self._buffers[name], name)
        buffer = self._buffers[name]
        return self.element(Storage.STORAGE_BUFFER, self.uint, buffer, self.number(0), index)

    @contextlib.contextmanager
    def loop(self, count: int) -> Iterator[int]:
        """Runs the body at least once, and gives it the index."""
        before, header, body, latch, after, index, next = (self.edit.new_id() for _ in range(7))
        for label in (before, header):
            self.do(Op.BRANCH, label)
            self.do(Op.LABEL, label)
        self.do(Op.PHI, self.uint, index, self.number(0), before, next, latch)
        self.do(Op.LOOP_MERGE, after, latch, 0)
        self.do(Op.BRANCH, body)
        self.do(Op.LABEL, body)
        yield index
        self.do(Op.BRANCH, latch)
        self.do(Op.LABEL, latch)
        self.do(Op.I_ADD, self.uint, next, index, self.number(1))
        more = self.value(Op.U_LESS_THAN, self.bool, next, self.number(count))
        self.do(Op.BRANCH_CONDITIONAL, more, header, after)
        self.do(Op.LABEL, after)

    def collect(self, write: Callable[[], None]) -> list[Instruction]:
        outer, self._code = self._code, []
        write()
        inner, self._code = self._code, outer
        return inner

    def function(self, write: Callable[[], None]) -> int:
        """One without parameters or result."""
        id, type = self.edit.new_id(), self.edit.type(Op.TYPE_FUNCTION, self.void)
        body = self.collect(write)
        self.functions += [
            instruction(Op.FUNCTION, self.void, id, 0, type),
            instruction(Op.LABEL, self.edit.new_id()),
            *body,
            instruction(Op.RETURN),
            instruction(Op.FUNCTION_END),
        ]
        return id

    def call(self, function: int) -> None:
        self.value(Op.FUNCTION_CALL, self.void, function)
