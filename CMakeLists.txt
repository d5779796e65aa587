cmake_minimum_required(VERSION 3.20)
project(GoScript VERSION 0.1.0 LANGUAGES C CXX)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

# CMake's own -O3 takes longer to build.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

# The build type Sanitize needs Clang. It keeps assertions, and adds the
# fuzzers in tools/gsfuzz.
set(CMAKE_CXX_FLAGS_SANITIZE "-O1 -gline-tables-only -fno-sanitize-recover=all \
-fsanitize=address,undefined,fuzzer-no-link")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)
list(APPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)

if(EMSCRIPTEN)
  include(GoScriptEmscripten)
else()
  find_package(LLVM REQUIRED CONFIG)
  if(LLVM_VERSION_MAJOR LESS 19)
    message(FATAL_ERROR
      "GoScript needs LLVM 19 or later, but found ${LLVM_PACKAGE_VERSION} in "
      "${LLVM_DIR}. Set LLVM_DIR, or use ./dev build.")
  endif()
endif()

include(GoScriptTargets)
include(GoScriptShare)

goscript_add_subdirectories(lib)
goscript_add_subdirectories(tools)
if(NOT EMSCRIPTEN)
  include(GoScriptInstall)
endif()
include(GoScriptTests)
