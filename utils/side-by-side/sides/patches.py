"""The changes that both shaders get before they run."""

from .module import Edit, Instruction, instruction
from .opcodes import ACCESS_CHAINS, Decoration, Mode, Op, Stage
from .shader import Shader
from .words import WORD

TRANSFORM_FEEDBACK = 53


def prepare(shader: Shader) -> bytes:
    edit = Edit(shader.module)
    _bind_in_order(shader, edit)
    _wrap_descriptor_indices(shader, edit)
    if shader.stage == Stage.VERTEX and shader.outputs:
        _capture_outputs(shader, edit)
    return edit.binary()


def captured_words(shader: Shader) -> int:
    """For each vertex."""
    return sum(row.lanes for row in shader.outputs)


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
        type, wrapped = module.type_of(index), edit.new_id()
        high_word = [0] * (module.types[type].operands[0] // 64)
        count = edit.constant(Op.CONSTANT, type, counts[array], *high_word)
        if module.decoration(index, Decoration.NON_UNIFORM) is not None:
            edit.decorate(wrapped, Decoration.NON_UNIFORM)
        return [
            instruction(Op.S_MOD, type, wrapped, index, count),
            instruction(i.op, pointer_type, result, array, wrapped, *rest),
        ]

    edit.rewrite(wrap)


def _capture_outputs(shader: Shader, edit: Edit) -> None:
    """Transform feedback sees every vertex, wherever random matrices put it."""
    edit.add_after(Op.CAPABILITY, instruction(Op.CAPABILITY, TRANSFORM_FEEDBACK))
    edit.add_after(Op.ENTRY_POINT, instruction(Op.EXECUTION_MODE, shader.function, Mode.XFB))
    offset, offsets = 0, dict[int, int]()
    for row in shader.outputs:
        offsets.setdefault(row.variable, offset)
        offset += row.lanes * WORD
    for variable, start in offsets.items():
        edit.decorate(variable, Decoration.XFB_BUFFER, 0)
        edit.decorate(variable, Decoration.XFB_STRIDE, offset)
        edit.decorate(variable, Decoration.OFFSET, start)
