"""The changes that both shaders get before they run."""

from harness.opcodes import ACCESS_CHAINS, Capability, Decoration, Mode, Op, Stage

from .module import Edit, Instruction, Module, instruction
from .shader import Shader
from .varyings import LANES
from .words import WORD


def prepare(shader: Shader) -> bytes:
    edit = Edit(shader.module)
    _use_default_precision(edit)
    _bind_in_order(shader, edit)
    _wrap_descriptor_indices(shader, edit)
    _write_whole_texels(shader.module, edit)
    if shader.stage == Stage.VERTEX and shader.outputs:
        _capture_outputs(shader, edit)
    return edit.binary()


def captured_words(shader: Shader) -> int:
    """For each vertex."""
    return sum(row.lanes for row in shader.outputs)


def wrap_index(module: Module, edit: Edit, index: int, count: int) -> Instruction:
    """The instruction that brings an index into an array."""
    type = module.type_of(index)
    high_word = [0] * (module.types[type].operands[0] // 64)
    divisor = edit.constant(Op.CONSTANT, type, count, *high_word)
    return instruction(Op.S_MOD, type, edit.new_id(), index, divisor)


def _use_default_precision(edit: Edit) -> None:
    # `min16float` allows any precision from 16 bits up, so it would only add noise.
    edit.remove(Op.DECORATE, 1, Decoration.RELAXED_PRECISION)
    # dxil-spirv asks for this wherever there are halves, and lavapipe does not promise it.
    edit.remove(Op.CAPABILITY, 0, Capability.DENORM_PRESERVE)
    edit.remove(Op.EXECUTION_MODE, 1, Mode.DENORM_PRESERVE)


def _bind_in_order(shader: Shader, edit: Edit) -> None:
    """Real shaders put several descriptors at one binding, and use more sets than a device has."""
    for binding, variable in enumerate(shader.variables):
        if variable.shape.descriptor is not None:
            edit.decorate(variable.id, Decoration.DESCRIPTOR_SET, 0)
            edit.decorate(variable.id, Decoration.BINDING, binding)


def _wrap_descriptor_indices(shader: Shader, edit: Edit) -> None:
    """Robust access does not cover an index past an array of descriptors."""
    module = shader.module
    counts = {variable.id: variable.count for variable in shader.variables if variable.is_array}

    def wrap(i: Instruction) -> list[Instruction]:
        if i.op not in ACCESS_CHAINS or i.operands[2] not in counts:
            return [i]
        pointer_type, result, array, index, *rest = i.operands
        if module.constants.get(index, counts[array]) < counts[array]:
            return [i]
        wrapping = wrap_index(module, edit, index, counts[array])
        wrapped = wrapping.operands[1]
        if module.decoration(index, Decoration.NON_UNIFORM) is not None:
            edit.decorate(wrapped, Decoration.NON_UNIFORM)
        return [wrapping, instruction(i.op, pointer_type, result, array, wrapped, *rest)]

    edit.rewrite(wrap)


def _write_whole_texels(module: Module, edit: Edit) -> None:
    """DXC writes three lanes to a RWTexture2D<float3>, and no format has just three."""

    def widen(i: Instruction) -> list[Instruction]:
        if i.op != Op.IMAGE_WRITE or module.lanes(module.type_of(i.operands[2])) != LANES - 1:
            return [i]
        image, place, texel, *rest = i.operands
        scalar, whole = module.types[module.type_of(texel)].operands[0], edit.new_id()
        type = edit.type(Op.TYPE_VECTOR, scalar, LANES)
        zero = edit.constant(Op.CONSTANT, scalar, 0)
        return [
            instruction(Op.COMPOSITE_CONSTRUCT, type, whole, texel, zero),
            instruction(i.op, image, place, whole, *rest),
        ]

    edit.rewrite(widen)


def _capture_outputs(shader: Shader, edit: Edit) -> None:
    """Transform feedback sees every vertex, wherever random matrices put it."""
    edit.add_after(Op.CAPABILITY, instruction(Op.CAPABILITY, Capability.TRANSFORM_FEEDBACK))
    edit.add_after(Op.ENTRY_POINT, instruction(Op.EXECUTION_MODE, shader.function, Mode.XFB))
    offset, offsets = 0, dict[int, int]()
    for row in shader.outputs:
        offsets.setdefault(row.variable, offset)
        offset += row.lanes * WORD
    for variable, start in offsets.items():
        edit.decorate(variable, Decoration.XFB_BUFFER, 0)
        edit.decorate(variable, Decoration.XFB_STRIDE, offset)
        edit.decorate(variable, Decoration.OFFSET, start)
