# The tools that ./dev installs into .env/ inside the checkout.
name: goscript
channels:
  - conda-forge
dependencies:
  - llvmdev=20
  - llvm-tools=20
  - clangxx=20
  - clang-tools=20
  - lit
  - psutil
  - gtest
  - cmake
  - ninja
  - ccache
  - mold
  - zlib
  - zstd
  - go-nocgo=1.26
  - nodejs=24
  - esbuild
  - typescript
  - biome
