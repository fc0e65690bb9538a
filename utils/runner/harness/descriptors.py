"""What a Vulkan binding holds."""

from dataclasses import dataclass

from .formats import vk_format
from .resources import Resource
from .spirv import Descriptor, Variable

DESCRIPTORS = {
    "Buffer": Descriptor.UNIFORM_TEXEL_BUFFER,
    "RWBuffer": Descriptor.STORAGE_TEXEL_BUFFER,
    "ConstantBuffer": Descriptor.UNIFORM_BUFFER,
    "Sampler": Descriptor.SAMPLER,
    "AccelerationStructure": Descriptor.ACCELERATION_STRUCTURE,
}


@dataclass(frozen=True)
class Memory:
    """One member of a resource array, or that member's counter."""

    resource: Resource
    index: int
    is_counter: bool = False

    @property
    def descriptor(self) -> Descriptor:
        if self.resource.own_samplers:
            return Descriptor.COMBINED_IMAGE_SAMPLER
        if self.resource.texture:
            is_writable = self.resource.register_class == "u"
            return Descriptor.STORAGE_IMAGE if is_writable else Descriptor.SAMPLED_IMAGE
        kind = "counter" if self.is_counter else self.resource.kind
        return DESCRIPTORS.get(kind, Descriptor.STORAGE_BUFFER)


@dataclass(frozen=True)
class Binding:
    set: int
    binding: int
    memories: list[Memory]
    vk_formats: list[int]
    """For each memory: 0, except for a texel buffer."""
    is_heap: bool
    """Whether each memory is at its HeapIndex, with empty slots between them."""

    @property
    def descriptor(self) -> Descriptor:
        return self.memories[0].descriptor


def binding_of(
    set: int, binding: int, memories: list[Memory], whole_64_bits: bool, is_heap: bool = False
) -> Binding:
    formats = [0] * len(memories)
    if memories[0].descriptor in (Descriptor.UNIFORM_TEXEL_BUFFER, Descriptor.STORAGE_TEXEL_BUFFER):
        buffers = (memory.resource.buffer for memory in memories)
        formats = [vk_format(b.format, b.channels, whole_64_bits) for b in buffers]
    return Binding(set, binding, memories, formats, is_heap)


def suits(memory: Memory, variable: Variable) -> bool:
    texture = memory.resource.texture
    image = (texture.dim, texture.is_array, texture.is_multisampled) if texture else None
    return (memory.descriptor, image) == (variable.descriptor, variable.image)
