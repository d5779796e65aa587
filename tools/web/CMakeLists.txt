# The module behind @goscript/compiler/browser.

file(GLOB _sources CONFIGURE_DEPENDS *.cpp)
if(NOT EMSCRIPTEN)
  # This gives clang-tidy and editors the compile commands.
  add_library(goscript-web OBJECT EXCLUDE_FROM_ALL ${_sources})
  return()
endif()

add_executable(goscript-web ${_sources})
goscript_use_precompiled_header(goscript-web)
target_link_libraries(goscript-web PRIVATE GoScriptDriver)
set(_imports ${CMAKE_CURRENT_SOURCE_DIR}/imports.js)
target_link_options(goscript-web PRIVATE --no-entry --js-library=${_imports}
  -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
  -sINCOMING_MODULE_JS_API=instantiateWasm,printErr
  -sEXPORTED_FUNCTIONS=_goscriptCompile,_goscriptDebug)
set_target_properties(goscript-web PROPERTIES
  SUFFIX .mjs LINK_DEPENDS ${_imports})

# dist/ holds the module and the library as the adapter downloads them.
find_program(GOSCRIPT_NODE node REQUIRED)
set(_pack ${PROJECT_SOURCE_DIR}/utils/web/pack.ts)
set(_manifest ${PROJECT_BINARY_DIR}/dist/manifest.json)
file(GLOB_RECURSE _packed CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/runtime/*.go
  ${PROJECT_SOURCE_DIR}/runtime/*.ts
  ${PROJECT_SOURCE_DIR}/npm/compiler/src/browser/*.ts)
add_custom_command(OUTPUT ${_manifest}
  COMMAND ${GOSCRIPT_NODE} ${_pack} ${PROJECT_BINARY_DIR}
  DEPENDS goscript-web goscript-share ${_pack} ${_packed}
  COMMENT "Packing the compiler and the library for browsers" VERBATIM)
add_custom_target(goscript-web-dist ALL DEPENDS ${_manifest})

# The command line itself, for Node where there is no native binary.
set(_node ${CMAKE_CURRENT_SOURCE_DIR}/node.js)
add_library(GoScriptNodeSleep OBJECT sleep.c)
target_link_libraries(goscript PRIVATE GoScriptNodeSleep)
target_link_options(goscript PRIVATE -sENVIRONMENT=node -sNODERAWFS
  -sEXIT_RUNTIME --js-library=${_node})
set_target_properties(goscript PROPERTIES SUFFIX .cjs LINK_DEPENDS ${_node})
