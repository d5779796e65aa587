# Compiler flags, and the functions that declare libraries and tools.

include(CheckLinkerFlag)

set(GOSCRIPT_CXX_FLAGS -Wall -fno-exceptions -fno-rtti)
add_compile_options(${GOSCRIPT_CXX_FLAGS})
include_directories(${PROJECT_SOURCE_DIR}/include)
include_directories(SYSTEM ${LLVM_INCLUDE_DIRS})

# A flag that hides a file from the fuzzers.
if(CMAKE_BUILD_TYPE STREQUAL "Sanitize")
  file(CONFIGURE OUTPUT no-coverage.txt CONTENT "src:*\n")
  set(GOSCRIPT_NO_COVERAGE
    -fsanitize-coverage-ignorelist=${PROJECT_BINARY_DIR}/no-coverage.txt)
endif()

if(NOT EMSCRIPTEN)
  check_linker_flag(CXX -fuse-ld=mold GOSCRIPT_HAVE_MOLD)
endif()
if(GOSCRIPT_HAVE_MOLD)
  add_link_options(-fuse-ld=mold)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  # Each shared library that is left out shortens start-up.
  add_link_options(LINKER:--as-needed LINKER:--gc-sections)
  # The tools then need only the C library, and run on other machines.
  set(GOSCRIPT_STATIC_RUNTIME_FLAGS -static-libstdc++ -static-libgcc)
  check_linker_flag(CXX "${GOSCRIPT_STATIC_RUNTIME_FLAGS}"
    GOSCRIPT_STATIC_RUNTIME)
endif()

# A precompiled header holds its own path, so one per build tree would keep
# ccache from sharing objects between trees. Under ccache it is built once,
# beside the cache.
set(_header ${PROJECT_SOURCE_DIR}/cmake/Precompiled.h)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND DEFINED ENV{CCACHE_DIR}
   AND CMAKE_CXX_COMPILER_LAUNCHER MATCHES "ccache")
  string(TOUPPER "${CMAKE_BUILD_TYPE}" _type)
  separate_arguments(_flags UNIX_COMMAND
    "${CMAKE_CXX_FLAGS} ${CMAKE_CXX_FLAGS_${_type}}")
  list(APPEND _flags -std=c++20 ${GOSCRIPT_CXX_FLAGS})
  file(READ ${_header} _text)
  string(MD5 _key
    "${_text} ${_flags} ${CMAKE_CXX_COMPILER} ${CMAKE_CXX_COMPILER_VERSION} ${LLVM_DIR}")
  set(_dir $ENV{CCACHE_DIR}/../goscript-pch/${_key})
  cmake_path(NORMAL_PATH _dir)
  file(LOCK ${_dir} DIRECTORY)
  if(NOT EXISTS ${_dir}/Precompiled.pch)
    file(WRITE ${_dir}/Precompiled.h "${_text}")
    execute_process(COMMAND_ERROR_IS_FATAL ANY COMMAND
      ${CMAKE_CXX_COMPILER} ${_flags} -isystem ${LLVM_INCLUDE_DIR}
      -fpch-instantiate-templates -Xclang -fno-pch-timestamp
      -c -x c++-header ${_dir}/Precompiled.h -o ${_dir}/Precompiled.pch)
  endif()
  file(LOCK ${_dir} DIRECTORY RELEASE)
  add_compile_options("SHELL:-include-pch ${_dir}/Precompiled.pch")
else()
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/Precompiled.cpp CONTENT "")
  add_library(GoScriptPrecompiled OBJECT ${PROJECT_BINARY_DIR}/Precompiled.cpp)
  target_precompile_headers(GoScriptPrecompiled PRIVATE ${_header})
endif()

function(goscript_use_precompiled_header Target)
  if(TARGET GoScriptPrecompiled)
    target_precompile_headers(${Target} REUSE_FROM GoScriptPrecompiled)
  endif()
endfunction()

# Adds each folder under Parent that has a CMakeLists.txt.
function(goscript_add_subdirectories Parent)
  file(GLOB Lists CONFIGURE_DEPENDS
    ${PROJECT_SOURCE_DIR}/${Parent}/*/CMakeLists.txt)
  foreach(List IN LISTS Lists)
    cmake_path(GET List PARENT_PATH Dir)
    add_subdirectory(${Dir})
  endforeach()
endfunction()

# goscript_library(Name [DEPENDS Library...])
# Builds the sources in this folder as the target GoScript<Name>.
function(goscript_library Name)
  cmake_parse_arguments(PARSE_ARGV 1 Arg "" "" DEPENDS)
  file(GLOB_RECURSE Sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM Arg_DEPENDS PREPEND GoScript)
  add_library(GoScript${Name} STATIC ${Sources})
  goscript_use_precompiled_header(GoScript${Name})
  target_link_libraries(GoScript${Name} PUBLIC ${Arg_DEPENDS} LLVMSupport)
  target_compile_features(GoScript${Name} INTERFACE cxx_std_20)
  set_target_properties(GoScript${Name} PROPERTIES EXPORT_NAME ${Name})
  install(TARGETS GoScript${Name} EXPORT GoScriptLibraries
    ARCHIVE DESTINATION lib COMPONENT Development INCLUDES DESTINATION include)
endfunction()

# goscript_tool(Name [DEPENDS Library...])
# Builds the sources in this folder as bin/<Name>.
function(goscript_tool Name)
  cmake_parse_arguments(PARSE_ARGV 1 Arg "" "" DEPENDS)
  file(GLOB Sources CONFIGURE_DEPENDS *.cpp)
  list(TRANSFORM Arg_DEPENDS PREPEND GoScript)
  add_executable(${Name} ${Sources})
  goscript_use_precompiled_header(${Name})
  target_link_libraries(${Name} PRIVATE ${Arg_DEPENDS} LLVMSupport)
  install(TARGETS ${Name} COMPONENT Runtime)
  if(GOSCRIPT_STATIC_RUNTIME)
    target_link_options(${Name} PRIVATE ${GOSCRIPT_STATIC_RUNTIME_FLAGS})
    # conda's compilers add a search path that CMake does not know of.
    install(CODE "file(RPATH_REMOVE FILE
      \"\$ENV{DESTDIR}\${CMAKE_INSTALL_PREFIX}/bin/${Name}\")" COMPONENT Runtime)
  endif()
endfunction()
