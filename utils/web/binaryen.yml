# The emscripten package depends on Binaryen 117, which cannot lower 64-bit
# tables. ./dev installs this one into .web/binaryen/ and uses it instead.
name: goscript-binaryen
channels:
  - conda-forge
dependencies:
  - binaryen=121
