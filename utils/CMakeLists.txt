# These see the public API and nothing else of the project.
set_property(DIRECTORY PROPERTY INCLUDE_DIRECTORIES "")

add_executable(ll-upgrade ll-upgrade/main.c)
add_executable(shader-passes::ll-upgrade ALIAS ll-upgrade)
target_link_libraries(ll-upgrade PRIVATE shader-passes)

file(GLOB hlslc_sources CONFIGURE_DEPENDS hlslc/*.c)
add_executable(hlslc ${hlslc_sources})
add_executable(shader-passes::hlslc ALIAS hlslc)
target_compile_definitions(hlslc PRIVATE _GNU_SOURCE)
target_link_libraries(hlslc PRIVATE shader-passes-hlsl)

if(PROJECT_IS_TOP_LEVEL)
  add_subdirectory(fuzz)
  add_subdirectory(runner)
endif()

if(PROJECT_IS_TOP_LEVEL)
  find_package(Threads REQUIRED)
  add_executable(api-example example/main.c example/kernel.c)
  target_link_libraries(api-example PRIVATE shader-passes Threads::Threads)
endif()
