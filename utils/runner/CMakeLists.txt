# The runner builds its own copies on demand. These serve the linters, the tests and jobs by hand.
find_package(Vulkan QUIET)
if(Vulkan_FOUND)
  file(GLOB vkrun_sources CONFIGURE_DEPENDS vkrun/*.c)
  add_executable(vkrun ${vkrun_sources})
  target_link_libraries(vkrun PRIVATE Vulkan::Vulkan)
endif()

file(GLOB dxrun_sources CONFIGURE_DEPENDS dxrun/*.c)
add_executable(dxrun ${dxrun_sources})
target_include_directories(dxrun SYSTEM PRIVATE ${LLVM_INCLUDE_DIRS})
target_link_libraries(dxrun PRIVATE ${LLVM_LIBRARY} m)
