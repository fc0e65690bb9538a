"""The other shader of a draw, in SPIR-V's assembly, so that neither compiler has a hand in it."""

from .formats import SCALARS
from .varyings import LANES, Row

TYPES = """
%void = OpTypeVoid
%function = OpTypeFunction %void
%uint1 = OpTypeInt 32 0
%int1 = OpTypeInt 32 1
%float1 = OpTypeFloat 32
"""
IDLE_PIXEL_SHADER = f"""
OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint Fragment %main "main"
OpExecutionMode %main OriginUpperLeft
{TYPES}
%main = OpFunction %void None %function
%start = OpLabel
OpReturn
OpFunctionEnd
"""


def feeding_vertex_shader(inputs: list[Row]) -> str:
    """Copies attribute 0 to the position, and attribute n + 1 to the pixel shader's input n."""
    types = [f"float{LANES}", *(f"{row.scalar}{row.lanes}" for row in inputs)]
    lines = [
        "OpCapability Shader",
        "OpMemoryModel Logical GLSL450",
        'OpEntryPoint Vertex %main "main"',
        *(f"  %in{n} %out{n}" for n in range(len(types))),
        *(f"OpDecorate %in{n} Location {n}" for n in range(len(types))),
        "OpDecorate %out0 BuiltIn Position",
    ]
    for n, row in enumerate(inputs, 1):
        lines.append(f"OpDecorate %out{n} Location {row.location}")
        lines.append(f"OpDecorate %out{n} Component {row.component}")
    lines.append(TYPES)
    lines += [f"%{s}{n} = OpTypeVector %{s}1 {n}" for s in SCALARS for n in range(2, LANES + 1)]
    for n, type in enumerate(types):
        for name, storage in ((f"in{n}", "Input"), (f"out{n}", "Output")):
            lines.append(f"%to_{name} = OpTypePointer {storage} %{type}")
            lines.append(f"%{name} = OpVariable %to_{name} {storage}")
    lines += ["%main = OpFunction %void None %function", "%start = OpLabel"]
    for n, type in enumerate(types):
        lines += [f"%value{n} = OpLoad %{type} %in{n}", f"OpStore %out{n} %value{n}"]
    return "\n".join([*lines, "OpReturn", "OpFunctionEnd"])
