"""Writes vkrun's job for a pipeline, and reads its results back."""

from dataclasses import astuple, replace
from pathlib import Path
from string import Template

from . import tools
from .bindings import Memory
from .formats import vk_format
from .images import TEXTURES, Shape, Texture, View
from .pipeline import Buffer, Draw, Pipeline
from .routes import Program
from .scalars import FORMATS, Format
from .spirv import Descriptor
from .tools import Workspace
from .verdict import SetupError, Stop, Verdict

CONSTANT_BUFFER_ALIGNMENT = 256
FILL_SAMPLES = Path(__file__).with_name("fill_samples.spvasm")


class Job:
    def __init__(self, program: Program, pipeline: Pipeline, work: Workspace) -> None:
        self._work = work
        self._lines: list[str] = []
        self._object_count = 0
        self._outputs: list[tuple[int, Buffer, int]] = []
        """Each object that may be written, with the buffer and the element that it stands for."""
        self._counters: list[tuple[int, Buffer, int]] = []

        memories = dict.fromkeys(m for binding in program.bindings for m in binding.memories)
        numbers = {memory: self._memory(memory) for memory in memories}
        for number, (binary, entry) in enumerate(program.shaders):
            self._add("shader", self._file(f"run{number}.spv", binary), entry)
        for b in program.bindings:
            objects = [numbers[memory] for memory in b.memories]
            self._add("bind", b.set, b.binding, b.descriptor, b.vk_format, len(objects), *objects)
        if pipeline.push_constants:
            self._add("push", self._file("push.bin", pipeline.push_constants))
        for id, value in pipeline.spec_constants.items():
            self._add("spec", id, self._file(f"spec{id}.bin", value))
        if pipeline.draw:
            self._draw(pipeline.draw, program.locations)
        else:
            self._add("dispatch", *pipeline.groups)

    @property
    def text(self) -> str:
        return "\n".join(self._lines) + "\n"

    def collect(self) -> None:
        """Copies what the run may have written into the pipeline's buffers."""
        for number, buffer, index in self._outputs:
            buffer.elements[index] = self._read(number)
        for number, buffer, index in self._counters:
            buffer.counters[index] = int.from_bytes(self._read(number), "little")

    def _add(self, *words: str | float) -> None:
        self._lines.append(" ".join(str(int(w) if isinstance(w, int) else w) for w in words))

    def _file(self, name: str, data: bytes) -> str:
        (self._work.folder / name).write_bytes(data)
        return name

    def _read(self, number: int) -> bytes:
        return (self._work.folder / f"buffer{number}.bin").read_bytes()

    def _object(self, command: str, data: bytes | None, *words: float) -> int:
        number = self._object_count
        self._object_count += 1
        file = [] if data is None else [self._file(f"buffer{number}.bin", data)]
        self._add(command, *file, *words)
        return number

    def _memory(self, memory: Memory) -> int:
        resource, index = memory.resource, memory.index
        if resource.samplers:
            return self._object("sampler", None, *astuple(resource.samplers[index]))
        buffer = resource.buffer
        if memory.is_counter:
            number = self._object("buffer", bytes(4))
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
            number = self._object("buffer", data)
        if resource.register_class == "u":
            self._outputs.append((number, buffer, index))
        return number

    def _image(self, buffer: Buffer, index: int, texture: Texture) -> int:
        assert buffer.shape
        data, format = buffer.elements[index], vk_format(buffer.format, buffer.channels)
        words = texture.view, format, buffer.texel_size, *astuple(buffer.shape)
        image = self._object("image", data, *words)
        if texture.is_multisampled:
            texels, shape = self._object("buffer", data), buffer.shape
            self._add("shader", self._fill_shader(buffer, shape, texture.view), "main")
            self._add("bind", 0, 0, Descriptor.UNIFORM_TEXEL_BUFFER, format, 1, texels)
            self._add("bind", 0, 1, Descriptor.STORAGE_IMAGE, 0, 1, image)
            self._add("dispatch", shape.width * shape.samples, shape.height, shape.slices)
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
        name = f"fill{self._object_count}.spv"
        outcome = self._work.run([assembler, "--target-env", "vulkan1.0", "-", "-o", name], text)
        if not outcome.ok:
            raise SetupError(f"spirv-as failed: {outcome.summary}")
        return name

    def _attachment(self, command: str, buffer: Buffer) -> None:
        number = self._image(buffer, 0, TEXTURES["Texture2D"])
        self._add(command, number)
        self._outputs.append((number, buffer, 0))

    def _scratch(self, command: str, scalar: Format, channels: int, shape: Shape) -> None:
        """An attachment that nobody reads back."""
        size = scalar.size * channels
        words = View.PLANE, vk_format(scalar, channels), size, *astuple(shape)
        self._add(command, self._object("image", bytes(size * shape.width * shape.height), *words))

    def _draw(self, draw: Draw, locations: list[int | None]) -> None:
        if draw.vertices:
            self._add("vertices", self._object("buffer", draw.vertices.elements[0]), draw.stride)
        for attribute, location in zip(draw.attributes, locations):
            if location is not None:
                format = vk_format(attribute.format, attribute.channels)
                self._add("attribute", location, format, attribute.offset)
        assert draw.targets[0].shape
        shape = replace(draw.targets[0].shape, samples=draw.samples)
        for target in draw.targets:
            if draw.samples > 1:
                self._scratch("target", target.format, target.channels, shape)
            self._attachment("resolve" if draw.samples > 1 else "target", target)
        if draw.depth:
            self._attachment("depth", draw.depth)
        else:
            self._scratch("depth", FORMATS["Depth32"], 1, shape)
        self._add("draw", draw.topology, draw.vertex_count, draw.instance_count)
