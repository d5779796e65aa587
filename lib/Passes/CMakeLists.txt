goscript_library(Passes DEPENDS IR)
