cmake_minimum_required(VERSION 3.21)
project(shader-passes VERSION 0.1.0 LANGUAGES C CXX
  DESCRIPTION "LLVM plugins and a compiler that turn LLVM IR and HLSL into DXIL and SPIR-V")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(SHADER_PASSES_WERROR "Treat compiler warnings as errors" OFF)
set(SHADER_PASSES_SANITIZERS "" CACHE STRING
  "What follows -fsanitize= for the C sources. With fuzzer-no-link, the fuzzers use libFuzzer.")

# LLVM's package file accepts only an exact major and minor version, so the major is checked here.
find_package(LLVM REQUIRED CONFIG HINTS /usr/lib/llvm-22)
message(STATUS "Found LLVM ${LLVM_PACKAGE_VERSION} in ${LLVM_DIR}")
if(NOT LLVM_VERSION_MAJOR MATCHES "^(21|22)$")
  message(FATAL_ERROR "shader-passes needs LLVM 21 or 22. Set LLVM_DIR to its lib/cmake/llvm folder.")
endif()
find_path(SPIRV_HEADERS_INCLUDE spirv/unified1/spirv.h REQUIRED)
find_library(LLVM_LIBRARY LLVM PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH REQUIRED)
find_library(CLANG_LIBRARY clang-cpp PATHS ${LLVM_LIBRARY_DIRS} NO_DEFAULT_PATH)
find_path(CLANG_HEADERS_INCLUDE clang/AST/HLSLResource.h PATHS ${LLVM_INCLUDE_DIRS} NO_DEFAULT_PATH)
if(NOT LLVM_VERSION_MAJOR EQUAL 22)
  message(STATUS "hlslc and the clang plugin are built only with LLVM 22")
elseif(CLANG_LIBRARY AND CLANG_HEADERS_INCLUDE)
  set(SHADER_PASSES_HLSL ON)
else()
  message(WARNING "Clang 22's headers or libclang-cpp are missing, so hlslc and the clang plugin "
    "will not be built.")
endif()

set(CMAKE_C_STANDARD 17)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ${PROJECT_IS_TOP_LEVEL})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

add_compile_options(-Wall -Wextra $<$<BOOL:${SHADER_PASSES_WERROR}>:-Werror>)
if(NOT LLVM_ENABLE_RTTI)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-rtti>)
endif()
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions>)
# libstdc++ 12 calls functions that it has deprecated itself, and clang blames the caller.
add_compile_options($<$<COMPILE_LANG_AND_ID:CXX,Clang>:-Wno-deprecated-declarations>)
if(SHADER_PASSES_SANITIZERS)
  # Not for C++: LLVM's headers change under a sanitizer, and must agree with its library.
  add_compile_options(
    "$<$<COMPILE_LANGUAGE:C>:-fsanitize=${SHADER_PASSES_SANITIZERS};-fno-sanitize-recover=all>")
  add_link_options(-fsanitize=${SHADER_PASSES_SANITIZERS})
endif()
add_compile_definitions(PROJECT_VERSION="${PROJECT_VERSION}")
include_directories(passes include)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${SPIRV_HEADERS_INCLUDE})

add_subdirectory(passes)
add_subdirectory(utils)
include(cmake/AddShaders.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(cmake/Install.cmake)
  add_subdirectory(test)
endif()
