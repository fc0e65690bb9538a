"""Runs lighting.hlsl, and has the runner compare it with the same sums made here."""

import struct
from pathlib import Path

from . import runner
from .vectors import Vector, add, dot, normalize

AMBIENT = [0.02, 0.03, 0.05]
LIGHTS: list[tuple[Vector, float, Vector, int]] = [  # position, intensity, colour, layer
    ([0, 3, 0], 9, [1, 0.9, 0.7], 0),
    ([-2, 1, 1], 4, [0.2, 0.4, 1], 1),
    ([3, 2, -1], 6, [1, 0.3, 0.1], 1),
    ([0, 1, 0], 99, [1, 1, 1], 0),
]
LIGHTS_ON = 3
SURFELS: list[tuple[Vector, Vector]] = [  # position, normal
    ([0, 0, 0], [0, 1, 0]),
    ([1, 0, 2], [0.6, 0.8, 0]),
    ([-1, 0.5, 0], [-0.8, 0, 0.6]),
    ([2, 0, -1], [0, 0.6, -0.8]),
]
TOLERANCE = 1e-4


def shade(layer: int, position: Vector, normal: Vector) -> Vector:
    total: Vector = AMBIENT
    for place, intensity, colour, light_layer in LIGHTS[:LIGHTS_ON]:
        towards = add(place, position, -1)
        facing = max(dot(normal, normalize(towards)), 0) * (light_layer == layer)
        total = add(total, colour, intensity * facing / dot(towards, towards))
    return [*total, 1]


def run(output: Path, options: list[str]) -> None:
    scene = [LIGHTS_ON, *runner.bits(AMBIENT)]
    for place, intensity, colour, layer in LIGHTS:
        scene += [*runner.bits([*place, intensity, *colour]), layer]
    surfels = [x for position, normal in SURFELS for x in (*position, 1, *normal, 0)]
    expected = [[x for surfel in SURFELS for x in shade(layer, *surfel)] for layer in (0, 1)]
    layers: runner.Node = {"Format": "Float32", "Channels": 4, "ArraySize": 2}
    rule: runner.Node = {"Rule": "BufferFloatEpsilon", "Epsilon": TOLERANCE}
    pipeline = {
        "Shaders": [{"Stage": "Compute", "Entry": "main"}],
        "DispatchParameters": {"DispatchGroupCount": [2, 1, 1]},
        "Buffers": [
            {"Name": "Scene", "Format": "Hex32", "Data": scene},
            {"Name": "Surfels", "Format": "Float32", "Data": surfels},
            {"Name": "Layers", **layers, "FillSize": 16 * len(SURFELS)},
            {"Name": "Expected", **layers, "Data": expected},
        ],
        "DescriptorSets": runner.bind(
            Scene="ConstantBuffer", Surfels="StructuredBuffer", Layers="RWBuffer"
        ),
        "Results": [{**rule, "Actual": "Layers", "Expected": "Expected"}],
    }
    runner.run("lighting.hlsl", pipeline, ["--save", "Layers", str(output), *options])

    print(f"\nlayer  point  {'the shader':22}  Python")
    for number, colour in enumerate(struct.iter_unpack("<3f4x", output.read_bytes())):
        layer, point = divmod(number, len(SURFELS))
        both = (
            " ".join(f"{x:.4f}" for x in c) for c in (colour, shade(layer, *SURFELS[point])[:3])
        )
        print(f"{layer:5}  {point:5}  " + "    ".join(both))
    print(f"All agree within {TOLERANCE}.")
