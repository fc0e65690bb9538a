"""A whole test for the runner: a shader, its inputs, and the outputs that it must give."""

import random
from typing import Any

import yaml

from . import statements
from .model import RESULTS, THREADS, WORD, Helper, Scope, State

DECLARATIONS = f"""\
struct Item {{ uint tag; uint2 pair; uint4 lanes; uint slots[3]; }};
cbuffer Settings : register(b0) {{ uint4 Rows[3]; Item Presets[2]; uint Weights[3]; }};
StructuredBuffer<uint> First : register(t1);
StructuredBuffer<uint> Second : register(t2);
StructuredBuffer<Item> Samples : register(t3);
RWStructuredBuffer<Item> Items : register(u4);
RWBuffer<uint4> Texels : register(u5);
RWStructuredBuffer<uint> Out : register(u6);
StructuredBuffer<uint> Layers[3] : register(t7);
groupshared uint Shared[{THREADS}][3];
static Item kept[2];
static const uint Table[6] = {{2, 3, 5, 7, 11, 13}};

uint rotate(uint x, uint n) {{ return x << (n & 31) | x >> (32 - n & 31); }}
uint swapBytes(uint x) {{ return x << 24 | (x & 0xFF00) << 8 | x >> 8 & 0xFF00 | x >> 24; }}
uint addSaturated(uint x, uint y) {{ return x + y < x ? 0xFFFFFFFF : x + y; }}
uint subtractSaturated(uint x, uint y) {{ return x > y ? x - y : 0; }}
uint order(int x, int y) {{ return x < y ? -1 : x > y ? 1 : 0; }}
uint triangular(uint n) {{ uint s = 0; for (uint i = 0; i < n; ++i) s += i * i; return s; }}
bool laneOf(bool4 lanes, uint i) {{ return lanes[i]; }}
"""

HELPER = """
uint {name}(uint id, uint a, inout Item item, StructuredBuffer<uint> held) {{
uint b = id * 77, c = 5;
uint4 v = uint4(a, 1, 2, 3);
uint local[5] = {{0, 0, 0, 0, 0}};
StructuredBuffer<uint> shelf[2] = {{held, Second}};
{body}
return a;
}}
"""

MAIN = f"""
[numthreads({THREADS}, 1, 1)]
void main(uint id : SV_GroupIndex) {{
  for (uint i = 0; i < 3; ++i)
    Shared[id][i] = id + i;
  Item item = Samples[id % 3];
  Out[id * {RESULTS} + {RESULTS - 1}] = top(id, First[id], item, First);
  Out[id * {RESULTS} + {RESULTS - 2}] = item.tag + item.pair.y + item.lanes.z + item.slots[id % 3];
  GroupMemoryBarrierWithGroupSync();
  Out[id * {RESULTS} + {RESULTS - 3}] = Shared[(id + 1) % {THREADS}][id % 3];
}}
"""

RESOURCES = [
    ("Settings", "ConstantBuffer", 0),
    ("First", "StructuredBuffer", 4),
    ("Second", "StructuredBuffer", 4),
    ("Samples", "StructuredBuffer", 40),
    ("Items", "RWStructuredBuffer", 40),
    ("Texels", "RWBuffer", 0),
    ("Out", "RWStructuredBuffer", 4),
    ("Layers", "StructuredBuffer", 4),
]
"""Name, kind and stride, in the order of their registers."""

RUN_LINES = """\
# RUN: split-file %s %t
# RUN: %dxc_target -fvk-use-dx-layout -T cs_6_0 -Fo %t.o %t/source.hlsl
# RUN: %offloader %t/pipeline.yaml %t.o
"""


def flat(value: Any) -> list[int]:
    parts = value.values() if isinstance(value, dict) else value
    return [value] if isinstance(value, int) else [word for part in parts for word in flat(part)]


def new_item(words: list[int]) -> State:
    return {"tag": words[0], "pair": words[1:3], "lanes": words[3:7], "slots": words[7:10]}


def cbuffer_words(memory: State) -> list[int]:
    """Every array element starts a row of four words, and no vector crosses one."""
    rows = list(memory["Rows"])
    for item in memory["Presets"]:
        rows += [[item["tag"], *item["pair"]], item["lanes"], *([slot] for slot in item["slots"])]
    rows += [[weight] for weight in memory["Weights"]]
    return [word for row in rows for word in [*row, 0, 0, 0][:4]]


def random_memory(rng: random.Random) -> State:
    def words(count: int) -> list[int]:
        return [rng.getrandbits(rng.choice([3, 8, 32])) for _ in range(count)]

    return {
        "Rows": [words(4) for _ in range(3)],
        "Presets": [new_item(words(10)) for _ in range(2)],
        "Weights": words(3),
        "First": words(4),
        "Second": words(4),
        "Samples": [new_item(words(10)) for _ in range(3)],
        "Items": [new_item(words(10)) for _ in range(THREADS)],
        "Texels": [words(4) for _ in range(THREADS)],
        "Out": words(THREADS * RESULTS),
        "Layers": [words(4) for _ in range(3)],
        "Shared": [[thread + i for i in range(3)] for thread in range(THREADS)],
        "Table": [2, 3, 5, 7, 11, 13],
    }


def execute(top: Helper, memory: State) -> None:
    """Does what MAIN does. Until the barrier, each thread writes only what it owns."""
    out = memory["Out"]
    for thread in range(THREADS):
        state = memory | {"id": thread, "kept": [new_item([0] * 10) for _ in range(2)]}
        first = memory["First"]
        frame = statements.enter(
            state, top.body, first[thread], memory["Samples"][thread % 3], first
        )
        item, end = frame["item"], (thread + 1) * RESULTS
        out[end - 1] = frame["a"]
        out[end - 2] = (
            item["tag"] + item["pair"][1] + item["lanes"][2] + item["slots"][thread % 3]
        ) & WORD
    for thread in range(THREADS):
        out[(thread + 1) * RESULTS - 3] = memory["Shared"][(thread + 1) % THREADS][thread % 3]


def buffer(name: str, kind: str, stride: int, memory: State) -> State:
    shape = {"Stride": stride} if stride else {"Channels": 4} if kind == "RWBuffer" else {}
    if name == "Layers":
        return {"Name": name, "Format": "UInt32", **shape, "ArraySize": 3, "Data": memory[name]}
    data = cbuffer_words(memory) if kind == "ConstantBuffer" else flat(memory[name])
    return {"Name": name, "Format": "UInt32", **shape, "Data": data}


def pipeline(top: Helper, memory: State) -> State:
    buffers = [buffer(*resource, memory) for resource in RESOURCES]
    execute(top, memory)
    written = [resource for resource in RESOURCES if resource[1].startswith("RW")]
    buffers += [buffer(*r, memory) | {"Name": f"Expected{r[0]}"} for r in written]
    results = [
        {"Result": name, "Rule": "BufferExact", "Actual": name, "Expected": f"Expected{name}"}
        for name, _, _ in written
    ]
    resources = [
        {
            "Name": name,
            "Kind": kind,
            "DirectXBinding": {"Register": n, "Space": 0},
            "VulkanBinding": {"Binding": n},
        }
        for n, (name, kind, _) in enumerate(RESOURCES)
    ]
    shaders = [{"Stage": "Compute", "Entry": "main"}]
    return {
        "Shaders": shaders,
        "Buffers": buffers,
        "Results": results,
        "DescriptorSets": [{"Resources": resources}],
    }


def generate(seed: int) -> str:
    rng = random.Random(seed)
    helpers: list[Helper] = []
    for name, length, depth in [("leaf", 2, 1), ("middle", 2, 2), ("top", 5, 3)]:
        scope = Scope(rng, list(helpers))
        body = statements.sequence([statements.statement(scope, depth) for _ in range(length)])
        helpers.append(Helper(name, body))
    source = (
        DECLARATIONS + "".join(HELPER.format(name=h.name, body=h.body.text) for h in helpers) + MAIN
    )
    description = yaml.safe_dump(pipeline(helpers[-1], random_memory(rng)), default_flow_style=None)
    return f"#--- source.hlsl\n{source}\n//--- pipeline.yaml\n{description}#--- end\n\n{RUN_LINES}"
