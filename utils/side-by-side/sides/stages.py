"""Ends a step with the dispatch or the draw that exercises a shader."""

import functools
import struct
from collections.abc import Callable

from harness.images import View
from harness.opcodes import Stage

from . import formats, partners
from .data import Trial
from .patches import captured_words
from .script import Output, Script
from .shader import Shader
from .varyings import LANES, Row
from .verdict import Stop, Verdict
from .words import WORD, Kind

TRIANGLE_LIST = 3
VERTEX_COUNTS, INSTANCES = (24, 3), 2
"""By turns: some shaders look their few vertices up in a table."""
TARGET_SIDE, MOST_GROUPS, MOST_LOCATIONS = 16, 4, 32
POSITION_SLOT = MOST_LOCATIONS * LANES
VERTEX_WORDS = POSITION_SLOT + LANES
CORNERS = [(-1, -1, 1), (1, -1, 1.5), (-1, 1, 0.75), (1, -1, 1.5), (-1, 1, 0.75), (1, 1, 2)]
"""x, y and w of two triangles that cover the target in perspective. The second faces back."""


def partner_of(shader: Shader) -> str | None:
    if any(row.bits != 32 or row.slot >= POSITION_SLOT for row in shader.inputs + shader.outputs):
        raise Stop(Verdict.UNSUPPORTED, "an input or output is not 32 bits wide, or too far out")
    if shader.stage == Stage.PIXEL:
        return partners.feeding_vertex_shader(shader.inputs)
    return partners.IDLE_PIXEL_SHADER if shader.stage == Stage.VERTEX else None


def _dispatch(script: Script, shader: Shader, peer: Shader, trial: Trial) -> dict[str, Output]:
    """Groups of one row go along x only: more rows would often repeat the same writes."""
    width, height = (max(2, min(formats.SIDE // n, MOST_GROUPS)) for n in peer.threads[:2])
    script.add("dispatch", width, height if peer.threads[1] > 1 else 1, 1)
    return {}


def _draw_vertices(script: Script, shader: Shader, peer: Shader, trial: Trial) -> dict[str, Output]:
    vertices = VERTEX_COUNTS[trial.seed % len(VERTEX_COUNTS)]
    _add_vertices(script, _vertex_data(shader, peer, trial, vertices))
    for row in shader.inputs:
        _add_attribute(script, row.location, row)
    outputs, stride, count = {}, captured_words(shader), vertices * INSTANCES
    if stride:
        file = script.file(bytes(count * stride * WORD))
        script.add("capture", script.object("buffer", file))
        lanes = [(row, lane) for row in shader.outputs for lane in range(row.lanes)]
        for at, (row, lane) in enumerate(lanes):
            select = functools.partial(_every, stride, at)
            outputs[row.lane_name(lane)] = Output(file, bytes([row.kind]) * count, select)
    _add_attachment(script, "depth", formats.DEPTH.vk_format, 1)
    script.add("draw", TRIANGLE_LIST, vertices, INSTANCES)
    return outputs


def _draw_pixels(script: Script, shader: Shader, peer: Shader, trial: Trial) -> dict[str, Output]:
    data = bytearray(_vertex_data(shader, peer, trial, len(CORNERS)))
    for n, (x, y, w) in enumerate(CORNERS):
        at = (n * VERTEX_WORDS + POSITION_SLOT) * WORD
        struct.pack_into("<4f", data, at, x * w, y * w, (0.5 + x / 8 + y / 4) * w, w)
    _add_vertices(script, bytes(data))
    script.add("attribute", 0, formats.vk_format(LANES, "float"), POSITION_SLOT * WORD)
    for location, row in enumerate(shader.inputs, 1):
        _add_attribute(script, location, row)
    outputs = _add_targets(script, [row for row in shader.outputs if row.built_in is None])
    depth = _add_attachment(script, "depth", formats.DEPTH.vk_format, 1, first=1.0)
    kinds = bytes([Kind.FLOAT]) * TARGET_SIDE**2
    outputs["depth"] = Output(depth, kinds, shows_work=peer.decides_depth)
    script.add("draw", TRIANGLE_LIST, len(CORNERS), 1)
    return outputs


END_STEP: dict[Stage, Callable[[Script, Shader, Shader, Trial], dict[str, Output]]] = {
    Stage.COMPUTE: _dispatch,
    Stage.VERTEX: _draw_vertices,
    Stage.PIXEL: _draw_pixels,
}


def _vertex_data(shader: Shader, peer: Shader, trial: Trial, count: int) -> bytes:
    kinds = bytearray(VERTEX_WORDS)
    for row in shader.inputs + peer.inputs:
        kinds[row.slot : row.slot + row.lanes] = bytes([row.kind]) * row.lanes
    return trial.fill("vertices", bytes(kinds) * count)


def _add_vertices(script: Script, data: bytes) -> None:
    script.add("vertices", script.object("buffer", script.file(data)), VERTEX_WORDS * WORD)


def _add_attribute(script: Script, location: int, row: Row) -> None:
    script.add("attribute", location, formats.vk_format(row.lanes, row.scalar), row.slot * WORD)


def _add_targets(script: Script, rows: list[Row]) -> dict[str, Output]:
    outputs = {}
    for location in range(max((row.location + 1 for row in rows), default=0)):
        here = [row for row in rows if row.location == location]
        format = formats.vk_format(LANES, here[0].scalar if here else "float")
        file = _add_attachment(script, "target", format, LANES)
        for row, lane in ((row, lane) for row in here for lane in range(row.lanes)):
            select = functools.partial(_every, LANES, row.component + lane)
            outputs[row.lane_name(lane)] = Output(
                file, bytes([row.kind]) * TARGET_SIDE**2, select
            )
    return outputs


def _add_attachment(script: Script, command: str, format: int, words: int, first: float = 0) -> str:
    """`first` is what vkrun clears it to."""
    file = script.file(struct.pack("<f", first) * (words * TARGET_SIDE**2))
    shape = View.PLANE, format, words * WORD, TARGET_SIDE, TARGET_SIDE, 1, 1, 1, 1
    script.add(command, script.object("image", file, *shape))
    return file


def _every(stride: int, first: int, data: bytes) -> bytes:
    return memoryview(data).cast("I")[first::stride].tobytes()
