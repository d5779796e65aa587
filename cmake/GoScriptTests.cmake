# Each folder unittests/<Library> becomes the GoogleTest program
# unit/<Library>Tests. The target `unittests` builds them all.

find_package(GTest CONFIG QUIET)
if(NOT GTest_FOUND)
  message(STATUS "GoogleTest was not found, so there are no unit tests")
  return()
endif()

enable_testing()
add_custom_target(unittests)
file(GLOB _sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/unittests/*/*.cpp)
foreach(_source IN LISTS _sources)
  cmake_path(GET _source PARENT_PATH _dir)
  cmake_path(GET _dir FILENAME _library)
  set(_target ${_library}Tests)
  if(NOT TARGET ${_target})
    add_executable(${_target} EXCLUDE_FROM_ALL)
    set_target_properties(${_target} PROPERTIES
      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/unit)
    target_link_libraries(${_target} PRIVATE GoScript${_library}
      GTest::gtest_main)
    add_dependencies(unittests ${_target})
    add_test(NAME ${_target} COMMAND ${_target})
  endif()
  target_sources(${_target} PRIVATE ${_source})
endforeach()
