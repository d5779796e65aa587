goscript_library(Load DEPENDS Parse)
