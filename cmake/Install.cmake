# The installed tree, and its packages. Its folders are fixed, since the programs and plugins find
# each other by relative paths.
include(CMakePackageConfigHelpers)

set(programs ll-upgrade hlslc)
set(modules DXILPasses SPIRVPasses shader-passes shader-passes-hlsl shader-passes-plugin)
if(SHADER_PASSES_CLANG)
  list(APPEND modules HLSLFrontEnd)
endif()

set_target_properties(${programs} ${modules} PROPERTIES
  INSTALL_RPATH "$ORIGIN/../lib" INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS ${programs} ${modules} EXPORT shader-passes RUNTIME DESTINATION bin LIBRARY DESTINATION lib)
install(PROGRAMS utils/update-shader-checks DESTINATION bin)
install(DIRECTORY include/shader-passes DESTINATION include)
install(DIRECTORY include/hlsl DESTINATION include/shader-passes)
install(DIRECTORY docs examples DESTINATION share/doc/shader-passes PATTERN man EXCLUDE)
install(FILES README.md CONTRIBUTING.md DESTINATION share/doc/shader-passes)
install(FILES LICENSE DESTINATION share/doc/shader-passes RENAME copyright)

install(EXPORT shader-passes NAMESPACE shader-passes:: FILE shader-passes-targets.cmake
  DESTINATION lib/cmake/shader-passes)
write_basic_package_version_file(shader-passes-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/shader-passes-config.cmake cmake/AddShaders.cmake cmake/AddPassPlugin.cmake
  cmake/pass-tests.cfg.py.in
  ${PROJECT_BINARY_DIR}/shader-passes-config-version.cmake DESTINATION lib/cmake/shader-passes)

function(install_for_pkg_config package libraries)
  configure_file(cmake/shader-passes.pc.in ${package}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${package}.pc DESTINATION lib/pkgconfig)
endfunction()

set(llvm "-L\"${LLVM_LIBRARY_DIRS}\" -lLLVM")
install_for_pkg_config(shader-passes "-lshader-passes ${llvm}")
install_for_pkg_config(shader-passes-hlsl "-lshader-passes-hlsl -lshader-passes ${llvm}")
install_for_pkg_config(shader-passes-plugin -lshader-passes-plugin)

foreach(program IN LISTS programs)
  set(page ${PROJECT_BINARY_DIR}/man/${program}.1)
  add_custom_command(OUTPUT ${page} DEPENDS ${program} docs/man/${program}.1.in VERBATIM
    COMMAND ${CMAKE_COMMAND} -DPROGRAM=$<TARGET_FILE:${program}> -DVERSION=${PROJECT_VERSION}
      -DTEMPLATE=${PROJECT_SOURCE_DIR}/docs/man/${program}.1.in -DOUTPUT=${page}
      -P ${PROJECT_SOURCE_DIR}/cmake/WriteManPage.cmake)
  add_custom_target(${program}-man-page ALL DEPENDS ${page})
  install(FILES ${page} DESTINATION share/man/man1)
endforeach()

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_CONTACT "The shader-passes project")
set(CPACK_PACKAGE_FILE_NAME shader-passes-${PROJECT_VERSION}-llvm${LLVM_VERSION_MAJOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# dpkg-shlibdeps may take the link in llvm-N-dev for the library, and then leaves this out.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libllvm${LLVM_VERSION_MAJOR})
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "llvm-${LLVM_VERSION_MAJOR}, clang-${LLVM_VERSION_MAJOR}")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "llvm-${LLVM_VERSION_MAJOR}-dev, spirv-tools")
include(CPack)
