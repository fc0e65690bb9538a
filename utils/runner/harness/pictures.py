"""Applies the rules of the suite's `imgdiff`, which measure colours as the eye tells them apart."""

import contextlib
import math
import struct
from collections.abc import Iterator

import yaml

from .buffers import Buffer
from .nodes import Node
from .verdict import Stop, Verdict

VISIBLE = 2.3
"""The least distance in CIELAB that can be seen."""
TO_XYZ = ((0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0178, 0.1095, 0.8727))
"""From linear sRGB, relative to the white of D65."""


def check(actual: Buffer, references: Iterator[Buffer], rules: str) -> None:
    """Raises `wrong` unless the picture is like the first reference. A second is drawn only then:
    where the two are unlike each other, the picture depends on what the language leaves open."""
    first = next(references)
    data, size = first.elements[0], first.texel_size
    if data[size:] == data[:-size]:
        raise Stop(Verdict.SKIP, "DXC's picture is blank")
    if not (detail := _difference(actual, first, rules)):
        return
    second = None
    with contextlib.suppress(Stop):
        second = next(references, None)
    if second and _difference(first, second, rules):
        raise Stop(Verdict.SKIP, "DXC's two targets draw different pictures")
    raise Stop(Verdict.WRONG, f"{actual.name} is not DXC's picture: {detail}")


def _difference(first: Buffer, second: Buffer, rules: str) -> str | None:
    """The first rule that the two break."""
    assert first.shape
    distances = list(_distances(first, second))
    for rule in yaml.safe_load(rules):
        for measured, most in _measures(rule, distances, first.shape.texels):
            if measured > most:
                return f"its {rule['Type']} is {measured:.3g}, and may be {most}"
    return None


def _measures(rule: Node, distances: list[float], pixels: int) -> list[tuple[float, float]]:
    """What the rule measures, each with its limit."""
    visible = [distance for distance in distances if distance > VISIBLE]
    if rule["Type"] == "Intervals":
        limits = [*rule["Vals"], 0]
        steps = [min(int(distance - VISIBLE), len(limits) - 1) for distance in visible]
        return [(100 * steps.count(step) / pixels, most) for step, most in enumerate(limits)]
    measures = {
        "PixelPercent": 100 * len(visible) / pixels,
        "Furthest": max(distances, default=0),
        "RMS": math.hypot(*distances) / math.sqrt(pixels),
        "DiffRMS": math.hypot(*visible) / math.sqrt(len(visible) or 1),
    }
    if rule["Type"] not in measures:
        raise Stop(Verdict.SKIP, f"rule {rule['Type']} is not supported")
    return [(measures[rule["Type"]], rule["Val"])]


def _distances(first: Buffer, second: Buffer) -> Iterator[float]:
    """One for each pixel that differs."""
    assert first.shape
    pixel = struct.Struct(f"<{first.channels}{first.format.code}")
    white = 1 if first.format.is_float else 256**first.format.size - 1
    pitch = pixel.size * first.shape.width
    for start in range(0, len(first.elements[0]), pitch):
        a, b = (picture.elements[0][start : start + pitch] for picture in (first, second))
        if a != b:
            for x, y in zip(pixel.iter_unpack(a), pixel.iter_unpack(b)):
                if x != y:
                    yield math.dist(_lab(x, white), _lab(y, white))


def _lab(channels: tuple[float, ...], white: int) -> tuple[float, float, float]:
    clamped = (min(c / white, 1) if c > 0 else 0 for c in channels)
    linear = [c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in clamped]
    xyz = (sum(weight * c for weight, c in zip(row, linear)) for row in TO_XYZ)
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
