configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

add_executable(api-test api/api-test.c)
target_link_libraries(api-test PRIVATE shader-passes)

find_program(LLVM_EXTERNAL_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
add_custom_target(check-shader-passes USES_TERMINAL
  COMMAND ${LLVM_EXTERNAL_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR})
foreach(target DXILPasses SPIRVPasses api-example api-test fuzzers vkrun dxrun hlslc-man-page
    ll-upgrade-man-page)
  if(TARGET ${target})
    add_dependencies(check-shader-passes ${target})
  endif()
endforeach()
