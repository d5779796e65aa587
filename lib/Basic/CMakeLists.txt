goscript_library(Basic)
set_source_files_properties(ToolOptions.cpp PROPERTIES
  COMPILE_DEFINITIONS GOSCRIPT_VERSION="${PROJECT_VERSION}")
