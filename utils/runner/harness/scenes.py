"""Reads a pipeline's acceleration structures."""

from dataclasses import dataclass

from .buffers import Buffer
from .nodes import Node, allow, flags, number, truth

IDENTITY = [1.0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]
VERTEX_FORMATS = {
    "RGB32Float": (106, 12),
    "RGBA32Float": (106, 16),
    "RG32Float": (103, 8),
    "RGBA16Float": (97, 8),
    "RG16Float": (83, 4),
    "RGBA16Snorm": (92, 8),
    "RG16Snorm": (78, 4),
}
"""The VkFormat of the position, and the size of a vertex."""
INDEX_FORMATS = ["uint16", "uint32"]
"""In the order of VkIndexType."""
INSTANCE_FLAGS = {
    "None": 0,
    "TriangleCullDisable": 1,
    "TriangleFrontCounterclockwise": 2,
    "ForceOpaque": 4,
    "ForceNonOpaque": 8,
}
OPAQUE, NO_DUPLICATE_ANY_HIT = 1, 2
BOX_SIZE = 24


@dataclass(frozen=True)
class Indices:
    buffer: Buffer
    type: int
    count: int


@dataclass(frozen=True)
class Geometry:
    data: Buffer
    stride: int
    count: int
    flags: int
    vertex_format: int | None = None
    """None for boxes."""
    indices: Indices | None = None
    transform: list[float] | None = None


@dataclass(frozen=True, eq=False)
class BottomLevel:
    geometries: list[Geometry]


@dataclass(frozen=True)
class Instance:
    bottom: BottomLevel
    id: int
    mask: int
    first_hit_group: int
    flags: int
    transform: list[float]


@dataclass(frozen=True)
class Scene:
    members: list[list[Instance]]
    """One top level for each member of a resource array; otherwise just one."""


def parse(node: Node, buffers: dict[str, Buffer]) -> dict[str, Scene]:
    allow(node, "BLAS TLAS")
    bottoms = {bottom["Name"]: _bottom(bottom, buffers) for bottom in node.get("BLAS", [])}
    return {top["Name"]: _scene(top, bottoms) for top in node.get("TLAS", [])}


def _bottom(node: Node, buffers: dict[str, Buffer]) -> BottomLevel:
    allow(node, "Name Triangles AABBs")
    triangles = [_triangles(geometry, buffers) for geometry in node.get("Triangles", [])]
    boxes = [_boxes(geometry, buffers) for geometry in node.get("AABBs", [])]
    if triangles and boxes:
        raise ValueError(f"{node['Name']} has both triangles and boxes")
    return BottomLevel(triangles or boxes)


def _geometry_flags(node: Node) -> int:
    """An any-hit shader runs once for each primitive, so that a test can count its calls."""
    return NO_DUPLICATE_ANY_HIT | (OPAQUE if truth(node, "Opaque", True) else 0)


def _count(node: Node, key: str, buffer: Buffer, size: int) -> int:
    room = len(buffer.elements[0]) // size if size else 0
    if not 0 < (count := number(node, key, room)) <= room:
        raise ValueError(f"{buffer.name} does not have the {key} {count}")
    return count


def _transform(node: Node) -> list[float]:
    rows = [float(value) for value in node.get("Transform", IDENTITY)]
    if len(rows) != len(IDENTITY):
        raise ValueError("a Transform has three rows of four numbers")
    return rows


def _indices(node: Node, buffer: Buffer) -> Indices:
    type = INDEX_FORMATS.index(node.get("IndexFormat", f"uint{8 * buffer.format.size}").lower())
    return Indices(buffer, type, _count(node, "IndexCount", buffer, 2 << type))


def _triangles(node: Node, buffers: dict[str, Buffer]) -> Geometry:
    allow(
        node,
        "VertexBuffer VertexFormat VertexStride VertexCount IndexBuffer IndexFormat IndexCount "
        "Transform Opaque",
    )
    vertices = buffers[node["VertexBuffer"]]
    format, size = VERTEX_FORMATS[node.get("VertexFormat", "RGB32Float")]
    stride = number(node, "VertexStride", size)
    return Geometry(
        data=vertices,
        stride=stride,
        count=_count(node, "VertexCount", vertices, stride),
        flags=_geometry_flags(node),
        vertex_format=format,
        indices=_indices(node, buffers[node["IndexBuffer"]]) if "IndexBuffer" in node else None,
        transform=_transform(node) if "Transform" in node else None,
    )


def _boxes(node: Node, buffers: dict[str, Buffer]) -> Geometry:
    allow(node, "AABBBuffer AABBCount AABBStride Opaque")
    boxes, stride = buffers[node["AABBBuffer"]], number(node, "AABBStride", BOX_SIZE)
    return Geometry(boxes, stride, _count(node, "AABBCount", boxes, stride), _geometry_flags(node))


def _scene(node: Node, bottoms: dict[str, BottomLevel]) -> Scene:
    allow(node, "Name ArraySize Instances")
    listed = node.get("Instances", [])
    members = listed if listed and isinstance(listed[0], list) else [listed]
    if len(members) != number(node, "ArraySize", 1):
        raise ValueError(f"{node['Name']} needs a list of Instances for each member")
    return Scene([[_instance(instance, bottoms) for instance in member] for member in members])


def _instance(node: Node, bottoms: dict[str, BottomLevel]) -> Instance:
    allow(
        node,
        "BLAS InstanceID InstanceMask InstanceContributionToHitGroupIndex InstanceFlags Transform",
    )
    return Instance(
        bottom=bottoms[node["BLAS"]],
        id=number(node, "InstanceID", 0),
        mask=number(node, "InstanceMask", 0xFF),
        first_hit_group=number(node, "InstanceContributionToHitGroupIndex", 0),
        flags=flags(node, "InstanceFlags", INSTANCE_FLAGS),
        transform=_transform(node),
    )
