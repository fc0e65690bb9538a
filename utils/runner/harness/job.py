"""Writes vkrun's job for a pipeline, and reads its results back."""

from dataclasses import astuple, replace
from pathlib import Path
from string import Template

from . import ray_jobs, tools
from .buffers import Buffer
from .descriptors import Binding, Memory
from .draws import Draw
from .formats import STENCIL, vk_format
from .images import TEXTURES, Sampler, Shape, Texture, View
from .pipeline import Address, Pipeline
from .routes import Program
from .scalars import FORMATS, Format
from .scenes import Scene
from .script import Script
from .spirv import Descriptor
from .stages import STAGES
from .tools import Workspace
from .verdict import SetupError, Stop, Verdict

CONSTANT_BUFFER_ALIGNMENT = 256
FILL_SAMPLES = Path(__file__).with_name("fill_samples.spvasm")


class Job(Script):
    def __init__(self, program: Program, pipeline: Pipeline, work: Workspace) -> None:
        super().__init__(work.folder)
        self._work = work
        self._structures = ray_jobs.Structures(self)
        self._buffers: dict[str, int] = {}
        """The object that stands for a buffer wherever its address is taken."""
        self._outputs: list[tuple[int, Buffer, int]] = []
        """Each object that may be written, with the buffer and the element that it stands for."""
        self._counters: list[tuple[int, Buffer, int]] = []

        memories = dict.fromkeys(m for binding in program.bindings for m in binding.memories)
        objects = {memory: self._objects(memory) for memory in memories}
        for number, (stage, (binary, entry)) in enumerate(zip(pipeline.stages, program.shaders)):
            self.add("stage", STAGES[stage], self.file(f"run{number}.spv", binary), entry)
        for binding in program.bindings:
            self._bind(binding, [objects[memory] for memory in binding.memories])
        if program.push_constants:
            self.add("push", self.file("push.bin", program.push_constants))
        for address in pipeline.addresses:
            self._address(address)
        for id, value in program.spec_constants.items():
            self.add("spec", id, self.file(f"spec{id}.bin", value))
        if pipeline.draw:
            self._draw(pipeline.draw, program.locations, pipeline.groups)
        elif pipeline.trace:
            ray_jobs.add_trace(self, pipeline.trace, pipeline.groups)
        else:
            self.add("dispatch", *pipeline.groups)

    def collect(self) -> None:
        """Copies what the run may have written into the pipeline's buffers."""
        for number, buffer, index in self._outputs:
            buffer.elements[index] = self.read(number)[: len(buffer.elements[index])]
        for number, buffer, index in self._counters:
            buffer.counters[index] = int.from_bytes(self.read(number), "little")

    def _bind(self, b: Binding, objects: list[list[int]]) -> None:
        if not b.is_heap:
            flat = (number for each in objects for number in each)
            self.add("bind", b.set, b.binding, b.descriptor, b.vk_formats[0], len(objects), *flat)
            return
        slots = [(memory.resource.heap_index or 0) + memory.index for memory in b.memories]
        self.add("heap", b.set, b.binding, b.descriptor, max(slots) + 1)
        for slot, format, each in zip(slots, b.vk_formats, objects):
            self.add("slot", slot, format, *each)

    def _address(self, address: Address) -> None:
        target = self._addressed(address.target)
        self._outputs.append((target, address.target, 0))
        if address.holder:
            self.add("address", self._addressed(address.holder), address.offset, target)
        else:
            self.add("push-address", address.offset, target)

    def _addressed(self, buffer: Buffer) -> int:
        if buffer.name not in self._buffers:
            self._buffers[buffer.name] = self.object("buffer", buffer.elements[0])
        return self._buffers[buffer.name]

    def _sampler(self, s: Sampler) -> int:
        words = *s.filters, s.addresses[0], s.compares, s.comparison, *s.levels
        number = self.object("sampler", None, *words)
        self.add("edges", *s.addresses, s.border)
        return number

    def _objects(self, memory: Memory) -> list[int]:
        """What one descriptor is made of."""
        resource, index = memory.resource, memory.index
        if resource.samplers:
            return [self._sampler(resource.samplers[index])]
        if isinstance(resource.contents, Scene):
            return [self._structures.top(resource.contents.members[index])]
        if samplers := resource.own_samplers:
            return [self._memory(memory), self._sampler(samplers[index % len(samplers)])]
        return [self._memory(memory)]

    def _memory(self, memory: Memory) -> int:
        resource, index = memory.resource, memory.index
        buffer = resource.buffer
        if memory.is_counter:
            number = self.object("buffer", bytes(4))
            if resource.has_counter:
                self._counters.append((number, buffer, index))
            return number

        if resource.texture:
            number = self._image(buffer, index, resource.texture)
        else:
            data = buffer.elements[index]
            if resource.register_class == "b":
                # As in Direct3D, a whole row can be loaded even where the data ends inside it.
                data += bytes(-len(data) % CONSTANT_BUFFER_ALIGNMENT)
            number = self.object("buffer", data)
            self._buffers.setdefault(buffer.name, number)
        if resource.register_class == "u":
            self._outputs.append((number, buffer, index))
        return number

    def _image(self, buffer: Buffer, index: int, texture: Texture, format: int = 0) -> int:
        assert buffer.shape
        data, format = buffer.elements[index], format or vk_format(buffer.format, buffer.channels)
        words = texture.view, format, buffer.texel_size, *astuple(buffer.shape)
        image = self.object("image", data, *words)
        if texture.is_multisampled:
            texels, shape = self.object("buffer", data), buffer.shape
            self.add("shader", self._fill_shader(buffer, shape, texture.view), "main")
            self.add("bind", 0, 0, Descriptor.UNIFORM_TEXEL_BUFFER, format, 1, texels)
            self.add("bind", 0, 1, Descriptor.STORAGE_IMAGE, 0, 1, image)
            self.add("dispatch", shape.width * shape.samples, shape.height, shape.slices)
        return image

    def _fill_shader(self, buffer: Buffer, shape: Shape, view: View) -> str:
        if not (assembler := tools.find("SPIRV_AS", "spirv-as")):
            raise Stop(Verdict.SKIP, "spirv-as is missing")
        scalar = "int" if buffer.format.is_signed_integer else "uint"
        if buffer.format.reads_as_float:
            scalar = "float"
        text = Template(FILL_SAMPLES.read_text()).substitute(
            scalar=scalar, arrayed=int(view == View.PLANE_ARRAY), samples=shape.samples
        )
        name = f"fill{self.object_count}.spv"
        outcome = self._work.run([assembler, "--target-env", "vulkan1.0", "-", "-o", name], text)
        if not outcome.ok:
            raise SetupError(f"spirv-as failed: {outcome.summary}")
        return name

    def _attachment(self, command: str, buffer: Buffer, format: int = 0) -> None:
        number = self._image(buffer, 0, TEXTURES["Texture2DArray"], format)
        self.add(command, number)
        self._outputs.append((number, buffer, 0))

    def _scratch(self, command: str, scalar: Format, channels: int, shape: Shape) -> None:
        """An attachment that nobody reads back."""
        size = scalar.size * channels
        words = View.PLANE_ARRAY, vk_format(scalar, channels), size, *astuple(shape)
        self.add(command, self.object("image", bytes(size * shape.texels), *words))

    def _attachments(self, draw: Draw) -> None:
        assert draw.targets[0].shape
        shape = replace(draw.targets[0].shape, samples=draw.samples)
        for target in draw.targets:
            if draw.samples > 1:
                self._scratch("target", target.format, target.channels, shape)
            self._attachment("resolve" if draw.samples > 1 else "target", target)
        if draw.depth:
            self._attachment("depth", draw.depth)
        elif draw.stencil:
            self._attachment("depth", draw.stencil, STENCIL)
        else:
            self._scratch("depth", FORMATS["Depth32"], 1, shape)

    def _draw(self, draw: Draw, locations: list[int | None], groups: list[int]) -> None:
        if draw.vertices:
            self.add("vertices", self.object("buffer", draw.vertices.elements[0]), draw.stride)
        for attribute, location in zip(draw.attributes, locations):
            if location is not None:
                format = vk_format(attribute.format, attribute.channels)
                self.add("attribute", location, format, attribute.offset)
        self._attachments(draw)
        if draw.control_points:
            self.add("patch", draw.control_points)
        if draw.view_count:
            self.add("views", (1 << draw.view_count) - 1)
        for viewport in draw.viewports:
            self.add("viewport", *viewport)
        if draw.shading_rate:
            self.add("rate", *draw.shading_rate)
        if draw.vertex_count is None:
            self.add("meshes", *groups)
        else:
            self.add("draw", draw.topology, draw.vertex_count, draw.instance_count)
