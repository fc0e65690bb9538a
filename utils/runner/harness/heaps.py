"""Finds what the variables of descriptor heaps refer to.

A shader has an unbounded array for each type that it takes from a heap, and all of one heap's share
a binding. Here each gets a binding of its own, with the slots that hold its type, so the device
needs no mutable descriptors.
"""

from .descriptors import Binding, Memory, binding_of, suits
from .resources import Resource
from .spirv import Descriptor, Variable
from .verdict import Stop, Verdict

Place = tuple[int, int]
"""A set and a binding."""


def bind(variable: Variable, place: Place, is_counter: bool, resources: list[Resource]) -> Binding:
    slots = [
        Memory(resource, index, is_counter)
        for resource in resources
        if resource.heap_index is not None and (resource.has_counter or not is_counter)
        for index in range(resource.count)
    ]
    if not (memories := [memory for memory in slots if suits(memory, variable)]):
        wanted = "counter" if is_counter else variable.descriptor_name
        raise Stop(Verdict.WRONG, f"the shader wants a {wanted} from a heap that has none")
    return binding_of(*place, memories, variable.texel_bits == 64, is_heap=True)


def counter_place(variables: list[Variable], flags: list[str]) -> Place | None:
    """Where a Vulkan shader has its counters. Insists that each heap is where DXC would put it."""
    chosen = {heap: _chosen(flags, heap) for heap in ("resource", "sampler", "counter")}
    samplers = {v.place for v in variables if v.descriptor == Descriptor.SAMPLER}
    others = {v.place for v in variables if v.descriptor != Descriptor.SAMPLER}
    resource = chosen["resource"] or min(others - {chosen["counter"]}, default=None)
    buffers = (v.place for v in variables if v.descriptor == Descriptor.STORAGE_BUFFER)
    counters = {place for place in buffers if place != resource}
    found = {"resource": others - counters, "sampler": samplers, "counter": counters}
    for heap, places in found.items():
        for place in places:
            if len(places) > 1 or place != (chosen[heap] or (0, place[1])):
                detail = "the {} heap is at set {} binding {}".format(heap, *place)
                raise Stop(Verdict.WRONG, detail)
    return min(counters, default=None)


def _chosen(flags: list[str], heap: str) -> Place | None:
    if (flag := f"-fvk-bind-{heap}-heap") not in flags:
        return None
    binding, set = flags[flags.index(flag) + 1 :][:2]
    return int(set), int(binding)
