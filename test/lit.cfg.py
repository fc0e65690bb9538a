# flake8: noqa: F821 (lit supplies `config` and `lit_config`)
"""Substitutions and features of the tests. CONTRIBUTING.md lists them."""

import os
import shlex
import shutil
from pathlib import Path

import lit.formats

source, build = Path(config.project_source), Path(config.project_build)
config.name = "shader-passes"
config.test_format = lit.formats.ShTest(execute_external=True)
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
if counts := os.environ.get("LLVM_PROFILE_FILE"):
    config.environment["LLVM_PROFILE_FILE"] = counts
if driver := os.environ.get("VK_ICD_FILENAMES", ":".join(drivers)):
    config.environment["VK_ICD_FILENAMES"] = driver
if (manifests := build / "tools/layers/manifests").is_dir():
    config.environment["VK_ADD_LAYER_PATH"] = str(manifests)

# `utils/check` has installed the first two, so there a missing one is an error.
for feature, programs, is_installed in [
    ("vulkan", ["spirv-val", "spirv-dis", "spirv-as"], True),
    ("translator", ["llvm-spirv-19"], True),
    ("dxc", ["dxc"], False),
    ("dxv", ["dxv"], False),
    ("dxil-spirv", ["dxil-spirv"], False),
]:
    if all(shutil.which(program, path=path) for program in programs):
        config.available_features.add(feature)
    elif is_installed and lit_config.params.get("strict"):
        lit_config.fatal(f"missing: {' '.join(programs)}")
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
