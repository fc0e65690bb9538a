# Unlike the rest of utils/, these reach into the project.
include_directories(${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/passes ${PROJECT_SOURCE_DIR}/include)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS} ${SPIRV_HEADERS_INCLUDE})

add_library(fuzz-mutators OBJECT mutate_text.c mutate_module.c)
target_link_libraries(fuzz-mutators PUBLIC shader-passes shader-passes-core)
add_library(fuzz-driver OBJECT driver.c)
add_custom_target(fuzzers)

function(add_fuzzer name)
  add_executable(fuzz-${name} ${ARGN})
  add_dependencies(fuzzers fuzz-${name})
  if(SHADER_PASSES_SANITIZERS MATCHES fuzzer)
    target_link_options(fuzz-${name} PRIVATE -fsanitize=fuzzer)
  else()
    target_link_libraries(fuzz-${name} PRIVATE fuzz-driver)
  endif()
endfunction()

add_fuzzer(upgrade upgrade.c)
target_link_libraries(fuzz-upgrade PRIVATE fuzz-mutators)

add_fuzzer(options options.c ../hlslc/extensions.c ../hlslc/options.c ../hlslc/paths.c)
target_compile_definitions(fuzz-options PRIVATE _GNU_SOURCE access=pretend_access stat=pretend_stat)

foreach(target dxil spirv)
  add_fuzzer(${target} pipeline.c)
  target_compile_definitions(fuzz-${target} PRIVATE TARGET=${target})
  target_link_libraries(fuzz-${target} PRIVATE fuzz-mutators)
endforeach()

set(stages preprocess parse check lower)
set(last_stages PREPROCESSING PARSING CHECKING LOWERING_TO_IR)
foreach(stage last_stage IN ZIP_LISTS stages last_stages)
  add_fuzzer(${stage} hlsl.c)
  target_compile_definitions(fuzz-${stage} PRIVATE LAST_STAGE=${last_stage})
  target_link_libraries(fuzz-${stage} PRIVATE shader-passes-frontend ${LLVM_LIBRARY})
endforeach()
