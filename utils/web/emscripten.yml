# ./dev installs this into .web/emscripten/ when it first builds WebAssembly. It
# brings its own LLVM, which must stay apart from that in .env/.
name: goscript-emscripten
channels:
  - conda-forge
dependencies:
  - emscripten=4.0.9
