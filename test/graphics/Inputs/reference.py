"""Works out what a texture gives, from the rules of Direct3D's and Vulkan's specifications.

The one sampler repeats, and filters linearly within and between levels. Comparisons are `less`.
"""

import itertools
import math
import random
from collections.abc import Sequence

Floats = list[float]
Offset = tuple[int, ...] | None

# By major axis and its sign: the face, then the axis and the sign of each coordinate on it.
FACES = {
    (0, True): (0, (2, -1), (1, -1)),
    (0, False): (1, (2, 1), (1, -1)),
    (1, True): (2, (0, 1), (2, 1)),
    (1, False): (3, (0, 1), (2, -1)),
    (2, True): (4, (0, 1), (1, -1)),
    (2, False): (5, (0, -1), (1, -1)),
}


class Texture:
    """Random texels: multiples of 1/64 below 1. Cubes are only sampled away from their edges."""

    def __init__(
        self,
        kind: str,
        size: list[int],
        slices: int,
        levels: int,
        channels: int = 4,
        samples: int = 1,
    ) -> None:
        self.kind, self.size, self.slices, self.levels = kind, size, slices, levels
        self.channels, self.samples = channels, samples
        self.is_cube, self.is_array = "Cube" in kind, "Array" in kind
        rng = random.Random(f"{kind} {channels}")
        self.texels = {
            (layer, level, place[::-1], sample): [rng.randrange(64) / 64 for _ in range(channels)]
            for layer in range(slices)
            for level in range(levels)
            for place in itertools.product(*map(range, reversed(self.size_at(level))))
            for sample in range(samples)
        }

    def size_at(self, level: int) -> list[int]:
        return [max(size >> level, 1) for size in self.size]

    def load(self, layer: int, level: int, place: Sequence[int], sample: int = 0) -> Floats:
        wrapped = tuple(x % size for x, size in zip(place, self.size_at(level)))
        return self.texels[layer, level, wrapped, sample]

    def locate(self, coordinates: Floats) -> tuple[int, Floats]:
        """The slice, and the normalized place in it."""
        layer = round(coordinates[-1]) if self.is_array else 0
        if not self.is_cube:
            return layer, coordinates[: len(self.size)]
        major = max(range(3), key=lambda axis: abs(coordinates[axis]))
        face, *axes = FACES[major, coordinates[major] > 0]
        scale = 2 * abs(coordinates[major])
        return 6 * layer + face, [sign * coordinates[axis] / scale + 0.5 for axis, sign in axes]

    def lod(self, coordinates: Floats, *gradients: Floats) -> float:
        def length(gradient: Floats) -> float:
            moved = [x + dx for x, dx in itertools.zip_longest(coordinates, gradient, fillvalue=0)]
            ends = zip(self.locate(coordinates)[1], self.locate(moved)[1], self.size)
            return math.hypot(*((b - a) * size for a, b, size in ends))

        return math.log2(max(map(length, gradients)))

    def footprint(
        self, coordinates: Floats, level: int, offset: Offset
    ) -> list[tuple[Floats, float]]:
        """The texels that a linear filter reads, with their weights; the last axis varies first."""
        layer, place = self.locate(coordinates)
        axes = []
        for u, size, shift in zip(place, self.size_at(level), offset or [0, 0, 0]):
            first, fraction = divmod(u * size - 0.5 + shift, 1)
            axes.append([(int(first), 1 - fraction), (int(first) + 1, fraction)])
        return [
            (self.load(layer, level, [x for x, _ in corner]), math.prod(w for _, w in corner))
            for corner in itertools.product(*axes)
        ]

    def sample(
        self, coordinates: Floats, lod: float, offset: Offset = None, reference: float | None = None
    ) -> Floats:
        lod = min(max(lod, 0), self.levels - 1)
        total = [0.0] * self.channels
        for level, share in (math.floor(lod), 1 - lod % 1), (math.ceil(lod), lod % 1):
            for texel, weight in self.footprint(coordinates, level, offset):
                values = texel if reference is None else [float(reference < texel[0])]
                total = [sum + share * weight * value for sum, value in zip(total, values)]
        return total

    def gather(
        self,
        coordinates: Floats,
        channel: int,
        offset: Offset = None,
        reference: float | None = None,
    ) -> Floats:
        corners = [texel[channel] for texel, _ in self.footprint(coordinates, 0, offset)]
        values = [corners[i] for i in (1, 3, 2, 0)]
        return values if reference is None else [float(reference < value) for value in values]
