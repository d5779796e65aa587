goscript_library(Driver DEPENDS Load Sema Lower Passes EmitTS VM)
