goscript_library(VM DEPENDS IR)

# Go rounds after each floating-point operation.
target_compile_options(GoScriptVM PRIVATE -ffp-contract=off)
