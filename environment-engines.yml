# Other JavaScript engines, which ./dev installs into .engines/ for the tests
# and benchmarks. Beside the tools in .env/ they would force an older Node.
name: goscript-engines
channels:
  - conda-forge
dependencies:
  - bun
  - deno
