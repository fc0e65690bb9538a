"""The formats and the sizes of textures, typed buffers and attributes."""

from typing import NamedTuple

from harness import images

from .resources import Shape
from .words import Kind

SIDE, LAYERS, SAMPLES = 32, 4, 4
SCALARS = ("uint", "int", "float")
"""In the order of Vulkan's formats."""


class Texel(NamedTuple):
    words: int
    kind: Kind
    vk_format: int
    """The unsigned one, for integers."""


def vk_format(lanes: int, scalar: str) -> int:
    """Of 32 bits a lane."""
    return 98 + 3 * (lanes - 1) + SCALARS.index(scalar)


def floats(lanes: int) -> Texel:
    return Texel(lanes, Kind.FLOAT, vk_format(lanes, "float"))


def integers(lanes: int) -> Texel:
    return Texel(lanes, Kind.INTEGER, vk_format(lanes, "uint"))


DEPTH = Texel(1, Kind.FLOAT, 126)
BY_IMAGE_FORMAT = {
    1: floats(4),
    2: Texel(2, Kind.HALVES, 97),
    3: floats(1),
    4: Texel(1, Kind.INTEGER, 37),
    6: floats(2),
    7: Texel(1, Kind.HALVES, 83),
    21: integers(4),
    24: integers(1),
    25: integers(2),
    30: integers(4),
    33: integers(1),
    35: integers(2),
}
EXTENT_BY_DIM = {0: (SIDE, 1, 1), 1: (SIDE, SIDE, 1), 2: (16, 16, 8), 3: (8, 8, 1)}


def texture_of(shape: Shape) -> images.Texture | None:
    wanted = shape.dim, shape.is_array, shape.is_multisampled
    known = images.TEXTURES.values()
    return next((t for t in known if (t.dim, t.is_array, t.is_multisampled) == wanted), None)


def extent_of(texture: images.Texture, has_levels: bool) -> images.Shape:
    width, height, depth = EXTENT_BY_DIM[texture.dim]
    slices = texture.faces * (LAYERS if texture.is_array else 1)
    if texture.is_multisampled:
        return images.Shape(width, height, depth, slices, 1, SAMPLES)
    return images.Shape(width, height, depth, slices, width.bit_length() if has_levels else 1)
