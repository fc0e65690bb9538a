"""What can run a route's code here. A test must pass on each one that can run it."""

from . import features, interpreter, unjudged
from .device import Device
from .pipeline import Pipeline
from .routes import Built, DxilRoute, Route
from .tools import Workspace
from .verdict import Stop, Verdict

WAVE_SIZE = 8
"""dxrun's, where there is no device to agree with. Narrow waves show more missing barriers."""


class OnVulkan:
    def __init__(self, route: Route, device: Device) -> None:
        self._route, self._device = route, device
        self.name = device.name
        self.label = "dxil-spirv" if isinstance(route, DxilRoute) else ""
        """Tells its complaints from those of the route's other executor."""
        self.features = features.available(route.api, device.name, device.wave_size, device.has)

    def check(self, pipeline: Pipeline) -> None:
        self._route.check(pipeline)

    def run(self, stages: list[Built], pipeline: Pipeline, work: Workspace) -> None:
        self._device.run(self._route.link(stages, pipeline), pipeline, work)


class OnCpu:
    name = label = "dxrun"

    def __init__(self, dxrun: str, wave_size: int) -> None:
        self._dxrun, self._wave_size = dxrun, wave_size
        everything = frozenset(features.LIT_NAMES)
        self.features = features.available(DxilRoute.api, self.name, wave_size, everything)

    def check(self, pipeline: Pipeline) -> None:
        if pipeline.draw:
            raise Stop(Verdict.SKIP, "dxrun: not implemented: draws")

    def run(self, stages: list[Built], pipeline: Pipeline, work: Workspace) -> None:
        interpreter.run(self._dxrun, stages[0].output, self._wave_size, pipeline, work)


Executor = OnVulkan | OnCpu


def for_route(route: Route, work: Workspace) -> list[Executor]:
    dxrun = interpreter.find(work) if isinstance(route, DxilRoute) else None
    if dxrun and isinstance(route, DxilRoute) and not route.can_translate:
        return [OnCpu(dxrun, WAVE_SIZE)]
    device = Device(work)
    if not device.validates:
        unjudged.note("no validation layer", "the use of Vulkan")
    on_vulkan = OnVulkan(route, device)
    return [OnCpu(dxrun, device.wave_size), on_vulkan] if dxrun else [on_vulkan]
