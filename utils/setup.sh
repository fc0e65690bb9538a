# Sourced by `demo` and `check`: installs what is missing, builds, and sets PATH.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
build=$(realpath -m "${BUILD_DIR:-$root/build}")
llvm=$(realpath -ms "${LLVM_ROOT:-/usr/lib/llvm-22}")

say() { printf '\n== %s\n' "$*"; }

die() {
    printf 'error: %s\n' "$*" >&2
    exit 1
}

# Each argument is PACKAGE:PROOF, where the proof is a command or an absolute path.
require() {
    local missing=() item proof as_root=()
    for item; do
        proof=${item#*:}
        [ -e "$proof" ] || command -v "$proof" > /dev/null || missing+=("${item%%:*}")
    done
    [ ${#missing[@]} -gt 0 ] || return 0
    command -v apt-get > /dev/null ||
        die "install your system's equivalents of these Debian packages: ${missing[*]}." \
            "If LLVM is not in $llvm, set LLVM_ROOT."
    [ "$(id -u)" = 0 ] || as_root=(sudo)
    say "Installing ${missing[*]}"
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" > /dev/null ||
        die "cannot install ${missing[*]}"
}

# Installs conda-forge packages into build/tools/NAME, unless they are there.
require_from_conda() {
    local prefix=$build/tools/$1
    shift
    [ -e "$prefix/.complete" ] && return
    command -v micromamba > /dev/null || die "install micromamba, which fetches $* from conda-forge"
    say "Fetching $* into $prefix"
    micromamba create -y -q -p "$prefix" -c conda-forge "$@"
    touch "$prefix/.complete"
}

# Those folders hold other programs too, so only the wanted ones join ours in build/bin.
link_programs() {
    mkdir -p "$build/bin"
    ln -sf -t "$build/bin" "$@"
}

require_conda_vulkan() {
    require_from_conda vulkan spirv-tools mesa-lavapipe
    link_programs "$build"/tools/vulkan/bin/spirv-*
}

require_debian_llvm() {
    require "llvm-22:$llvm/bin/opt" "llvm-22-dev:$llvm/include/llvm-c/Core.h" \
        "llvm-22-tools:$llvm/bin/FileCheck" "clang-22:$llvm/bin/clang" \
        "libclang-22-dev:$llvm/include/clang/AST/Decl.h"
}

require_build_tools() {
    if [ "$llvm" = /usr/lib/llvm-22 ]; then
        require_debian_llvm
    elif [ ! -e "$llvm/lib/cmake/llvm/LLVMConfig.cmake" ]; then
        die "LLVM_ROOT is $llvm, which has no lib/cmake/llvm/LLVMConfig.cmake"
    fi
    require g++:c++ cmake:cmake ninja-build:ninja \
        spirv-headers:/usr/include/spirv/unified1/spirv.h \
        spirv-tools:/usr/include/spirv-tools/libspirv.h \
        libvulkan-dev:/usr/include/vulkan/vulkan.h python3:python3
    if ! python3 -c 'import yaml' 2> /dev/null; then
        require python3-yaml:/usr/lib/python3/dist-packages/yaml
        PATH=/usr/bin:$PATH
    fi
    # A conda prefix has its own linker and Python, which must not hide the system's.
    if [ -d "$llvm/conda-meta" ]; then
        PATH=$build/bin:$PATH:$llvm/bin
    else
        PATH=$build/bin:$llvm/bin:$PATH
    fi
}

# Debian 12's lavapipe has no descriptor indexing and its spirv-val is old, so conda-forge's are
# preferred. Debian's serve the demo.
require_vulkan() {
    if [ ! -e "$build/tools/vulkan/.complete" ] && ! command -v micromamba > /dev/null; then
        require "mesa-vulkan-drivers:/usr/share/vulkan/icd.d"
        return
    fi
    require_conda_vulkan
    local drivers=("$build"/tools/vulkan/share/vulkan/icd.d/lvp_icd*.json)
    export VK_ICD_FILENAMES=${drivers[0]} SPIRV_VAL=$build/tools/vulkan/bin/spirv-val
}

# The package's manifest names its library without a folder, where the loader would not find it.
require_validation_layer() {
    local prefix=$build/tools/layers manifest=VkLayer_khronos_validation.json
    require_from_conda layers vulkan-validation-layers
    mkdir -p "$prefix/manifests"
    sed 's|"library_path": "|&../lib/|' "$prefix/share/vulkan/explicit_layer.d/$manifest" \
        > "$prefix/manifests/$manifest"
}

# LLVM cannot read the IR of a rustc that has a newer one.
require_rust() {
    rustc -vV 2> /dev/null | grep -qx 'LLVM version: 22\..*' && return
    require_from_conda rust rust=1.95
    link_programs "$build/tools/rust/bin/rustc"
}

require_test_tools() {
    require_rust
    require_conda_vulkan
    require_validation_layer
    require_from_conda translator llvm-spirv-19
    link_programs "$build/tools/translator/bin/llvm-spirv-19"
}

build_project() {
    say "Building in $build"
    mkdir -p "$build"
    cmake -S "$root" -B "$build" -G Ninja "-DLLVM_DIR=$llvm/lib/cmake/llvm" "$@" > /dev/null
    cmake --build "$build"
}

# build_sanitized FOLDER SANITIZERS TARGET: builds one target with clang, in a folder of the build.
build_sanitized() {
    local version
    version=$("$llvm/bin/llvm-config" --version)
    require "libclang-rt-${version%%.*}-dev:$("$llvm/bin/clang" -print-resource-dir)/include/fuzzer"
    say "Building $3 in $build/$1"
    cmake -S "$root" -B "$build/$1" -G Ninja "-DLLVM_DIR=$llvm/lib/cmake/llvm" \
        "-DCMAKE_C_COMPILER=$llvm/bin/clang" "-DCMAKE_CXX_COMPILER=$llvm/bin/clang++" \
        -DCMAKE_BUILD_TYPE=None "-DCMAKE_C_FLAGS=-O1 -gline-tables-only" \
        "-DCMAKE_CXX_FLAGS=-O0 -DNDEBUG" "-DSHADER_PASSES_SANITIZERS=$2" > /dev/null
    cmake --build "$build/$1" --target "$3"
}
