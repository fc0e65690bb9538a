"""The file of DXC's results: a heading for each batch, then a line for each case.

A line has what DXIL showed, then after ` | ` what SPIR-V showed if that differs. `-` stands for a
case that DXC did not take.
"""

import hashlib
from pathlib import Path

from harness.verdict import SetupError

from .cases import BATCH, Batch
from .running import FAILED, Results

ByTarget = dict[str, Results]


def _heading(batch: Batch) -> str:
    digest = hashlib.sha256("\n".join(case.text for case in batch.cases).encode()).hexdigest()
    return f"# seed {batch.seed} {' '.join(batch.dialect.flags)} {digest[:12]}"


def spell(batch: Batch, results: ByTarget) -> str:
    lines = [_heading(batch)]
    for case in batch.cases:
        both = (results[target][case.number] for target in ("dxil", "spirv"))
        lines.append(" | ".join(dict.fromkeys("-" if r.startswith(FAILED) else r for r in both)))
    return "\n".join(lines) + "\n"


def read(path: Path, batch: Batch) -> ByTarget:
    lines = path.read_text().splitlines()
    if _heading(batch) not in lines:
        raise SetupError(f"{path} lacks the present cases of seed {batch.seed}; use --record")
    first = lines.index(_heading(batch)) + 1
    rows = [
        [FAILED if each == "-" else each for each in line.split(" | ")]
        for line in lines[first : first + BATCH]
    ]
    return {
        target: {number: row[at] for number, row in enumerate(rows)}
        for target, at in (("dxil", 0), ("spirv", -1))
    }
