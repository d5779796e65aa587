if(NOT CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  return()
endif()

add_executable(gsfuzz gsfuzz.cpp Mutator.cpp Targets.cpp)
goscript_use_precompiled_header(gsfuzz)
target_include_directories(gsfuzz PRIVATE ${PROJECT_SOURCE_DIR}/lib)
add_dependencies(gsfuzz goscript-share)

# Choosing the next input is not part of what is explored.
set_source_files_properties(Mutator.cpp PROPERTIES
  COMPILE_OPTIONS ${GOSCRIPT_NO_COVERAGE})

execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-resource-dir
  OUTPUT_VARIABLE _resources OUTPUT_STRIP_TRAILING_WHITESPACE)
file(GLOB _libfuzzer ${_resources}/lib/*/libclang_rt.fuzzer_no_main*.a)
list(FILTER _libfuzzer EXCLUDE REGEX i386)
target_link_libraries(gsfuzz PRIVATE GoScriptDriver ${_libfuzzer})
