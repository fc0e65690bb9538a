"""Makes a shader round differently, to show how far rounding alone can move its results.

One operand of each inexact operation is scaled by a few units in the last place. That is what
another order of operations, a fused multiply-add or another `pow` amounts to. Integers, comparisons
and conversions stay as they are.
"""

import random
import struct

from harness.opcodes import Op

from .module import Edit, Instruction, Module, instruction

ARITHMETIC = (
    *(Op.F_ADD, Op.F_SUB, Op.F_MUL, Op.F_DIV, Op.F_REM, Op.F_MOD, Op.DOT),
    *(Op.VECTOR_TIMES_SCALAR, Op.VECTOR_TIMES_MATRIX, Op.MATRIX_TIMES_VECTOR),
)
INEXACT_FUNCTIONS = (*range(11, 33), 46, 49, 50, *range(66, 70), 71, 72)
"""Of GLSL.std.450: from Radians to InverseSqrt, then FMix, SmoothStep, Fma and geometry."""
SHARES = (-1, -0.75, -0.5, 0.5, 0.75, 1)
"""Of the greatest error. Equal errors would cancel in just the differences that matter."""
HALF_UNITS = 1
"""A half has too few bits for more."""


def round_differently(spirv: bytes, pattern: int, units: int) -> bytes:
    """The same pattern with `-units` errs the other way everywhere."""
    module, source = Module(spirv), random.Random(pattern)
    edit = Edit(module)

    def disturb(i: Instruction) -> list[Instruction]:
        if not (places := _inexact_operands(module, i)):
            return [i]
        operands, at, scaled = list(i.operands), source.choice(places), edit.new_id()
        type = module.type_of(operands[at])
        errors = [round(units * source.choice(SHARES)) for _ in range(module.lanes(type))]
        factor = _factor(module, edit, type, errors)
        scaling = instruction(Op.F_MUL, type, scaled, operands[at], factor)
        operands[at] = scaled
        return [scaling, instruction(i.op, *operands)]

    edit.rewrite(disturb)
    return edit.binary()


def _inexact_operands(module: Module, i: Instruction) -> list[int]:
    is_function = i.op == Op.EXT_INST and i.operands[3] in INEXACT_FUNCTIONS
    if i.op not in ARITHMETIC and not is_function:
        return []
    places = range(4 if is_function else 2, len(i.operands))
    return [at for at in places if _is_float(module, module.type_of(i.operands[at]))]


def _is_float(module: Module, type: int) -> bool:
    return module.types[type].op != Op.TYPE_MATRIX and module.scalar(type).op == Op.TYPE_FLOAT


def _factor(module: Module, edit: Edit, type: int, errors: list[int]) -> int:
    op, operands = module.types[type]
    if op == Op.TYPE_VECTOR:
        lanes = [_factor(module, edit, operands[0], [error]) for error in errors]
        return edit.constant(Op.CONSTANT_COMPOSITE, type, *lanes)
    half_error = max(-HALF_UNITS, min(errors[0], HALF_UNITS))
    by_bits = {
        16: struct.pack("<exx", 1 + half_error * 2**-10),
        32: struct.pack("<f", 1 + errors[0] * 2**-23),
        64: struct.pack("<d", 1 + errors[0] * 2**-52),
    }
    return edit.constant(Op.CONSTANT, type, *memoryview(by_bits[operands[0]]).cast("I"))
