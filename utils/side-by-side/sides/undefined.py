"""Gives a shader's undefined values other ones, to show which results depend on them."""

import struct

from harness.opcodes import ACCESS_CHAINS, Op, Storage

from .module import Edit, Instruction, Module, instruction
from .patches import wrap_index

UNINITIALIZED = (Storage.OUTPUT, Storage.PRIVATE, Storage.FUNCTION)
NOT_ROBUST = (Storage.WORKGROUP, Storage.PRIVATE, Storage.FUNCTION)
FLOAT_BY_BITS = {
    16: struct.pack("<exx", 0.37),
    32: struct.pack("<f", 0.37),
    64: struct.pack("<d", 0.37),
}
INTEGER = 3


def define_undefined(spirv: bytes) -> bytes:
    module = Module(spirv)
    edit = Edit(module)

    def define(i: Instruction) -> list[Instruction]:
        if i.op == Op.UNDEF and (value := _constant(module, edit, i.operands[0])):
            return [instruction(Op.COPY_OBJECT, *i.operands, value)]
        if i.op == Op.VARIABLE and len(i.operands) == 3 and i.operands[2] in UNINITIALIZED:
            if value := _constant(module, edit, module.pointee(i.operands[1])):
                return [instruction(i.op, *i.operands, value)]
        return [i]

    edit.rewrite(define)
    edit.rewrite(lambda i: _stay_in_arrays(module, edit, i))
    for old in module.declarations:
        (new,) = define(old)
        if new.op == Op.COPY_OBJECT:
            op, words = _definition(module, edit, old.operands[0])
            new = instruction(op, *old.operands, *words)
        if new != old:
            edit.declare_last_instead(old, new)
    return edit.binary()


def _stay_in_arrays(module: Module, edit: Edit, i: Instruction) -> list[Instruction]:
    """An index past a local, static or groupshared array now finds another member."""
    if i.op not in ACCESS_CHAINS or module.types[i.operands[0]].operands[0] not in NOT_ROBUST:
        return [i]
    operands, type, wrappings = list(i.operands), module.pointee(i.operands[2]), []
    for at, index in enumerate(i.operands[3:], 3):
        op, parts = module.types[type]
        type = parts[module.constants[index] if op == Op.TYPE_STRUCT else 0]
        if op != Op.TYPE_STRUCT:
            count = module.constants[parts[1]] if op == Op.TYPE_ARRAY else parts[1]
            wrappings.append(wrap_index(module, edit, index, count))
            operands[at] = wrappings[-1].operands[1]
    return [*wrappings, instruction(i.op, *operands)]


def _constant(module: Module, edit: Edit, type: int) -> int | None:
    if module.scalar(type).op not in (Op.TYPE_INT, Op.TYPE_FLOAT):
        return None
    op, words = _definition(module, edit, type)
    return edit.constant(op, type, *words)


def _definition(module: Module, edit: Edit, type: int) -> tuple[Op, list[int]]:
    op, operands = module.types[type]
    if op == Op.TYPE_INT:
        return Op.CONSTANT, [INTEGER] + [0] * (operands[0] // 64)
    if op == Op.TYPE_FLOAT:
        return Op.CONSTANT, list(memoryview(FLOAT_BY_BITS[operands[0]]).cast("I"))
    part, length = operands
    part_op, words = _definition(module, edit, part)
    count = module.constants[length] if op == Op.TYPE_ARRAY else length
    return Op.CONSTANT_COMPOSITE, [edit.constant(part_op, part, *words)] * count
