# add_shaders(<target> SOURCES <file>... PROFILE <profile> [SPIRV] [ENTRY <name>] [HEADER]
#             [DEFINES <name>...] [INCLUDE_DIRECTORIES <folder>...] [OPTIONS <flag>...]
#             [OUTPUT_DIRECTORY <folder>])
#
# Compiles each source with hlslc when it, or a file that it includes, changes. The target's
# property SHADER_OUTPUTS lists the results. See docs/install.md.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

function(add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "SPIRV;HEADER" "PROFILE;ENTRY;OUTPUT_DIRECTORY"
    "SOURCES;DEFINES;INCLUDE_DIRECTORIES;OPTIONS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES OR NOT arg_PROFILE)
    message(FATAL_ERROR "usage: add_shaders(<target> SOURCES <file>... PROFILE <profile> [SPIRV] ...)")
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY shaders/${target})
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  set(flags -T ${arg_PROFILE} ${arg_OPTIONS})
  set(extension dxo)
  if(arg_SPIRV)
    list(APPEND flags -spirv)
    set(extension spv)
  endif()
  if(arg_ENTRY)
    list(APPEND flags -E ${arg_ENTRY})
  endif()
  foreach(define IN LISTS arg_DEFINES)
    list(APPEND flags -D "${define}")
  endforeach()
  foreach(folder IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH folder)
    list(APPEND flags -I "${folder}")
  endforeach()

  set(outputs)
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(GET source STEM LAST_ONLY name)
    set(output "${arg_OUTPUT_DIRECTORY}/${name}.${extension}")
    set(write -Fo)
    if(arg_HEADER)
      string(MAKE_C_IDENTIFIER "g_${name}" variable)
      set(write -Vn ${variable} -Fh)
      string(APPEND output .h)
    endif()
    if(output IN_LIST outputs)
      message(FATAL_ERROR "add_shaders: two sources of ${target} are both named ${name}")
    endif()
    list(APPEND outputs "${output}")
    add_custom_command(OUTPUT "${output}"
      COMMAND ${CMAKE_COMMAND} -E make_directory "${arg_OUTPUT_DIRECTORY}"
      COMMAND shader-passes::hlslc ${flags} "${source}" ${write} "${output}" -MF "${output}.d"
      DEPENDS "${source}" shader-passes::hlslc
      DEPFILE "${output}.d"
      COMMENT "Compiling shader ${name}.${extension}"
      VERBATIM)
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
  set_target_properties(${target} PROPERTIES SHADER_OUTPUTS "${outputs}")
endfunction()

cmake_policy(POP)
