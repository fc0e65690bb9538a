"""The descriptors and push constants that a module declares."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from harness.opcodes import ACCESS_CHAINS, ARRAYS, DEPTH_COMPARISONS, Decoration, Op, Storage
from harness.spirv import Descriptor

from .module import Module
from .verdict import Stop, Verdict

UNBOUNDED_COUNT = 16
DIM_BUFFER = 5
DXIL_SPIRV_COUNTER = "AtomicCounterSSBO"
BY_IS_BUFFER_AND_SAMPLED = {
    (False, 1): Descriptor.SAMPLED_IMAGE,
    (False, 2): Descriptor.STORAGE_IMAGE,
    (True, 1): Descriptor.UNIFORM_TEXEL_BUFFER,
    (True, 2): Descriptor.STORAGE_TEXEL_BUFFER,
}


class Shape(NamedTuple):
    """What two variables must have in common to stand for the same object."""

    descriptor: Descriptor | None
    """None for the push constants."""
    dim: int | None = None
    is_array: bool = False
    is_multisampled: bool = False
    holds_floats: bool = False


@dataclass(frozen=True)
class Variable:
    id: int
    name: str
    place: tuple[int | str | None, ...]
    shape: Shape
    type: int
    """Of one descriptor."""
    count: int
    is_array: bool
    is_signed: bool = False
    format: int = 0
    """SPIR-V's image format."""


def variables(module: Module, from_dxil: bool) -> list[Variable]:
    found: list[Variable] = []
    for _, id, storage, *_ in module.all(Op.VARIABLE):
        if storage != Storage.PUSH_CONSTANT and module.decoration(id, Decoration.BINDING) is None:
            continue
        variable = _variable(module, id, storage)
        if from_dxil and module.names.get(variable.type) == DXIL_SPIRV_COUNTER:
            # A counter is declared straight after the UAV that it belongs to.
            name, place = f"counter.var.{found[-1].name}", (*found[-1].place, "counter")
            variable = replace(variable, name=name, place=place)
        elif from_dxil and module.decoration(id, Decoration.RESTRICT) is not None:
            # t0 and u0 have the same binding, but only an SRV's buffer is Restrict.
            variable = replace(variable, place=(*variable.place, "t"))
        found.append(variable)
    return found


def _variable(module: Module, id: int, storage: int) -> Variable:
    type, count = module.pointee(id), 1
    op, operands = module.types.get(type, (0, ()))
    if is_array := op in ARRAYS:
        type = operands[0]
        count = module.constants[operands[1]] if op == Op.TYPE_ARRAY else UNBOUNDED_COUNT
    name = module.names.get(id, "")
    place = tuple(module.decoration(id, d) for d in (Decoration.DESCRIPTOR_SET, Decoration.BINDING))
    shape = _shape(module, type, storage)
    if not shape:
        raise Stop(Verdict.UNSUPPORTED, f"the type of the resource {name or place}")
    variable = Variable(id, name, place, shape, type, count, is_array)
    if shape.dim is None:
        return variable
    texel, *_, format = module.types[type].operands[:7]
    is_signed = module.types[texel].operands[1:] == (1,)
    return replace(variable, is_signed=is_signed, format=format)


def _shape(module: Module, type: int, storage: int) -> Shape | None:
    op, operands = module.types.get(type, (0, ()))
    if op == Op.TYPE_SAMPLER:
        return Shape(Descriptor.SAMPLER)
    if op == Op.TYPE_ACCELERATION_STRUCTURE:
        return Shape(Descriptor.ACCELERATION_STRUCTURE)
    if op == Op.TYPE_STRUCT:
        is_old_style = module.decoration(type, Decoration.BUFFER_BLOCK) is not None
        if storage == Storage.STORAGE_BUFFER or is_old_style:
            return Shape(Descriptor.STORAGE_BUFFER)
        return Shape(Descriptor.UNIFORM_BUFFER if storage == Storage.UNIFORM else None)
    if op != Op.TYPE_IMAGE or operands[1] > DIM_BUFFER:
        return None
    texel, dim, _, arrayed, multisampled, sampled = operands[:6]
    descriptor = BY_IS_BUFFER_AND_SAMPLED.get((dim == DIM_BUFFER, sampled))
    if descriptor is None or module.types[texel].operands[0] != 32:
        return None
    holds_floats = module.types[texel].op == Op.TYPE_FLOAT
    return Shape(descriptor, dim, bool(arrayed), bool(multisampled), holds_floats)


def declared_size(module: Module, type: int, matrix_stride: int = 0) -> int:
    """In bytes; a matrix counts as four rows."""
    op, operands = module.types[type]
    if op == Op.TYPE_STRUCT:
        of_member = module.member_decorations.get
        ends = (
            of_member((type, n, Decoration.OFFSET), 0)
            + declared_size(module, member, of_member((type, n, Decoration.MATRIX_STRIDE), 0))
            for n, member in enumerate(operands)
        )
        return max(ends, default=0)
    if op in ARRAYS:
        count = module.constants[operands[1]] if op == Op.TYPE_ARRAY else 1
        return count * (module.decoration(type, Decoration.ARRAY_STRIDE) or 0)
    if op == Op.TYPE_MATRIX:
        return 4 * matrix_stride
    return module.scalar(type).operands[0] // 8 * module.lanes(type)


class Sampling(NamedTuple):
    """The variables of one texture operation."""

    image: int
    sampler: int
    compares: bool


def samplings(module: Module) -> set[Sampling]:
    comparing = {i.operands[2] for i in module.code if i.op in DEPTH_COMPARISONS}
    pairs = (i.operands[1:] for i in module.code if i.op == Op.SAMPLED_IMAGE)
    return {
        Sampling(_origin(module, image), _origin(module, sampler), result in comparing)
        for result, image, sampler in pairs
    }


def written_texels(module: Module) -> list[tuple[int, int]]:
    """The variable and the value of each write to a texture or a typed buffer."""
    writes = (i.operands for i in module.code if i.op == Op.IMAGE_WRITE)
    return [(_origin(module, operands[0]), operands[2]) for operands in writes]


def lanes_before_repeats(module: Module, texel: int) -> int:
    """DXIL writes four lanes, and repeats the first in those that the texel's type lacks."""
    op, (type, _, *parts) = module.values[texel]
    if op not in (Op.COMPOSITE_CONSTRUCT, Op.CONSTANT_COMPOSITE) or len(parts) < module.lanes(type):
        return module.lanes(type)
    return max((n + 1 for n, part in enumerate(parts) if part != parts[0]), default=1)


def _origin(module: Module, value: int) -> int:
    while module.values[value].op in (Op.LOAD, Op.COPY_OBJECT, *ACCESS_CHAINS):
        value = module.values[value].operands[2]
    return value
