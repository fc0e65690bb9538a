"""Decides the size, the format and the kind of data of each resource.

The peer's shader decides wherever it can, so that its runs stay the same while ours changes.
"""

from dataclasses import dataclass

from harness import images
from harness.spirv import Descriptor

from . import formats
from .formats import Texel
from .pairing import Aliases, pair
from .resources import Variable, declared_size, lanes_before_repeats, samplings, written_texels
from .shader import Shader
from .usage import Series, Usage, kinds_of_words
from .varyings import LANES
from .verdict import Stop, Verdict
from .words import WORD, Kind

BUFFER_BYTES, BUFFER_TEXELS, CONSTANT_BUFFER_ALIGNMENT, MOST_STRIDE = 16384, 1024, 256, 2048
DISTINCT_READABLE, DISTINCT_WRITABLE = 3, 16
BLOCKS = (None, Descriptor.UNIFORM_BUFFER, Descriptor.STORAGE_BUFFER)
WRITABLE = (Descriptor.STORAGE_BUFFER, Descriptor.STORAGE_IMAGE, Descriptor.STORAGE_TEXEL_BUFFER)


@dataclass(eq=False)
class Resource:
    """One object, or one array of them, that both shaders see."""

    name: str
    variables: dict[Shader, Aliases]
    compares: bool = False
    filters: bool = True
    """False for a sampler that meets a texture of integers."""
    lanes: int = LANES
    """Of the texels that the peer writes."""
    distinct_lanes: int = 0
    """In DXIL: those of them that are more than a repeat of the first, in either shader."""
    texel: Texel | None = None
    texture: images.Texture | None = None
    read_as: bytes = b""
    """A Kind for each word."""
    written_as: bytes = b""

    @property
    def aliases(self) -> list[Variable]:
        return [variable for group in self.variables.values() for variable in group]

    @property
    def descriptor(self) -> Descriptor | None:
        return self.aliases[0].shape.descriptor

    @property
    def is_writable(self) -> bool:
        return self.descriptor in WRITABLE

    @property
    def holds_constants(self) -> bool:
        return self.descriptor in (None, Descriptor.UNIFORM_BUFFER)

    @property
    def extent(self) -> images.Shape:
        assert self.texture
        return formats.extent_of(self.texture, has_levels=not self.is_writable)

    @property
    def members(self) -> list[str]:
        """The names of its objects. A long array repeats them."""
        count = self.aliases[0].count
        count = min(count, DISTINCT_WRITABLE if self.is_writable else DISTINCT_READABLE)
        return [f"{self.name}[{n}]" for n in range(count)] if count > 1 else [self.name]


class Plan:
    def __init__(self, peer: Shader, ours: Shader) -> None:
        if ours.model != peer.model:
            raise Stop(Verdict.INTERFACE, "the stages differ")
        self.peer, self.ours = peer, ours
        self.resources: list[Resource] = []
        self._by_variable: dict[tuple[Shader, int], Resource] = {}
        ours.take_slots_of(peer)
        for theirs, mine in pair(peer.variables, ours.variables):
            self._add(theirs, mine)
        for shader in (peer, ours):
            self._note_samplings(shader)
            self._note_writes(shader)
        usages = {shader: _usage(shader) for shader in (peer, ours)}
        for resource in self.resources:
            if resource.descriptor in BLOCKS:
                _lay_out_block(resource, usages)
            elif resource.descriptor not in (Descriptor.SAMPLER, Descriptor.ACCELERATION_STRUCTURE):
                _lay_out_texels(resource)

    def resource_of(self, shader: Shader, variable: Variable) -> Resource:
        return self._by_variable[shader, variable.id]

    def lone_resources(self, shader: Shader) -> list[str]:
        return [r.name for r in self.resources if list(r.variables) == [shader]]

    def _add(self, peer: Aliases, ours: Aliases) -> None:
        first = (peer + ours)[0]
        if any(variable.count != first.count for variable in peer[:1] + ours[:1]):
            raise Stop(Verdict.INTERFACE, f"{first.name} has another number of members")
        name = first.name or "-".join(map(str, first.place))
        while any(other.name == name for other in self.resources):
            name += "'"
        variables = {self.peer: peer, self.ours: ours}
        self.resources.append(Resource(name, {s: group for s, group in variables.items() if group}))
        for shader, group in variables.items():
            self._by_variable |= {(shader, variable.id): self.resources[-1] for variable in group}

    def _note_samplings(self, shader: Shader) -> None:
        for image_id, sampler_id, compares in samplings(shader.module):
            image, sampler = (self._by_variable.get((shader, id)) for id in (image_id, sampler_id))
            if image and sampler:
                image.compares |= compares
                sampler.compares |= compares
                sampler.filters &= image.aliases[0].shape.holds_floats

    def _note_writes(self, shader: Shader) -> None:
        module = shader.module
        for id, texel in written_texels(module):
            resource = self._by_variable.get((shader, id))
            if resource and shader.from_dxil:
                lanes = lanes_before_repeats(module, texel)
                resource.distinct_lanes = max(resource.distinct_lanes, lanes)
            elif resource and shader is self.peer:
                resource.lanes = module.lanes(module.type_of(texel))


def _usage(shader: Shader) -> Usage:
    blocks = {v.id: v.type for v in shader.variables if v.shape.descriptor in BLOCKS}
    return Usage(shader.module, blocks)


def _lay_out_block(resource: Resource, usages: dict[Shader, Usage]) -> None:
    shader, variables = next(iter(resource.variables.items()))
    ids, usage = {variable.id for variable in variables}, usages[shader]
    reads = [(place.bytes, kind) for place, kind in usage.reads if place.variable in ids]
    writes = [(place.bytes, kind) for place, kind in usage.writes.items() if place.variable in ids]
    size = max(declared_size(s.module, v.type) for s, vs in resource.variables.items() for v in vs)
    if resource.descriptor == Descriptor.UNIFORM_BUFFER:
        size = _round_up(size, CONSTANT_BUFFER_ALIGNMENT)
    elif resource.descriptor == Descriptor.STORAGE_BUFFER:
        size = _round_up(max(size, BUFFER_BYTES), _whole_elements(reads + writes))
    count = max(_round_up(size, WORD) // WORD, 1)
    resource.read_as = kinds_of_words(writes + reads, count)
    resource.written_as = kinds_of_words(reads + writes, count)


def _whole_elements(entries: list[tuple[Series, Kind]]) -> int:
    """An access that is partly out of bounds may give anything, so no element is cut."""
    strides = [series.step for series, _ in entries if series.step <= MOST_STRIDE]
    return 48 * max([*strides, 1])


def _round_up(size: int, unit: int) -> int:
    return size + -size % unit


def _lay_out_texels(resource: Resource) -> None:
    shape = resource.aliases[0].shape
    declared = {formats.BY_IMAGE_FORMAT.get(v.format) for v in resource.aliases if v.format}
    if None in declared:
        raise Stop(Verdict.UNSUPPORTED, f"the image format of {resource.name}")
    if len(declared) > 1:
        raise Stop(Verdict.INTERFACE, f"{resource.name} has another image format")
    lanes = resource.lanes if resource.lanes < LANES - 1 else LANES
    usual = formats.floats(lanes) if shape.holds_floats else formats.integers(lanes)
    texel = (declared.pop() if declared else None) or usual
    if resource.compares:
        texel = formats.DEPTH
    resource.texel, resource.texture = texel, formats.texture_of(shape)
    count = resource.extent.texels if resource.texture else BUFFER_TEXELS
    resource.read_as = bytes([texel.kind]) * (count * texel.words)
    compared = resource.distinct_lanes or resource.lanes
    kinds = (texel.kind if word < compared else Kind.PADDING for word in range(texel.words))
    resource.written_as = bytes(kinds) * count
