# Fills share/goscript/, which the compiler finds relative to its own binary:
#   go/         Go's library sources, with their licence
#   overrides/  runtime/overrides
#   builtin/    runtime/builtin, and its bundle index.js
#   browser/    runtime/browser

find_program(GOSCRIPT_GO go REQUIRED)
find_program(GOSCRIPT_ESBUILD esbuild REQUIRED)
execute_process(COMMAND ${GOSCRIPT_GO} env GOROOT COMMAND_ERROR_IS_FATAL ANY
  OUTPUT_VARIABLE GOSCRIPT_GOROOT OUTPUT_STRIP_TRAILING_WHITESPACE)
file(STRINGS ${GOSCRIPT_GOROOT}/VERSION _version LIMIT_COUNT 1)
if(NOT _version MATCHES "^go1\\.26([^0-9]|$)")
  message(FATAL_ERROR
    "The overrides fit the library of Go 1.26, but ${GOSCRIPT_GO} is "
    "${_version}. Set GOSCRIPT_GO, or use ./dev build.")
endif()

string(COMPARE EQUAL "${CMAKE_BUILD_TYPE}" Debug _debug)
option(GOSCRIPT_SYMLINK_SHARE
  "Link to Go's library and the overrides rather than copy them" ${_debug})

set(_share ${PROJECT_BINARY_DIR}/share/goscript)
set(_runtime ${PROJECT_SOURCE_DIR}/runtime)

# Go's library changes only with the toolchain, so it is copied here, once.
set(_origin "${GOSCRIPT_GOROOT} ${_version} ${GOSCRIPT_SYMLINK_SHARE}")
if(NOT _origin STREQUAL "${GOSCRIPT_SHARE_ORIGIN}" OR NOT EXISTS ${_share}/go)
  file(REMOVE_RECURSE ${_share})
  file(MAKE_DIRECTORY ${_share}/go)
  file(REAL_PATH ${GOSCRIPT_GOROOT}/src _src)
  if(GOSCRIPT_SYMLINK_SHARE)
    file(CREATE_LINK ${_src} ${_share}/go/src SYMBOLIC)
    file(CREATE_LINK ${_runtime}/overrides ${_share}/overrides SYMBOLIC)
  else()
    file(GLOB _entries ${_src}/*)
    list(REMOVE_ITEM _entries ${_src}/cmd)
    file(COPY ${_entries} DESTINATION ${_share}/go/src NO_SOURCE_PERMISSIONS)
  endif()
  file(GLOB _notices ${GOSCRIPT_GOROOT}/LICENSE ${GOSCRIPT_GOROOT}/PATENTS
    ${GOSCRIPT_GOROOT}/VERSION)
  file(COPY ${_notices} DESTINATION ${_share}/go NO_SOURCE_PERMISSIONS)
  file(COPY ${GOSCRIPT_GOROOT}/lib/time/zoneinfo.zip
    DESTINATION ${_share}/go/lib/time NO_SOURCE_PERMISSIONS)
  set(GOSCRIPT_SHARE_ORIGIN "${_origin}" CACHE INTERNAL "")
endif()

add_custom_target(goscript-share ALL)

# share_folder(Name Glob [COMMAND ...]) copies runtime/<Name> whenever a file
# that matches Glob changes, comes or goes, and then runs the command.
function(share_folder Name Glob)
  file(GLOB_RECURSE Files CONFIGURE_DEPENDS ${_runtime}/${Name}/${Glob})
  if(NOT Files)
    return()
  endif()
  set(Stamp ${PROJECT_BINARY_DIR}/CMakeFiles/${Name})
  file(CONFIGURE OUTPUT ${Stamp}.list CONTENT "${Files}")
  add_custom_command(OUTPUT ${Stamp}.stamp DEPENDS ${Files} ${Stamp}.list
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${_share}/${Name}
    COMMAND ${CMAKE_COMMAND} -E copy_directory
      ${_runtime}/${Name} ${_share}/${Name}
    ${ARGN}
    COMMAND ${CMAKE_COMMAND} -E touch ${Stamp}.stamp
    WORKING_DIRECTORY ${_runtime} # The bundle's comments have paths from here.
    COMMENT "Copying runtime/${Name}" VERBATIM)
  add_custom_target(goscript-${Name} DEPENDS ${Stamp}.stamp)
  add_dependencies(goscript-share goscript-${Name})
endfunction()

if(NOT GOSCRIPT_SYMLINK_SHARE)
  share_folder(overrides *.go)
endif()
share_folder(browser *.mjs)
share_folder(builtin *.ts
  COMMAND ${GOSCRIPT_ESBUILD} ${_runtime}/builtin/index.ts --bundle
    --format=esm --platform=neutral --target=es2022 --external:node:*
    --log-level=warning
    --outfile=${_share}/builtin/index.js)
