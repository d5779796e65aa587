goscript_library(VM DEPENDS IR)

# Go rounds after each floating-point operation.
target_compile_options(GoScriptVM PRIVATE -ffp-contract=off)

# No fuzzer runs the interpreter, so coverage would only slow it down.
target_compile_options(GoScriptVM PRIVATE ${GOSCRIPT_NO_COVERAGE})
