"""The stages of a pipeline, and the orders in which they may come."""

import re
from dataclasses import dataclass

from .verdict import Stop, Verdict

STAGES = {
    name: 1 << bit
    for bit, name in enumerate(
        "Vertex Hull Domain Geometry Pixel Compute Amplification Mesh "
        "RayGeneration AnyHit ClosestHit Miss Intersection Callable".split()
    )
}
"""The values are those of VkShaderStageFlagBits."""
RAY_STAGES = {name for name, bit in STAGES.items() if bit >= STAGES["RayGeneration"]}
ORDERS = re.compile(r"Compute|(Vertex (Hull Domain )?(Geometry )?|(Amplification )?Mesh )Pixel")


@dataclass(frozen=True)
class Shader:
    stage: str
    entry: str


def check_order(stages: list[str]) -> None:
    has_rays = "RayGeneration" in stages and set(stages) <= RAY_STAGES
    if not has_rays and not ORDERS.fullmatch(" ".join(stages)):
        raise Stop(Verdict.SKIP, f"stages not supported: {' '.join(stages)}")
