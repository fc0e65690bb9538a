"""One compiler's shader, as SPIR-V, and what it needs in order to run."""

from harness.opcodes import DISCARDS, WAVE_OPERATIONS, Mode, Stage, Storage
from harness.spirv import Descriptor

from . import emulation, resources, varyings
from .module import Module, only_entry
from .verdict import Stop, Verdict


class Shader:
    def __init__(self, spirv: bytes, from_dxil: bool, entry: str | None) -> None:
        """`entry` chooses among several."""
        self.from_dxil = from_dxil
        module = Module(spirv) if entry is None else only_entry(Module(spirv), entry)
        self.model = module.entries[0].model if len(module.entries) == 1 else None
        if self.model in list(emulation.Model):
            module = Module(emulation.as_compute(module))
        elif self.model not in list(Stage):
            raise Stop(Verdict.UNSUPPORTED, "it has no entry point of a known stage")
        self.module = module
        stage, self.function, self.entry, _ = module.entries[0]
        self.stage = Stage(stage)
        self.variables = resources.variables(module, from_dxil)
        self.inputs = varyings.rows(module, Storage.INPUT)
        self.outputs = varyings.rows(module, Storage.OUTPUT)

    @property
    def threads(self) -> tuple[int, ...]:
        return self.module.modes.get(Mode.LOCAL_SIZE, (1, 1, 1))

    @property
    def needs_usual_waves(self) -> bool:
        """lavapipe builds empty acceleration structures with narrow ones."""
        descriptors = (variable.shape.descriptor for variable in self.variables)
        has_waves = any(i.op in WAVE_OPERATIONS for i in self.module.code)
        return has_waves or Descriptor.ACCELERATION_STRUCTURE in descriptors

    @property
    def decides_depth(self) -> bool:
        discards = any(i.op in DISCARDS for i in self.module.code)
        return discards or Mode.DEPTH_REPLACING in self.module.modes

    def take_slots_of(self, peer: "Shader") -> None:
        self.inputs = varyings.in_slots_of(peer.inputs, self.inputs)
        if self.stage == Stage.VERTEX:
            self.outputs = varyings.in_slots_of(peer.outputs, self.outputs)
