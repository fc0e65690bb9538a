"""Reads the Bindings of a pipeline that draws."""

from dataclasses import dataclass

from .buffers import Buffer, as_image
from .nodes import Node, allow, number
from .scalars import FORMATS, Format, parse_integer
from .verdict import Stop, Verdict

TOPOLOGIES = (
    "PointList LineList LineStrip TriangleList TriangleStrip TriangleFan LineListAdjacency "
    "LineStripAdjacency TriangleListAdjacency TriangleStripAdjacency PatchList"
).split()
"""In the order of VkPrimitiveTopology."""


@dataclass(frozen=True)
class Attribute:
    semantic: tuple[str, int]
    """The name, in upper case, and the index."""
    format: Format
    channels: int
    offset: int


@dataclass(frozen=True)
class Draw:
    vertices: Buffer | None
    stride: int
    attributes: list[Attribute]
    targets: list[Buffer]
    depth: Buffer | None
    stencil: Buffer | None
    samples: int
    topology: int
    control_points: int
    vertex_count: int | None
    """None for meshes."""
    instance_count: int
    view_count: int
    viewports: list[list[int]]
    shading_rate: list[int]


def parse(node: Node, parameters: Node, stages: list[str], buffers: dict[str, Buffer]) -> Draw:
    allow(
        node,
        "VertexBuffer VertexAttributes RenderTarget RenderTargets DepthBuffer StencilBuffer "
        "SampleCount Topology PatchControlPoints ViewCount Viewports ShadingRate",
    )
    attributes = [_attribute(attribute) for attribute in node.get("VertexAttributes", [])]
    vertices = buffers[node["VertexBuffer"]] if attributes else None
    stride = max((a.offset + a.channels * a.format.size for a in attributes), default=0)
    count = None
    if vertices and "VertexCount" not in parameters:
        count = len(vertices.elements[0]) // stride
    elif "Vertex" in stages:
        count = parse_integer(parameters["VertexCount"])
    names = node.get("RenderTargets") or [node["RenderTarget"]]
    targets = [as_image(buffers[name], "Texture2DArray") for name in names]
    depth, stencil = (
        as_image(buffers[node[key]], "Texture2DArray") if key in node else None
        for key in ("DepthBuffer", "StencilBuffer")
    )
    if depth and stencil:
        raise Stop(Verdict.SKIP, "a draw cannot keep both depth and stencil")
    if stencil and stencil.shape and stencil.shape.slices > 1:
        if stencil.shape.width * stencil.shape.height % 4:
            raise ValueError(f"Vulkan needs each slice of {stencil.name} to be whole words")
    samples = number(node, "SampleCount", 1)
    if samples > 1 and (depth or stencil or not all(t.format.reads_as_float for t in targets)):
        raise Stop(Verdict.SKIP, "samples of depth or of integers cannot be averaged")
    has_patches = "Hull" in stages
    return Draw(
        vertices=vertices,
        stride=stride,
        attributes=attributes,
        targets=targets,
        depth=depth,
        stencil=stencil,
        samples=samples,
        topology=TOPOLOGIES.index(
            node.get("Topology", "PatchList" if has_patches else "TriangleList")
        ),
        control_points=parse_integer(node["PatchControlPoints"]) if has_patches else 0,
        vertex_count=count,
        instance_count=number(parameters, "InstanceCount", 1),
        view_count=number(node, "ViewCount", 0),
        viewports=[_numbers(viewport, 4) for viewport in node.get("Viewports", [])],
        shading_rate=_numbers(node["ShadingRate"], 2) if "ShadingRate" in node else [],
    )


def _numbers(words: list[str], count: int) -> list[int]:
    if len(words) != count:
        raise ValueError(f"{words} is not {count} numbers")
    return list(map(parse_integer, words))


def _attribute(node: Node) -> Attribute:
    name = node["Name"].rstrip("0123456789")
    semantic = name.upper(), int(node["Name"][len(name) :] or 0)
    format = FORMATS[node["Format"]]
    return Attribute(semantic, format, number(node, "Channels", 1), number(node, "Offset", 0))
