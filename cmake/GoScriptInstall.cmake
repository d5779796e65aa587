# What `cmake --install` puts in place. The folder can be moved afterwards.
#   Runtime      bin/ and share/goscript/
#   Development  the libraries, their headers and the CMake package

include(CMakePackageConfigHelpers)

set(_share ${PROJECT_BINARY_DIR}/share/goscript)
set(_runtime ${PROJECT_SOURCE_DIR}/runtime)

# The library's tests are most of its size.
file(REAL_PATH ${_share}/go/src _library)
install(DIRECTORY ${_library}/ DESTINATION share/goscript/go/src
  COMPONENT Runtime MESSAGE_NEVER
  REGEX "/src/cmd$|/testdata$|_test\\.go$|\\.syso$" EXCLUDE)
install(DIRECTORY ${_share}/go DESTINATION share/goscript
  COMPONENT Runtime MESSAGE_NEVER REGEX "/go/src$" EXCLUDE)
install(DIRECTORY ${_runtime}/overrides ${_runtime}/browser ${_share}/builtin
  DESTINATION share/goscript
  COMPONENT Runtime MESSAGE_NEVER REGEX "/builtin/test$" EXCLUDE)
install(FILES LICENSE DESTINATION share/goscript COMPONENT Runtime)
install(FILES README.md CHANGELOG.md DESTINATION share/doc/goscript
  COMPONENT Documentation)
install(DIRECTORY docs DESTINATION share/doc/goscript COMPONENT Documentation)

set(_package lib/cmake/GoScript)
install(DIRECTORY include/goscript DESTINATION include COMPONENT Development)
install(EXPORT GoScriptLibraries NAMESPACE GoScript:: DESTINATION ${_package}
  COMPONENT Development)
configure_package_config_file(cmake/GoScriptConfig.cmake.in
  package/GoScriptConfig.cmake INSTALL_DESTINATION ${_package})
write_basic_package_version_file(package/GoScriptConfigVersion.cmake
  COMPATIBILITY SameMinorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${_package}
  COMPONENT Development)
