# Sources are found by folder, so that a new pass is one file and one row of its plugin's table.
file(GLOB core_sources CONFIGURE_DEPENDS
  bridge/*.cpp support/*.c model/*.c common/*.c common/*/*.c upgrade/*.c)
list(FILTER core_sources EXCLUDE REGEX "/bridge/(entry|export)\\.cpp$")
add_library(shader-passes-core STATIC ${core_sources})
target_link_libraries(shader-passes-core PRIVATE m)
if(SHADER_PASSES_SANITIZERS MATCHES address)
  set_source_files_properties(bridge/arena.cpp PROPERTIES COMPILE_DEFINITIONS SEPARATE_BLOCKS)
endif()

function(export_only target symbols)
  file(CONFIGURE OUTPUT ${target}.map CONTENT "{ global: ${symbols}; local: *; };\n")
  target_link_options(${target} PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/${target}.map")
endfunction()

# A plugin does not link LLVM: the host supplies it, and a process must hold only one.
function(add_plugin name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(shader-passes-${folder} OBJECT bridge/entry.cpp ${sources})
  target_compile_definitions(shader-passes-${folder}
    PUBLIC PLUGIN=${folder}_plugin LOAD_PLUGIN=load_${folder}_plugin
    PRIVATE PLUGIN_PASSES="${folder}/passes.def")
  add_library(${name} MODULE bridge/export.cpp)
  target_link_libraries(${name} PRIVATE shader-passes-${folder} shader-passes-core)
  add_library(shader-passes::${name} ALIAS ${name})
  set_target_properties(${name} PROPERTIES PREFIX "")
  export_only(${name} llvmGetPassPluginInfo)
endfunction()

add_plugin(DXILPasses dxil)
add_plugin(SPIRVPasses spirv)

target_include_directories(shader-passes-spirv SYSTEM PRIVATE ${SPIRV_TOOLS_INCLUDE})
target_link_libraries(shader-passes-spirv PUBLIC ${SPIRV_TOOLS_LIBRARY})

set(public_includes ${LLVM_INCLUDE_DIRS}
  "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>" $<INSTALL_INTERFACE:include>)

function(add_api name)
  add_library(${name} SHARED ${ARGN})
  add_library(shader-passes::${name} ALIAS ${name})
  target_link_libraries(${name} PRIVATE shader-passes-core PUBLIC ${LLVM_LIBRARY})
  target_include_directories(${name} SYSTEM INTERFACE ${public_includes})
  set_target_properties(${name} PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
  export_only(${name} sp_*)
endfunction()

add_api(shader-passes api/api.c api/reflect.c sdk/record.c bridge/embed/embed.cpp
  $<TARGET_OBJECTS:shader-passes-dxil> $<TARGET_OBJECTS:shader-passes-spirv>)
target_link_libraries(shader-passes PRIVATE ${SPIRV_TOOLS_LIBRARY})

add_api(shader-passes-hlsl api/frontend.c)
set_target_properties(shader-passes-hlsl PROPERTIES SOVERSION 1)
target_link_libraries(shader-passes-hlsl PRIVATE shader-passes-frontend PUBLIC shader-passes)
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/include/shader-passes)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/include/hlsl ${PROJECT_BINARY_DIR}/include/shader-passes/hlsl SYMBOLIC)

# For users' plugins, so it does not link LLVM either. From an archive it takes only what it calls.
add_library(shader-passes-targets STATIC
  $<TARGET_OBJECTS:shader-passes-dxil> $<TARGET_OBJECTS:shader-passes-spirv>)
target_link_libraries(shader-passes-targets PRIVATE shader-passes-core)
file(GLOB sdk_sources CONFIGURE_DEPENDS sdk/*.c bridge/sdk/*.cpp)
add_library(shader-passes-plugin SHARED ${sdk_sources})
add_library(shader-passes::shader-passes-plugin ALIAS shader-passes-plugin)
target_link_libraries(shader-passes-plugin PRIVATE shader-passes-targets)
target_include_directories(shader-passes-plugin SYSTEM INTERFACE ${public_includes})
set_target_properties(shader-passes-plugin PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0
  LLVM_TOOLS ${LLVM_TOOLS_BINARY_DIR} EXPORT_PROPERTIES LLVM_TOOLS)
export_only(shader-passes-plugin sp_*)

if(SHADER_PASSES_CLANG)
  add_library(HLSLFrontEnd MODULE bridge/clang/hand_over.cpp)
  target_link_libraries(HLSLFrontEnd PRIVATE shader-passes-frontend)
  set_target_properties(HLSLFrontEnd PROPERTIES PREFIX "")
  export_only(HLSLFrontEnd nothing)
  add_dependencies(DXILPasses HLSLFrontEnd)
  add_dependencies(SPIRVPasses HLSLFrontEnd)
endif()
