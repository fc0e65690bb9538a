# A project that uses shader-passes: from SHADER_PASSES_URL if that is set, else an installed one.
cmake_minimum_required(VERSION 3.21)
project(consumer C)

if(SHADER_PASSES_URL)
  include(FetchContent)
  FetchContent_Declare(shader-passes GIT_REPOSITORY ${SHADER_PASSES_URL} GIT_TAG ${SHADER_PASSES_TAG})
  FetchContent_MakeAvailable(shader-passes)
else()
  find_package(shader-passes REQUIRED)
endif()

add_shaders(for-directx SOURCES blur.hlsl PROFILE cs_6_6)
add_shaders(for-vulkan SOURCES blur.hlsl PROFILE cs_6_6 SPIRV)

add_executable(reflect reflect.c)
target_link_libraries(reflect PRIVATE shader-passes::shader-passes-hlsl)

# The example of a user's pass, which the tests copy here.
add_subdirectory(buffer-bounds)

set(dxil -load-pass-plugin $<TARGET_FILE:shader-passes::DXILPasses>)
set(spirv -load-pass-plugin $<TARGET_FILE:shader-passes::SPIRVPasses>)
add_custom_target(run-passes VERBATIM WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
  COMMAND opt ${dxil} -disable-output "-passes=print<dxil-resource>" dxil.ll
  COMMAND opt ${dxil} -S -passes=dxil-op-lower dxil.ll
  COMMAND opt ${spirv} -S -passes=spirv-legalize spirv.ll)
