"""Reads a ray tracing pipeline: its hit groups and its shader binding table."""

from dataclasses import dataclass
from enum import IntEnum

from .buffers import Buffer
from .nodes import Node, allow, flags, number
from .scalars import parse_integer
from .stages import Shader

TABLES = {"RayGen": "RayGeneration", "Miss": "Miss", "HitGroup": "HitGroup", "Callable": "Callable"}
"""What the records of each table name, in the order of vkrun's numbers."""
HIT_STAGES = ["ClosestHit", "AnyHit", "Intersection"]
PIPELINE_FLAGS = {
    "None": 0,
    "SkipTriangles": 0x1000,
    "SkipProceduralPrimitives": 0x2000,
    "SkipAABBs": 0x2000,
}
"""The values are those of VkPipelineCreateFlagBits."""


class GroupType(IntEnum):
    """The values are those of VkRayTracingShaderGroupTypeKHR."""

    GENERAL = 0
    TRIANGLES = 1
    PROCEDURAL = 2


@dataclass(frozen=True)
class Group:
    type: GroupType
    shaders: list[int | None]
    """Places in the pipeline's list: of the general shader, then of each of HIT_STAGES."""


@dataclass(frozen=True)
class Record:
    table: int
    group: int
    data: bytes


@dataclass(frozen=True)
class Trace:
    groups: list[Group]
    records: list[Record]
    recursion: int
    flags: int


def parse(root: Node, shaders: list[Shader], buffers: dict[str, Buffer]) -> Trace:
    config = root.get("RayTracingPipelineConfig", {})
    # Vulkan finds the two sizes itself.
    allow(
        config, "MaxTraceRecursionDepth MaxPayloadSizeInBytes MaxAttributeSizeInBytes PipelineFlags"
    )
    groups = {
        (shader.stage, shader.entry): Group(GroupType.GENERAL, [place, None, None, None])
        for place, shader in enumerate(shaders)
        if shader.stage not in HIT_STAGES
    }
    groups |= {("HitGroup", n["Name"]): _hit_group(n, shaders) for n in root.get("HitGroups", [])}
    return Trace(
        groups=list(groups.values()),
        records=_records(root["ShaderBindingTable"], list(groups), buffers),
        recursion=number(config, "MaxTraceRecursionDepth", 1),
        flags=flags(config, "PipelineFlags", PIPELINE_FLAGS),
    )


def _hit_group(node: Node, shaders: list[Shader]) -> Group:
    allow(node, "Name Type ClosestHit AnyHit Intersection")
    type = GroupType.PROCEDURAL if "Intersection" in node else GroupType.TRIANGLES
    if not node.get("Type", type.name).upper().startswith(type.name):
        raise ValueError(f"the Type of {node['Name']} does not suit its shaders")
    places = [shaders.index(Shader(s, node[s])) if s in node else None for s in HIT_STAGES]
    return Group(type, [None, *places])


def _records(node: Node, groups: list[tuple[str, str]], buffers: dict[str, Buffer]) -> list[Record]:
    allow(node, " ".join(TABLES))
    tables = node | {"RayGen": [node["RayGen"]]}
    return [
        Record(table, groups.index((kind, record["ShaderName"])), _record_data(record, buffers))
        for table, (key, kind) in enumerate(TABLES.items())
        for record in tables.get(key, [])
    ]


def _record_data(node: Node, buffers: dict[str, Buffer]) -> bytes:
    allow(node, "ShaderName LocalRootData Record")
    if "Record" in node:
        return buffers[node["Record"]].elements[0]
    return bytes(map(parse_integer, node.get("LocalRootData", [])))
