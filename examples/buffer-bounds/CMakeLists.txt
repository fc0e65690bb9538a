cmake_minimum_required(VERSION 3.21)
project(buffer-bounds C)

# A project that has fetched shader-passes may add this folder as it is.
if(NOT COMMAND add_pass_plugin)
  find_package(shader-passes REQUIRED)
endif()

add_pass_plugin(BufferBounds buffer_bounds.c)
add_pass_tests(check-buffer-bounds FOLDER test PLUGINS BufferBounds)
