"""What can run a route's code here. A test must pass on each one that can run it."""

from . import container, features, interpreter, roots, unjudged
from .device import Device
from .pipeline import Pipeline
from .routes import Built, DxilRoute, Route
from .tools import Workspace
from .verdict import Stop, Verdict

WAVE_SIZE = 8
"""dxrun's, where there is no device to agree with. Narrow waves show more missing barriers."""


class OnVulkan:
    def __init__(self, route: Route, device: Device) -> None:
        self._route, self.device = route, device
        self.name = device.name
        self.label = "dxil-spirv" if isinstance(route, DxilRoute) else ""
        """Tells its complaints from those of the route's other executor."""
        self.features = features.available(route.api, device.name, device.wave_size, device.has)
        self.features |= {features.PICTURES}

    def check(self, pipeline: Pipeline) -> None:
        self._route.check(pipeline)

    def run(self, stages: list[Built], pipeline: Pipeline, work: Workspace) -> None:
        if isinstance(self._route, DxilRoute):
            pipeline = roots.bound(pipeline, [stage.output for stage in stages])
        self.device.run(self._route.link(stages, pipeline, work), pipeline, work)


class OnCpu:
    name = label = "dxrun"

    def __init__(self, route: Route, dxrun: str, wave_size: int) -> None:
        self._route, self._dxrun, self._wave_size = route, dxrun, wave_size
        everything = frozenset(features.LIT_NAMES)
        self.features = features.available(DxilRoute.api, self.name, wave_size, everything)

    def check(self, pipeline: Pipeline) -> None:
        self._route.check(pipeline)
        if pipeline.draw:
            raise Stop(Verdict.SKIP, "dxrun: not implemented: draws")
        if pipeline.trace or pipeline.scenes:
            raise Stop(Verdict.SKIP, "dxrun: not implemented: rays")

    def run(self, stages: list[Built], pipeline: Pipeline, work: Workspace) -> None:
        if container.is_library(code := stages[0].output):
            raise Stop(Verdict.SKIP, "dxrun: not implemented: libraries")
        pipeline = roots.bound(pipeline, [code])
        interpreter.run(self._dxrun, code, self._wave_size, pipeline, work)


Executor = OnVulkan | OnCpu


def for_route(route: Route, work: Workspace) -> list[Executor]:
    dxrun = None
    if isinstance(route, DxilRoute):
        route.note_missing_judges()
        if (dxrun := interpreter.find(work)) and not route.can_translate:
            return [OnCpu(route, dxrun, WAVE_SIZE)]
    device = Device(work)
    if not device.validates:
        unjudged.note("no validation layer", "the use of Vulkan")
    on_vulkan = OnVulkan(route, device)
    return [OnCpu(route, dxrun, device.wave_size), on_vulkan] if dxrun else [on_vulkan]
