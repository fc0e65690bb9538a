"""Writes the parts of vkrun's job that are about rays."""

from .buffers import Buffer
from .scenes import BottomLevel, Instance
from .script import Script
from .traces import Trace


class Structures:
    """Makes each bottom level once, however many instances it has."""

    def __init__(self, script: Script) -> None:
        self._script = script
        self._bottoms: dict[BottomLevel, int] = {}

    def top(self, instances: list[Instance]) -> int:
        for instance in instances:
            if instance.bottom not in self._bottoms:
                self._bottoms[instance.bottom] = self._bottom(instance.bottom)
        number = self._script.object("top", None)
        for i in instances:
            fields = i.id, i.mask, i.first_hit_group, i.flags
            self._script.add("instance", self._bottoms[i.bottom], *fields, *i.transform)
        return number

    def _input(self, buffer: Buffer) -> int:
        return self._script.object("buffer", buffer.elements[0])

    def _bottom(self, bottom: BottomLevel) -> int:
        inputs = [
            (self._input(g.data), self._input(g.indices.buffer) if g.indices else None)
            for g in bottom.geometries
        ]
        number = self._script.object("bottom", None)
        for g, (data, indices) in zip(bottom.geometries, inputs):
            if g.vertex_format is None:
                self._script.add("boxes", data, g.stride, g.count, g.flags)
            else:
                self._script.add("triangles", data, g.stride, g.count, g.flags, g.vertex_format)
            if g.indices:
                self._script.add("indices", indices, g.indices.type, g.indices.count)
            if g.transform:
                self._script.add("transform", *g.transform)
        return number


def add_trace(script: Script, trace: Trace, size: list[int]) -> None:
    for group in trace.groups:
        script.add("group", group.type, *group.shaders)
    for number, record in enumerate(trace.records):
        file = script.file(f"record{number}.bin", record.data) if record.data else None
        script.add("record", record.table, record.group, file)
    script.add("rays", trace.recursion, trace.flags)
    script.add("trace", *size)
