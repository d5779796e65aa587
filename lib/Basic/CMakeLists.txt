goscript_library(Basic)
