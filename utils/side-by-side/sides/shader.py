"""One compiler's shader, as SPIR-V, and what it needs in order to run."""

from harness.opcodes import DISCARDS, WAVE_OPERATIONS, Mode, Op, Stage, Storage

from . import resources, varyings
from .module import Module, text
from .verdict import Stop, Verdict


class Shader:
    def __init__(self, spirv: bytes, from_dxil: bool) -> None:
        self.from_dxil = from_dxil
        self.module = module = Module(spirv)
        entries = module.all(Op.ENTRY_POINT)
        if len(entries) != 1 or entries[0][0] not in list(Stage):
            raise Stop(Verdict.UNSUPPORTED, "it is not one compute, vertex or pixel shader")
        self.stage, self.function = Stage(entries[0][0]), entries[0][1]
        self.entry = text(entries[0][2:])
        self.variables = resources.variables(module, from_dxil)
        self.inputs = varyings.rows(module, Storage.INPUT)
        self.outputs = varyings.rows(module, Storage.OUTPUT)

    @property
    def threads(self) -> tuple[int, ...]:
        return self.module.modes.get(Mode.LOCAL_SIZE, (1, 1, 1))

    @property
    def uses_waves(self) -> bool:
        return any(i.op in WAVE_OPERATIONS for i in self.module.code)

    @property
    def decides_depth(self) -> bool:
        discards = any(i.op in DISCARDS for i in self.module.code)
        return discards or Mode.DEPTH_REPLACING in self.module.modes

    def take_slots_of(self, peer: "Shader") -> None:
        self.inputs = varyings.in_slots_of(peer.inputs, self.inputs)
        if self.stage == Stage.VERTEX:
            self.outputs = varyings.in_slots_of(peer.outputs, self.outputs)
