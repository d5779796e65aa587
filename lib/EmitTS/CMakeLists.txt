goscript_library(EmitTS DEPENDS Basic IR)
