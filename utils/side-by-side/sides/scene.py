"""The acceleration structure that every ray query meets."""

import random
import struct

from .script import Script

TRIANGLES, BOXES, REACH = 24, 4, 4
RGB32_FLOAT, NO_DUPLICATE_ANY_HIT = 106, 2
FORCE_OPAQUE, FORCE_NON_OPAQUE = 4, 8


def add_scene(script: Script, name: str) -> int:
    """Large triangles and boxes about the origin, where the trials' numbers put the rays."""
    source = random.Random(name)

    def points(count: int) -> list[list[float]]:
        return [[source.uniform(-REACH, REACH) for _ in "xyz"] for _ in range(count)]

    def bottom(command: str, rows: list[list[float]], *words: int) -> int:
        data = b"".join(struct.pack(f"<{len(row)}f", *row) for row in rows)
        buffer, number = script.object("buffer", script.file(data)), script.object("bottom")
        script.add(command, buffer, len(data) // len(rows), len(rows), NO_DUPLICATE_ANY_HIT, *words)
        return number

    triangles = bottom("triangles", points(3 * TRIANGLES), RGB32_FLOAT)
    boxes = bottom("boxes", [[*low, *(x + REACH for x in low)] for low in points(BOXES)])
    top = script.object("top")
    instances = (triangles, FORCE_OPAQUE), (triangles, FORCE_NON_OPAQUE), (boxes, 0)
    for n, (shape, flags) in enumerate(instances):
        rows = n + 1, 0, 0, n, 0, 1, n, 0, 0, 0, 1, -n
        script.add("instance", shape, 3 - n, 0xFF, 2 * n + 1, flags, *rows)
    return top
