# add_pass_plugin(<name> <source>...)
#   Builds <name>.so, a plugin for `opt` and `clang`, from C that uses <shader-passes/pass.h>.
#
# add_pass_tests(<target> FOLDER <folder> PLUGINS <name>...)
#   Makes the folder a suite for lit, and a target that runs it.
#
# See docs/own-passes.md.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(add_pass_plugin name)
  if(NOT ARGN)
    message(FATAL_ERROR "usage: add_pass_plugin(<name> <source>...)")
  endif()
  add_library(${name} MODULE ${ARGN})
  target_link_libraries(${name} PRIVATE shader-passes::shader-passes-plugin)
  set_target_properties(${name} PROPERTIES PREFIX "" C_VISIBILITY_PRESET hidden
    INSTALL_RPATH_USE_LINK_PATH ON)
  # LLVM comes from the host, so the linker cannot tell a function that does not exist. The compiler
  # or the loader must, before a call of it ends the host's process.
  target_compile_options(${name} PRIVATE
    "$<$<COMPILE_LANGUAGE:C>:-Werror=implicit-function-declaration;-Werror=incompatible-pointer-types>")
  target_link_options(${name} PRIVATE LINKER:-z,now)
endfunction()

function(add_pass_tests target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" FOLDER PLUGINS)
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_FOLDER OR NOT arg_PLUGINS)
    message(FATAL_ERROR "usage: add_pass_tests(<target> FOLDER <folder> PLUGINS <name>...)")
  endif()
  cmake_path(ABSOLUTE_PATH arg_FOLDER NORMALIZE OUTPUT_VARIABLE folder)
  if(NOT IS_DIRECTORY "${folder}")
    message(FATAL_ERROR "add_pass_tests: there is no folder ${folder}")
  endif()
  if(IS_ABSOLUTE "${arg_FOLDER}")
    cmake_path(GET folder FILENAME arg_FOLDER)
  endif()
  set(suite "${CMAKE_CURRENT_BINARY_DIR}/${arg_FOLDER}")
  set(plugins)
  foreach(plugin IN LISTS arg_PLUGINS)
    string(APPEND plugins "r\"$<TARGET_FILE:${plugin}>\", ")
  endforeach()
  get_target_property(tools shader-passes::shader-passes-plugin LLVM_TOOLS)
  file(READ "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/pass-tests.cfg.py.in" text)
  string(CONFIGURE "${text}" text @ONLY)
  file(GENERATE OUTPUT "${suite}/lit.site.cfg.py" CONTENT "${text}")

  find_program(LLVM_EXTERNAL_LIT NAMES lit llvm-lit HINTS "${tools}")
  if(LLVM_EXTERNAL_LIT)
    add_custom_target(${target} USES_TERMINAL VERBATIM COMMAND "${LLVM_EXTERNAL_LIT}" -sv "${suite}")
  else()
    add_custom_target(${target} VERBATIM
      COMMAND ${CMAKE_COMMAND} -E echo "error: lit is missing; install LLVM's tools, or 'pip install lit'"
      COMMAND ${CMAKE_COMMAND} -E false)
  endif()
  add_dependencies(${target} ${arg_PLUGINS}
    shader-passes::DXILPasses shader-passes::SPIRVPasses shader-passes::hlslc shader-passes::ll-upgrade)
endfunction()

cmake_policy(POP)
