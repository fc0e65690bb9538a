# The runner builds its own copy on demand. This one serves the linters and hand-written jobs.
find_package(Vulkan QUIET)
if(Vulkan_FOUND)
  file(GLOB vkrun_sources CONFIGURE_DEPENDS vkrun/*.c)
  add_executable(vkrun ${vkrun_sources})
  target_link_libraries(vkrun PRIVATE Vulkan::Vulkan)
endif()
