"""The kinds of texture, the shape of their data, and samplers."""

from dataclasses import dataclass
from enum import IntEnum


class View(IntEnum):
    """The values are those of VkImageViewType."""

    LINE = 0
    PLANE = 1
    VOLUME = 2
    CUBE = 3
    LINE_ARRAY = 4
    PLANE_ARRAY = 5
    CUBE_ARRAY = 6


@dataclass(frozen=True)
class Texture:
    view: View
    dim: int
    """SPIR-V's Dim."""
    is_array: bool = False
    is_multisampled: bool = False

    @property
    def faces(self) -> int:
        return 6 if self.view in (View.CUBE, View.CUBE_ARRAY) else 1


TEXTURES = {
    "Texture1D": Texture(View.LINE, 0),
    "Texture2D": Texture(View.PLANE, 1),
    "Texture3D": Texture(View.VOLUME, 2),
    "TextureCube": Texture(View.CUBE, 3),
    "Texture1DArray": Texture(View.LINE_ARRAY, 0, is_array=True),
    "Texture2DArray": Texture(View.PLANE_ARRAY, 1, is_array=True),
    "TextureCubeArray": Texture(View.CUBE_ARRAY, 3, is_array=True),
    "Texture2DMS": Texture(View.PLANE, 1, is_multisampled=True),
    "Texture2DMSArray": Texture(View.PLANE_ARRAY, 1, is_array=True, is_multisampled=True),
}
WRITABLE = [name for name, t in TEXTURES.items() if t.faces == 1 and not t.is_multisampled]


@dataclass(frozen=True)
class Shape:
    """A buffer's OutputProps. A cube has six slices, one for each face."""

    width: int
    height: int
    depth: int = 1
    slices: int = 1
    levels: int = 1
    samples: int = 1

    @property
    def texels(self) -> int:
        sizes = (
            [max(size >> level, 1) for size in (self.width, self.height, self.depth)]
            for level in range(self.levels)
        )
        return self.slices * self.samples * sum(x * y * z for x, y, z in sizes)

    def fits(self, texture: Texture) -> bool:
        extent = self.width, self.height, self.depth
        used = 2 if texture.faces > 1 else texture.dim + 1
        return (
            min(*extent, self.slices, self.levels, self.samples) > 0
            and all(size == 1 for size in extent[used:])
            and self.levels <= (1 if texture.is_multisampled else max(extent).bit_length())
            and (self.samples > 1) == texture.is_multisampled
            and (texture.faces == 1 or self.width == self.height)
            and self.slices % texture.faces == 0
            and (texture.is_array or self.slices == texture.faces)
        )


# Each list is in the order of Vulkan's enumeration.
FILTERS = ["Nearest", "Linear"]
ADDRESS_MODES = ["Repeat", "Mirror", "Clamp", "Border", "MirrorOnce"]
COMPARISONS = "Never Less Equal LessEqual Greater NotEqual GreaterEqual Always".split()


@dataclass(frozen=True)
class Sampler:
    """In Vulkan's numbers."""

    min_filter: int
    mag_filter: int
    mip_filter: int
    addresses: tuple[int, int, int]
    compares: int
    comparison: int
    min_lod: float
    max_lod: float
    bias: float
    border: int = 0

    @property
    def filters(self) -> tuple[int, int, int]:
        return int(self.min_filter), int(self.mag_filter), int(self.mip_filter)

    @property
    def levels(self) -> tuple[float, float, float]:
        return self.min_lod, self.max_lod, self.bias
