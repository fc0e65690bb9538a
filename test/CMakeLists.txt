configure_file(lit.site.cfg.py.in lit.site.cfg.py @ONLY)

find_program(LLVM_EXTERNAL_LIT NAMES lit llvm-lit HINTS ${LLVM_TOOLS_BINARY_DIR})
add_custom_target(check-shader-passes
  COMMAND ${LLVM_EXTERNAL_LIT} -sv ${CMAKE_CURRENT_BINARY_DIR} USES_TERMINAL)
add_dependencies(check-shader-passes DXILPasses SPIRVPasses ll-upgrade)
