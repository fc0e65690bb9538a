"""Makes the mesh, the textures and the camera for knot.hlsl, and draws them."""

import itertools
import math
from collections.abc import Callable, Iterator
from pathlib import Path

from . import runner
from .vectors import Vector, add, cross, dot, normalize

WIDTH, HEIGHT = 720, 450
RINGS, SIDES, BEADS, RADIUS = 192, 24, 128, 0.3
TEXTURE_SIZE = 64
EYE, FOCUS, SUN = [1.5, 3.4, 6.2], [0.25, 1.45, 0], normalize([-0.6, 0.75, 0.5])
ZOOM, NEAR, FLOOR = 2.95, 1, 30


def snap(values: Vector, steps: int) -> Vector:
    """With few bits in the positions and the matrix, their products and sums are exact. So the
    triangles cover the same samples, in whichever order a compiler does the arithmetic."""
    return [round(value * steps) / steps for value in values]


def trefoil(turns: float) -> Vector:
    t = 2 * math.pi * turns
    x, y = math.sin(t) + 2 * math.sin(2 * t), math.cos(t) - 2 * math.cos(2 * t)
    return [0.52 * x, 1.52 - 0.52 * y, -0.5 * math.sin(3 * t)]


def knot_vertex(ring: int, side: int) -> Vector:
    turns, angle = ring / RINGS, 2 * math.pi * side / SIDES
    forwards = add(trefoil(turns + 1e-4), trefoil(turns - 1e-4), -1)
    across = normalize(cross(forwards, [0, 0, 1]))
    up = normalize(cross(across, forwards))
    normal = add([x * math.cos(angle) for x in across], up, math.sin(angle))
    return [
        *snap(add(trefoil(turns), normal, RADIUS), 2048),
        *normal,
        18 * turns,
        2 * side / SIDES,
        0,
    ]


def mesh() -> Iterator[float]:
    corners = (0, 0), (1, 0), (1, 1), (0, 0), (1, 1), (0, 1)
    for ring, side, (i, j) in itertools.product(range(RINGS), range(SIDES), corners):
        yield from knot_vertex(ring + i, side + j)
    for i, j in corners:
        x, z = FLOOR * (2 * i - 1), 4 - FLOOR * j
        yield from (x, 0, z, 0, 1, 0, (x + z) / 3, (x - z) / 3, 1)
    for i, j in corners:  # a wall, lost in the haze
        yield from (FLOOR * (2 * i - 1), FLOOR * j - 1, 5 - FLOOR, 0, 0, 1, 0, 0, 1)


def glaze(u: float, v: float) -> Vector:
    """Stripes that wind around the tube, with a row of dots in the wide one."""
    across, along = (u + v) % 1, (4 * (u - v)) % 1
    if math.hypot(across - 0.32, (along - 0.5) / 4) < 0.06:
        return [0.85, 0.8, 0.68, 1]
    if across < 0.64:
        return [0.01, 0.2, 0.3, 1]
    return [0.9, 0.3, 0.03, 1] if 0.71 < across < 0.93 else [0.85, 0.8, 0.68, 1]


def tiles(u: float, v: float) -> Vector:
    if min(u % 0.5, v % 0.5) < 1 / 64:
        return [0.05, 0.05, 0.06, 0]
    return [0.2, 0.2, 0.22, 0.1] if (u < 0.5) == (v < 0.5) else [0.12, 0.125, 0.15, 0.1]


def mip_chain(pattern: Callable[[float, float], Vector]) -> Iterator[float]:
    """Starts from twice the size, which smooths the pattern's edges."""
    size = 2 * TEXTURE_SIZE
    rows = [[pattern((x + 0.5) / size, (y + 0.5) / size) for x in range(size)] for y in range(size)]
    while len(rows) > 1:
        rows = [
            [[sum(c) / 4 for c in zip(*quad)] for quad in zip(a[::2], a[1::2], b[::2], b[1::2])]
            for a, b in zip(rows[::2], rows[1::2])
        ]
        yield from (channel for row in rows for texel in row for channel in texel)


def world_to_clip() -> Vector:
    """The rows of a perspective with no far plane."""
    forwards = normalize(add(FOCUS, EYE, -1))
    right = normalize(cross(forwards, [0, 1, 0]))
    axes = (right, ZOOM * HEIGHT / WIDTH), (cross(right, forwards), ZOOM), (forwards, 1)
    x, y, w = ([scale * value for value in (*axis, -dot(axis, EYE))] for axis, scale in axes)
    return snap([*x, *y, *add(w, [0, 0, 0, -NEAR]), *w], 256)


def run(output: Path, options: list[str]) -> None:
    frame = [*runner.bits([*world_to_clip(), *EYE]), BEADS, *runner.bits(SUN)]
    beads = [x for n in range(BEADS) for x in (*trefoil(n / BEADS), RADIUS)]
    square = {"Width": TEXTURE_SIZE, "Height": TEXTURE_SIZE}
    pipeline = {
        "Shaders": [{"Stage": "Vertex", "Entry": "vs"}, {"Stage": "Pixel", "Entry": "ps"}],
        "Buffers": [
            {"Name": "Frame", "Format": "Hex32", "Data": frame},
            {"Name": "Beads", "Format": "Float32", "Data": beads},
            {"Name": "Mesh", "Format": "Float32", "Data": list(mesh())},
            {
                "Name": "Materials",
                "Format": "Float32",
                "Channels": 4,
                "OutputProps": {**square, "ArraySlices": 2, "MipLevels": TEXTURE_SIZE.bit_length()},
                "Data": [*mip_chain(glaze), *mip_chain(tiles)],
            },
            {
                "Name": "Picture",
                "Format": "UNorm8",
                "Channels": 4,
                "OutputProps": {"Width": WIDTH, "Height": HEIGHT},
                "FillSize": 4 * WIDTH * HEIGHT,
            },
        ],
        "Samplers": [{"Name": "Trilinear", "Address": "Repeat", "MipFilter": "Linear"}],
        "DescriptorSets": runner.bind(
            Frame="ConstantBuffer",
            Materials="Texture2DArray",
            Trilinear="Sampler",
            Beads="StructuredBuffer",
        ),
        "Bindings": {
            "RenderTarget": "Picture",
            "SampleCount": 4,
            "VertexBuffer": "Mesh",
            "VertexAttributes": [
                {"Name": name, "Format": "Float32", "Channels": 3, "Offset": 12 * number}
                for number, name in enumerate(["POSITION", "NORMAL", "TEXCOORD"])
            ],
        },
    }
    runner.run("knot.hlsl", pipeline, ["--save", "Picture", str(output), *options])
