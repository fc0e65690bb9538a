"""Builds the scene that marbles.hlsl traces."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from . import runner
from .vectors import Vector, add, cross, dot, normalize

WIDTH, HEIGHT = 640, 360
Triangle = tuple[Vector, ...]


def square() -> list[Triangle]:
    a, b, c, d = [-1, 0, -1], [-1, 0, 1], [1, 0, 1], [1, 0, -1]
    return [(a, b, c), (a, c, d)]


def icosahedron() -> Iterator[Triangle]:
    golden = (1 + math.sqrt(5)) / 2
    rectangle = [[0, y, z] for y in (-1, 1) for z in (-golden, golden)]
    corners = [normalize(c[turn:] + c[:turn]) for c in rectangle for turn in range(3)]
    for a, b, c in itertools.combinations(corners, 3):
        if min(dot(a, b), dot(b, c), dot(c, a)) > 0:
            yield (a, b, c) if dot(normal((a, b, c)), a) > 0 else (a, c, b)


def normal(triangle: Triangle) -> Vector:
    a, b, c = triangle
    return normalize(cross(add(b, a, -1), add(c, a, -1)))


MESHES = {"Floor": square(), "Lattice": square(), "Gem": list(icosahedron())}
HIT_GROUPS = {
    "Floor": {"ClosestHit": "on_face"},
    "Gem": {"ClosestHit": "on_face"},
    "Lattice": {"ClosestHit": "on_face", "AnyHit": "lattice"},
    "Ball": {"ClosestHit": "on_ball", "Intersection": "unit_ball"},
}
SHADERS = {
    "RayGeneration": ["camera"],
    "Miss": ["escape"],
    "Callable": ["tiles"],
    "ClosestHit": ["on_face", "on_ball"],
    "Intersection": ["unit_ball"],
    "AnyHit": ["lattice"],
}


@dataclass(frozen=True)
class Thing:
    shape: str
    place: Vector
    size: float
    colour: Vector
    mirror: float = 0
    glass: bool = False
    tilt: float = 0
    turn: float = 0

    def material(self) -> list[float]:
        return [*self.colour, self.mirror, int(self.glass), int(self.shape == "Floor"), 0, 0]

    def transform(self) -> list[float]:
        """Tilts about x, and then turns about y."""
        (s, c), (t, u) = ((math.sin(a), math.cos(a)) for a in (self.tilt, self.turn))
        rows = [u, t * s, t * c], [0, c, -s], [-t, u * s, u * c]
        return [x for row, at in zip(rows, self.place) for x in (*(self.size * r for r in row), at)]

    def instance(self) -> runner.Node:
        """Its id is where its normals start. Glass is masked out for shadow rays."""
        before = itertools.takewhile(lambda name: name != self.shape, MESHES)
        return {
            "BLAS": self.shape,
            "InstanceID": sum(len(MESHES[name]) for name in before),
            "InstanceMask": 2 if self.glass else 1,
            "InstanceContributionToHitGroupIndex": list(HIT_GROUPS).index(self.shape),
            "Transform": self.transform(),
        }


THINGS = [
    Thing("Floor", [0, 0, 0], 400, [0.8, 0.78, 0.74], mirror=0.12),
    Thing("Lattice", [-2.9, 1.3, 1.9], 1.3, [0.85, 0.3, 0.08], tilt=math.pi / 2, turn=0.2),
    Thing("Gem", [2.55, 0.8, 0.1], 1, [0.05, 0.55, 0.5], mirror=0.35, tilt=0.365, turn=0.5),
    Thing("Ball", [0.1, 1.2, 1.2], 1.2, [1, 0.72, 0.3], mirror=0.95),
    Thing("Ball", [-1.35, 0.7, -1.3], 0.7, [0.93, 0.98, 1], glass=True),
    Thing("Ball", [1.05, 0.42, -1.6], 0.42, [0.8, 0.03, 0.04]),
    Thing("Ball", [0, 0.25, -2.3], 0.25, [0.04, 0.15, 0.8]),
    Thing("Ball", [-2.7, 0.38, -0.5], 0.38, [0.9, 0.9, 0.95], mirror=0.95),
]


def _floats(name: str, rows: list[Vector]) -> runner.Node:
    return {"Name": name, "Format": "Float32", "Data": [x for row in rows for x in row]}


def _records(names: list[str]) -> list[runner.Node]:
    return [{"ShaderName": name} for name in names]


def run(output: Path, options: list[str]) -> None:
    meshes = [
        {"Name": name, "Triangles": [{"VertexBuffer": name, "Opaque": name != "Lattice"}]}
        for name in MESHES
    ]
    pipeline = {
        "Shaders": [{"Stage": s, "Entry": e} for s, entries in SHADERS.items() for e in entries],
        "Buffers": [
            *(_floats(name, [c for face in mesh for c in face]) for name, mesh in MESHES.items()),
            _floats("Box", [[-1, -1, -1], [1, 1, 1]]),
            _floats("Materials", [thing.material() for thing in THINGS]),
            _floats("Normals", [[*normal(face), 0] for mesh in MESHES.values() for face in mesh]),
            {
                "Name": "Picture",
                "Format": "Float32",
                "Channels": 4,
                "OutputProps": {"Width": WIDTH, "Height": HEIGHT},
                "FillSize": 16 * WIDTH * HEIGHT,
            },
        ],
        "AccelerationStructures": {
            "BLAS": [*meshes, {"Name": "Ball", "AABBs": [{"AABBBuffer": "Box"}]}],
            "TLAS": [{"Name": "Scene", "Instances": [thing.instance() for thing in THINGS]}],
        },
        "HitGroups": [{"Name": name, **shaders} for name, shaders in HIT_GROUPS.items()],
        "ShaderBindingTable": {
            "RayGen": {"ShaderName": "camera"},
            "Miss": _records(SHADERS["Miss"]),
            "HitGroup": _records(list(HIT_GROUPS)),
            "Callable": _records(SHADERS["Callable"]),
        },
        "DispatchParameters": {"DispatchGroupCount": [WIDTH, HEIGHT, 1]},
        "DescriptorSets": runner.bind(
            Picture="RWTexture2D",
            Scene="AccelerationStructure",
            Materials="StructuredBuffer",
            Normals="StructuredBuffer",
        ),
    }
    runner.run("marbles.hlsl", pipeline, ["--save", "Picture", str(output), *options])
