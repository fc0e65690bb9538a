# Sources are found by folder, so that a new pass is one file and one row of its plugin's table.
file(GLOB core_sources CONFIGURE_DEPENDS bridge/*.cpp support/*.c resource/*.c common/*.c)
list(FILTER core_sources EXCLUDE REGEX "/bridge/entry\\.cpp$")
add_library(shader-passes-core STATIC ${core_sources})

file(GLOB upgrade_sources CONFIGURE_DEPENDS upgrade/*.c)
add_library(shader-passes-upgrade STATIC ${upgrade_sources})
target_link_libraries(shader-passes-upgrade PUBLIC shader-passes-core LLVM)

# A plugin does not link LLVM: the host supplies it, and a process must hold only one.
function(add_plugin name folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${folder}/*.c)
  add_library(${name} MODULE bridge/entry.cpp ${sources})
  target_compile_definitions(${name} PRIVATE PLUGIN=${folder}_plugin)
  target_link_libraries(${name} PRIVATE shader-passes-core m)
  set_target_properties(${name} PROPERTIES PREFIX "")
  target_link_options(${name} PRIVATE
    LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/bridge/plugin.map)
endfunction()

add_plugin(DXILPasses dxil)
add_plugin(SPIRVPasses spirv)

include(spirv/binary/grammar.cmake)
write_spirv_grammar(${SPIRV_HEADERS_INCLUDE}/spirv/unified1/spirv.core.grammar.json
  ${CMAKE_CURRENT_BINARY_DIR}/spirv_grammar.inc)
target_include_directories(SPIRVPasses PRIVATE ${CMAKE_CURRENT_BINARY_DIR})

if(CLANG_HEADERS_INCLUDE)
  add_library(HLSLFacts MODULE bridge/clang/facts.cpp bridge/clang/fixups.cpp)
  set_target_properties(HLSLFacts PROPERTIES PREFIX "")
  add_dependencies(DXILPasses HLSLFacts)
  add_dependencies(SPIRVPasses HLSLFacts)
endif()
