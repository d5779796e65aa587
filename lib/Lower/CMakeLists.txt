goscript_library(Lower DEPENDS Basic AST Sema IR)
