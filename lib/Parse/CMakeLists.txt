goscript_library(Parse DEPENDS AST Basic)
