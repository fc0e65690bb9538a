"""Makes and binds the buffers, images and samplers of one trial."""

import random
from collections.abc import Callable
from dataclasses import astuple
from pathlib import Path
from string import Template

import harness
from harness import images
from harness.spirv import Descriptor

from .data import Trial
from .plan import Plan, Resource
from .resources import Variable
from .scene import add_scene
from .script import Output, Script
from .shader import Shader
from .words import WORD

FILL_SAMPLES = Path(harness.__file__).with_name("fill_samples.spvasm")
TEXEL_BUFFERS = (Descriptor.UNIFORM_TEXEL_BUFFER, Descriptor.STORAGE_TEXEL_BUFFER)
MOST_LEVELS = 1000


class Objects:
    def __init__(
        self,
        script: Script,
        plan: Plan,
        shader: Shader,
        trial: Trial,
        assemble: Callable[[str], bytes],
    ) -> None:
        """A writable resource that only the other shader has is an output that does not change."""
        self._script, self._plan, self._shader, self._assemble = script, plan, shader, assemble
        self._numbers: dict[Resource, list[int]] = {}
        self._push_file = ""
        self.outputs: dict[str, Output] = {}
        for resource in plan.resources:
            if shader in resource.variables or resource.is_writable:
                self._numbers[resource] = []
                for name in resource.members:
                    self._make(resource, name, trial)

    def bind(self) -> None:
        for binding, variable in enumerate(self._shader.variables):
            resource = self._plan.resource_of(self._shader, variable)
            if resource.descriptor is None:
                self._script.add("push", self._push_file)
                continue
            numbers = self._numbers[resource]
            format = _format(resource, variable) if resource.descriptor in TEXEL_BUFFERS else 0
            members = [numbers[n % len(numbers)] for n in range(variable.count)]
            self._script.add(
                "bind", 0, binding, resource.descriptor, format, len(members), *members
            )

    def _make(self, resource: Resource, name: str, trial: Trial) -> None:
        script = self._script
        if resource.descriptor == Descriptor.SAMPLER:
            self._numbers[resource].append(script.object("sampler", *_sampler(resource, name)))
            return
        if resource.descriptor == Descriptor.ACCELERATION_STRUCTURE:
            self._numbers[resource].append(add_scene(script, f"{trial} {name}"))
            return
        file = script.file(trial.fill(name, resource.read_as, resource.holds_constants))
        if resource.is_writable:
            self.outputs[name] = Output(file, resource.written_as)
        if resource.descriptor is None:
            self._push_file = file
        elif self._shader in resource.variables:
            number = (
                self._image(resource, file) if resource.texture else script.object("buffer", file)
            )
            self._numbers[resource].append(number)

    def _image(self, resource: Resource, file: str) -> int:
        assert resource.texture and resource.texel
        variable = resource.variables[self._shader][0]
        format, size = _format(resource, variable), resource.texel.words * WORD
        words = resource.texture.view, format, size, *astuple(resource.extent)
        image = self._script.object("image", file, *words)
        if resource.texture.is_multisampled:
            self._fill_samples(image, self._script.object("buffer", file), resource, variable)
        return image

    def _fill_samples(
        self, image: int, texels: int, resource: Resource, variable: Variable
    ) -> None:
        """Only a shader can write to a multisampled image."""
        script, extent, shape = self._script, resource.extent, variable.shape
        text = Template(FILL_SAMPLES.read_text()).substitute(
            scalar="float" if shape.holds_floats else "int" if variable.is_signed else "uint",
            arrayed=int(shape.is_array),
            samples=extent.samples,
        )
        script.add("shader", script.file(self._assemble(text), "spv"), "main")
        format = _format(resource, variable)
        script.add("bind", 0, 0, Descriptor.UNIFORM_TEXEL_BUFFER, format, 1, texels)
        script.add("bind", 0, 1, Descriptor.STORAGE_IMAGE, 0, 1, image)
        script.add("dispatch", extent.width * extent.samples, extent.height, extent.slices)


def _format(resource: Resource, variable: Variable) -> int:
    assert resource.texel
    return resource.texel.vk_format + variable.is_signed


def _sampler(resource: Resource, name: str) -> list[int]:
    """Samplers differ by name, so that the use of a wrong one shows."""
    filter = images.FILTERS.index("Linear" if resource.filters else "Nearest")
    address = images.ADDRESS_MODES.index(random.Random(name).choice(["Repeat", "Mirror", "Clamp"]))
    comparison = images.COMPARISONS.index("Less")
    return [filter, filter, filter, address, resource.compares, comparison, 0, MOST_LEVELS, 0]
