include("${CMAKE_CURRENT_LIST_DIR}/shader-passes-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddShaders.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/AddPassPlugin.cmake")
