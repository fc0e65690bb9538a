file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_library(shader-passes-frontend STATIC ${sources})
target_include_directories(shader-passes-frontend PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(shader-passes-frontend PUBLIC shader-passes-core)
