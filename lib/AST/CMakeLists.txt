goscript_library(AST DEPENDS Basic)
