# Stages that are not in the tree yet are left unresolved.
set(Stages)
foreach(Stage Load Sema Lower Passes EmitTS)
  if(EXISTS ${PROJECT_SOURCE_DIR}/lib/${Stage}/CMakeLists.txt)
    list(APPEND Stages ${Stage})
  endif()
endforeach()
goscript_library(Driver DEPENDS ${Stages})
target_link_options(GoScriptDriver INTERFACE LINKER:--warn-unresolved-symbols)
