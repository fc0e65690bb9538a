"""Binds a pipeline's root parameters as the root signature in a DXIL container says."""

import struct
from collections.abc import Iterator
from dataclasses import replace
from enum import IntEnum

from . import container
from .images import Sampler
from .pipeline import Pipeline
from .resources import Resource, RootParameter
from .verdict import Stop, Verdict

HEADER = struct.Struct("<5I")
PARAMETER = struct.Struct("<I4xI")
RANGES = {1: struct.Struct("<5I"), 2: struct.Struct("<4I4xI"), 3: struct.Struct("<4I4xI")}
STATIC_SAMPLERS = {
    version: struct.Struct("<4If4x2I2f2I4x" + ("4x" if version == 3 else "")) for version in RANGES
}
"""Both by the version of the root signature."""
RANGE_CLASSES = "tubs"
APPEND = 0xFFFFFFFF
FILTER_BITS = {"min": 0x10, "mag": 0x4, "mip": 0x1}
COMPARING, EXTREMES = 0x80, 0x100
VULKAN_BORDERS = [0, 2, 4, 3, 5]
"""By D3D12_STATIC_BORDER_COLOR."""


class Type(IntEnum):
    TABLE = 0
    CONSTANTS = 1
    CBV = 2
    SRV = 3
    UAV = 4


EXPECTED = {
    Type.TABLE: ("DescriptorTable", None),
    Type.CONSTANTS: ("Constant", "b"),
    Type.CBV: ("RootDescriptor", "b"),
    Type.SRV: ("RootDescriptor", "t"),
    Type.UAV: ("RootDescriptor", "u"),
}
"""The Kind of the pipeline's parameter, and the class of its resource."""


def bound(pipeline: Pipeline, containers: list[bytes]) -> Pipeline:
    """The pipeline with a register for each root parameter, and with the static samplers."""
    signature = next(filter(None, (container.part(each, b"RTS0") for each in containers)), None)
    if signature is None:
        if pipeline.root_parameters:
            raise Stop(Verdict.WRONG, "no shader has a root signature for the RootParameters")
        return pipeline
    resources = pipeline.resources
    if pipeline.root_parameters:
        in_heaps = [resource for resource in resources if resource.heap_index is not None]
        resources = [*_parameters(signature, pipeline), *in_heaps]
    taken = {(r.register, r.space) for r in resources if r.register_class == "s"}
    samplers = [s for s in _static_samplers(signature) if (s.register, s.space) not in taken]
    return replace(pipeline, resources=resources + samplers)


def _parameters(signature: bytes, pipeline: Pipeline) -> Iterator[Resource]:
    """Each descriptor table takes the next of the DescriptorSets."""
    _, count, first, _, _ = HEADER.unpack_from(signature)
    if count != len(pipeline.root_parameters):
        raise Stop(Verdict.WRONG, f"the root signature has {count} parameters")
    tables = 0
    for index, given in enumerate(pipeline.root_parameters):
        type, at = PARAMETER.unpack_from(signature, first + index * PARAMETER.size)
        _expect(index, Type(type), given)
        if given.resource:
            register, space = struct.unpack_from("<II", signature, at)
            yield replace(given.resource, register=register, space=space)
        else:
            members = [r for r in pipeline.resources if r.set == tables and r.heap_index is None]
            yield from _table(signature, at, members)
            tables += 1


def _expect(index: int, type: Type, given: RootParameter) -> None:
    if EXPECTED[type] != (given.kind, given.resource and given.resource.register_class):
        raise Stop(Verdict.WRONG, f"root parameter {index} of the shader is a {type.name}")


def _table(signature: bytes, at: int, members: list[Resource]) -> Iterator[Resource]:
    row = RANGES[HEADER.unpack_from(signature)[0]]
    count, first = struct.unpack_from("<II", signature, at)
    end = 0
    for kind, size, base, space, start in row.iter_unpack(signature[first:][: count * row.size]):
        start = end if start == APPEND else start
        end, offset = start + size, 0
        for member in members:
            if start <= offset < end and member.register_class == RANGE_CLASSES[kind]:
                yield replace(member, register=base + offset - start, space=space)
            offset += member.count


def _static_samplers(signature: bytes) -> Iterator[Resource]:
    version, _, _, count, first = HEADER.unpack_from(signature)
    row = STATIC_SAMPLERS[version]
    for fields in row.iter_unpack(signature[first:][: count * row.size]):
        filter, u, v, w, bias, comparison, border, min_lod, max_lod, register, space = fields
        if filter & EXTREMES:
            raise Stop(Verdict.SKIP, "samplers of the minimum or maximum are not supported")
        # Direct3D has the address modes and comparisons in Vulkan's order, but counts from 1.
        sampler = Sampler(
            min_filter=bool(filter & FILTER_BITS["min"]),
            mag_filter=bool(filter & FILTER_BITS["mag"]),
            mip_filter=bool(filter & FILTER_BITS["mip"]),
            addresses=(u - 1, v - 1, w - 1),
            compares=bool(filter & COMPARING),
            comparison=max(comparison - 1, 0),
            min_lod=min_lod,
            max_lod=max_lod,
            bias=bias,
            border=VULKAN_BORDERS[border],
        )
        yield Resource([sampler], "Sampler", register=register, space=space)
