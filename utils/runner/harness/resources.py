"""Reads a pipeline's Samplers, DescriptorSets and root parameters."""

from dataclasses import dataclass, field

from . import images
from .buffers import Buffer, as_image
from .images import TEXTURES, Sampler, Texture
from .nodes import Node, number, truth
from .scalars import parse_integer
from .scenes import Scene
from .verdict import Stop, Verdict

REGISTER_CLASSES = {
    "Buffer": "t",
    "StructuredBuffer": "t",
    "ByteAddressBuffer": "t",
    "RWBuffer": "u",
    "RWStructuredBuffer": "u",
    "RWByteAddressBuffer": "u",
    "ConstantBuffer": "b",
    "Sampler": "s",
    "AccelerationStructure": "t",
    **dict.fromkeys(TEXTURES, "t"),
    **{"RW" + name: "u" for name in images.WRITABLE},
    **{"Sampled" + name: "t" for name in TEXTURES},
}
NO_LOD_CLAMP = 1000


@dataclass(frozen=True, eq=False)
class Resource:
    contents: Buffer | list[Sampler] | Scene
    kind: str
    has_counter: bool = False
    register: int | None = None
    space: int = 0
    set: int = 0
    binding: int | None = None
    counter_binding: int | None = None
    heap_index: int | None = None
    own_samplers: list[Sampler] = field(default_factory=list)
    """Those of a texture that is combined with a sampler."""

    @property
    def register_class(self) -> str:
        return REGISTER_CLASSES[self.kind]

    @property
    def buffer(self) -> Buffer:
        assert isinstance(self.contents, Buffer)
        return self.contents

    @property
    def samplers(self) -> list[Sampler]:
        return self.contents if isinstance(self.contents, list) else []

    @property
    def count(self) -> int:
        if isinstance(self.contents, Scene):
            return len(self.contents.members)
        return len(self.samplers or self.buffer.elements)

    @property
    def texture(self) -> Texture | None:
        return TEXTURES.get(_plain(self.kind))


@dataclass(frozen=True)
class RootParameter:
    kind: str
    resource: Resource | None
    """None for a descriptor table. Only the root signature knows its register."""


@dataclass(frozen=True)
class Contents:
    """What a resource can name."""

    buffers: dict[str, Buffer]
    samplers: dict[str, list[Sampler]]
    scenes: dict[str, Scene]

    def find(self, name: str, kind: str) -> Buffer | list[Sampler] | Scene:
        if kind == "Sampler":
            return self.samplers[name]
        if kind == "AccelerationStructure":
            return self.scenes[name]
        buffer = self.buffers[name]
        return as_image(buffer, _plain(kind)) if _plain(kind) in TEXTURES else buffer


def _plain(kind: str) -> str:
    return kind.removeprefix("RW").removeprefix("Sampled")


def parse_samplers(node: Node) -> list[Sampler]:
    members = node.get("Elements", [{}] * number(node, "ArraySize", 1))
    return [_sampler(node | member) for member in members]


def _sampler(node: Node) -> Sampler:
    address = images.ADDRESS_MODES.index(node.get("Address", "Clamp"))
    return Sampler(
        min_filter=images.FILTERS.index(node.get("MinFilter", "Linear")),
        mag_filter=images.FILTERS.index(node.get("MagFilter", "Linear")),
        mip_filter=images.FILTERS.index(node.get("MipFilter", "Nearest")),
        addresses=(address, address, address),
        compares=["Sampler", "SamplerComparison"].index(node.get("Kind", "Sampler")),
        comparison=images.COMPARISONS.index(node.get("ComparisonOp", "Never")),
        min_lod=float(node.get("MinLOD", 0)),
        max_lod=float(node.get("MaxLOD", NO_LOD_CLAMP)),
        bias=float(node.get("MipLODBias", 0)),
    )


def parse(node: Node, set_number: int, contents: Contents) -> Resource:
    if (kind := node["Kind"]) not in REGISTER_CLASSES:
        raise Stop(Verdict.SKIP, f"{kind} is not supported")
    for key in ("TilesMapped", "IsReserved"):
        if key in node:
            raise Stop(Verdict.SKIP, f"{key} is not supported")
    vulkan, directx = (
        {key: parse_integer(text) for key, text in node.get(api, {}).items()}
        for api in ("VulkanBinding", "DirectXBinding")
    )
    is_combined = kind.startswith("Sampled")
    return Resource(
        contents=contents.find(node["Name"], kind),
        kind=kind,
        has_counter=truth(node, "HasCounter", False),
        register=directx["Register"] if directx else None,
        space=directx["Space"] if directx else 0,
        set=set_number,
        binding=vulkan.get("Binding"),
        counter_binding=vulkan.get("CounterBinding"),
        heap_index=parse_integer(node["HeapIndex"]) if "HeapIndex" in node else None,
        own_samplers=contents.samplers[node.get("Sampler", node["Name"])] if is_combined else [],
    )


def parse_root_parameter(node: Node, contents: Contents) -> RootParameter:
    kind = node["Kind"]
    if kind == "DescriptorTable":
        return RootParameter(kind, None)
    if kind == "Constant":
        return RootParameter(kind, Resource(contents.buffers[node["Name"]], "ConstantBuffer"))
    if kind == "RootDescriptor":
        return RootParameter(kind, parse(node["Resource"], 0, contents))
    raise Stop(Verdict.SKIP, f"{kind} is not supported")
