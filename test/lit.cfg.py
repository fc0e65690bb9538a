# flake8: noqa: F821 (lit supplies `config` and `lit_config`)
"""Substitutions and features of the tests. CONTRIBUTING.md lists them."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

source, build = Path(config.project_source), Path(config.project_build)
sys.dont_write_bytecode = True
sys.path.insert(0, str(source / "test"))

from litformat import ReportingTest  # noqa: E402

config.name = "shader-passes"
config.suffixes = [".ll", ".hlsl", ".test", ".cl"]
config.excludes = ["Inputs", "cases", "tools"]
config.test_source_root = str(source / "test")
config.test_exec_root = str(build / "test")

# conda-forge keeps FileCheck and its like in libexec.
llvm = [config.llvm_tools, Path(config.llvm_tools).parent / "libexec/llvm"]
# The tests are written in LLVM 22's spellings, which an older host's tools get translated.
adapters = [source / "test/tools/llvm-21"] if config.llvm_major < 22 else []
folders = [build / "bin", source / "test/tools", *adapters, *llvm, os.environ["PATH"]]
path = os.pathsep.join(map(str, folders))
drivers = list(map(str, build.glob("tools/vulkan/share/vulkan/icd.d/lvp_icd*.json")))
config.environment.update(
    PATH=path,
    CLANG=os.path.join(config.llvm_tools, "clang"),
    CLANG_NO_DEFAULT_CONFIG="1",  # conda-forge's has options that dxc mode refuses.
    LLVM_TOOLS=config.llvm_tools,
    VKRUN=str(build / "bin/vkrun"),
    DXRUN=str(build / "bin/dxrun"),
    HLSL_INCLUDE=str(source / "include/hlsl"),
    XDG_CACHE_HOME=str(build / "cache"),
    PYTHONDONTWRITEBYTECODE="1",
)
# With rustup, `rustc` looks there for the real one.
config.environment.update({k: v for k, v in os.environ.items() if k in ("HOME", "RUSTUP_HOME")})
if counts := os.environ.get("LLVM_PROFILE_FILE"):
    config.environment["LLVM_PROFILE_FILE"] = counts
if driver := os.environ.get("VK_ICD_FILENAMES", ":".join(drivers)):
    config.environment["VK_ICD_FILENAMES"] = driver
fetched_layers = str(build / "tools/layers/manifests")
config.environment["VK_ADD_LAYER_PATH"] = os.environ.get("VK_ADD_LAYER_PATH", fetched_layers)


def has(*programs):
    return all(shutil.which(program, path=path) for program in programs)


def query_device():
    if not has("vkrun"):
        return ""
    command = [config.environment["VKRUN"], "--query"]
    return subprocess.run(command, env=config.environment, capture_output=True, text=True).stdout


device = query_device()
packaged = {
    "vulkan": bool(device) and has("spirv-val", "spirv-dis", "spirv-as"),
    "validation": "\nvalidation on\n" in device,
    "translator": has("llvm-spirv-19"),
    "rustc": has("rustc"),
}
judges = {"dxc": has("dxc"), "dxv": has("dxv"), "dxil-spirv": has("dxil-spirv")}
config.available_features |= {name for name, is_there in (packaged | judges).items() if is_there}
# `utils/check` has installed the packaged ones, so there a missing one is an error.
if lit_config.params.get("strict") and (missing := packaged.keys() - config.available_features):
    lit_config.fatal(f"these features are missing: {', '.join(sorted(missing))}")
config.test_format = ReportingTest({*packaged, *judges, "llvm-21", "llvm-22", "other-llvm"})

own = f"llvm-{config.llvm_major}"
config.available_features.add(own)
if others := [str(p) for p in Path("/usr/lib").glob("llvm-*/bin/opt") if own not in p.parts]:
    config.available_features.add("other-llvm")
    config.substitutions.append(("%foreign-opts", " ".join(others)))


def word(*parts):
    return shlex.quote(str(Path(*parts)))


dxil, spirv = word(build, "lib/DXILPasses.so"), word(build, "lib/SPIRVPasses.so")
both = f"-load-pass-plugin {dxil} -load-pass-plugin {spirv}"
hlsl = f"clang --driver-mode=dxc -Vd -Xclang -isystem -Xclang {word(source, 'include/hlsl')}"
runner = f"{word(source, 'utils/runner/run')} --strict --jobs 1 --tsv %t.tsv"
config.substitutions += [
    ("%opt", f"opt {both} -verify-each"),
    ("%llc", f"llc {both}"),
    ("%clang-dxil", f"{hlsl} -Xclang -fpass-plugin={dxil}"),
    ("%clang-spirv", f"{hlsl} -Xclang -fpass-plugin={spirv} -spirv -fspv-target-env=vulkan1.3"),
    ("%clang-stock", hlsl),
    ("%run-spirv", f"{runner} --plugin {spirv}"),
    ("%run-dxil", f"{runner} --plugin {dxil} --route dxil"),
    ("%run", runner),
    ("%dxil-plugin", dxil),
    ("%spirv-plugin", spirv),
    ("%cases", word(source, "test/run/cases")),
    ("%source", word(source)),
    ("%build", word(build)),
]
