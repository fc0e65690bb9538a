configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_executable(api-test api/api-test.c)
target_link_libraries(api-test PRIVATE shader-passes)

add_pass_plugin(BufferBounds ../examples/buffer-bounds/buffer_bounds.c)
add_pass_plugin(Probes sdk/Inputs/probes.c)
set_target_properties(BufferBounds Probes PROPERTIES
  LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})

find_program(LLVM_EXTERNAL_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
add_custom_target(check-shader-passes USES_TERMINAL
  COMMAND ${LLVM_EXTERNAL_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
foreach(target DXILPasses SPIRVPasses api-example api-test BufferBounds Probes fuzzers vkrun dxrun
    hlslc-man-page ll-upgrade-man-page)
  if(TARGET ${target})
    add_dependencies(check-shader-passes ${target})
  endif()
endforeach()

# Both plugins once more, with the row that the tutorial adds to the table of operations.
set(tutorial ${PROJECT_SOURCE_DIR}/docs/upstream.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${tutorial})
file(READ ${tutorial} text)
string(REGEX MATCH "OPERATION\\([^`]*" row "${text}")
file(CONFIGURE OUTPUT tutorial/model/operations.def
  CONTENT "#include \"${PROJECT_SOURCE_DIR}/passes/model/operations.def\"\n${row}\n")
foreach(folder dxil spirv)
  add_library(tutorial-${folder} MODULE ../passes/model/operations.c ../passes/bridge/export.cpp)
  target_include_directories(tutorial-${folder} BEFORE PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/tutorial)
  target_link_libraries(tutorial-${folder} PRIVATE shader-passes-${folder} shader-passes-core)
  set_target_properties(tutorial-${folder} PROPERTIES PREFIX "" EXPORT_COMPILE_COMMANDS OFF
    LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/tutorial)
  add_dependencies(check-shader-passes tutorial-${folder})
endforeach()
