goscript_library(Sema DEPENDS Basic AST Parse)
