goscript_library(IR DEPENDS Basic)
