"""Links the DXIL signatures of a draw's stages as Direct3D does."""

import itertools

from . import container
from .draws import Draw
from .opcodes import Capability, Decoration, Storage
from .spirv import Module
from .verdict import Stop, Verdict

PAYLOAD_SIZE_AT = {"Amplification": 4, "Mesh": 12}
"""In the part PSV0."""


def attribute_registers(vertex: bytes, draw: Draw) -> list[int | None]:
    inputs = container.signature(vertex, b"ISG1")
    found = [inputs.pop(attribute.semantic, None) for attribute in draw.attributes]
    for (name, index), element in inputs.items():
        if not element.is_system_value:
            raise Stop(Verdict.WRONG, f"the pipeline has no attribute {name}{index}")
    return [element.register if element else None for element in found]


def check(stages: list[str], containers: list[bytes]) -> None:
    """Direct3D refuses a shader that expects a value in another place than it is put."""
    for stage, (first, second) in zip(stages, itertools.pairwise(containers)):
        outputs = container.signature(first, b"OSG1")
        if stage == "Mesh":
            outputs |= container.signature(first, b"PSG1")
        for (name, index), wanted in container.signature(second, b"ISG1").items():
            given = outputs.get((name, index))
            if given is None and wanted.is_system_value:
                continue
            if given is None or not (stage == "Mesh" or _covers(given, wanted)):
                detail = f"the two shaders' signatures disagree about {name}{index}"
                raise Stop(Verdict.WRONG, detail)
        if stage == "Hull":
            if container.signature(first, b"PSG1") != container.signature(second, b"PSG1"):
                raise Stop(Verdict.WRONG, "the two shaders' patch constants differ")
        if stage == "Amplification" and _payload(second, "Mesh") not in (0, _payload(first, stage)):
            raise Stop(Verdict.WRONG, "the two shaders' payloads differ in size")


def _payload(code: bytes, stage: str) -> int:
    at = PAYLOAD_SIZE_AT[stage]
    return int.from_bytes((container.part(code, b"PSV0") or b"")[at : at + 4], "little")


def _covers(given: container.Element, wanted: container.Element) -> bool:
    return given.register == wanted.register and not wanted.mask & ~given.mask


def join_by_semantic(mesh: Module, pixel: Module) -> None:
    """A mesh shader's outputs are found by semantic, which dxil-spirv leaves to its caller."""
    outputs = mesh.located(Storage.OUTPUT)
    for name, input in pixel.located(Storage.INPUT).items():
        if (output := outputs.get(name)) is None:
            raise Stop(Verdict.WRONG, f"the two shaders' signatures disagree about {name}")
        for decoration in (Decoration.LOCATION, Decoration.COMPONENT):
            pixel.decorate(input, decoration, mesh.decoration(output, decoration) or 0)
        if mesh.is_decorated(output, Decoration.PER_PRIMITIVE):
            pixel.raise_version()
            pixel.require(Capability.MESH_SHADING, "SPV_EXT_mesh_shader")
            pixel.decorate(input, Decoration.PER_PRIMITIVE)
