"""Reads a pipeline's Buffers."""

from dataclasses import dataclass, field

from .images import TEXTURES, Shape
from .nodes import Node, number
from .scalars import FORMATS, Format


@dataclass
class Buffer:
    """Holds the initial contents until a run replaces them."""

    name: str
    format: Format
    channels: int
    stride: int
    elements: list[bytes]
    """One entry for each member of a resource array; otherwise just one."""
    shape: Shape | None = None
    counters: list[int] = field(default_factory=list)

    @property
    def texel_size(self) -> int:
        return self.format.size * self.channels


def parse(node: Node) -> Buffer:
    scalar = FORMATS[node["Format"]]
    count = number(node, "ArraySize", 1)
    if size := number(node, "FillSize", 0):
        elements = [(scalar.encode(node.get("FillValue", "0")) * size)[:size]] * count
    else:
        rows = node["Data"] if count > 1 else [node["Data"]]
        elements = [b"".join(map(scalar.encode, row)) for row in rows]
    channels, stride = number(node, "Channels", 1), number(node, "Stride", 0)
    shape = None
    if props := node.get("OutputProps"):
        keys = "Width", "Height", "Depth", "ArraySlices", "MipLevels", "SampleCount"
        shape = Shape(*(number(props, key, 1) for key in keys))
    return Buffer(node["Name"], scalar, channels, stride, elements, shape)


def as_image(buffer: Buffer, kind: str) -> Buffer:
    """Insists that the buffer can be a texture of this kind."""
    if not buffer.shape or not buffer.shape.fits(TEXTURES[kind]):
        raise ValueError(f"the OutputProps of {buffer.name} do not suit a {kind}")
    size = buffer.shape.texels * buffer.texel_size
    if any(len(data) != size for data in buffer.elements):
        raise ValueError(f"the OutputProps of {buffer.name} need {size} bytes")
    return buffer
