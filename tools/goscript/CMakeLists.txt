goscript_tool(goscript DEPENDS Driver)
add_dependencies(goscript goscript-share)
set_source_files_properties(goscript.cpp PROPERTIES
  COMPILE_DEFINITIONS GOSCRIPT_VERSION="${PROJECT_VERSION}")
