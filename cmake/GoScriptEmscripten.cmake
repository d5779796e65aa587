# Flags for WebAssembly, and the part of LLVM's Support that GoScript calls,
# built from source. LLVM's own CMake files would take minutes to configure.

set(GOSCRIPT_LLVM_SOURCE "" CACHE PATH
  "The llvm/ folder of the sources of LLVM 19")
set(_llvm ${GOSCRIPT_LLVM_SOURCE})
if(NOT EXISTS ${_llvm}/lib/Support/APInt.cpp)
  message(FATAL_ERROR
    "Set GOSCRIPT_LLVM_SOURCE to the llvm/ folder of the sources of LLVM 19, "
    "or use ./dev web.")
endif()

# The VM needs 8-byte pointers. MEMORY64=2 compiles with those and then lowers
# the module to wasm32, which every browser runs.
set(_flags -sMEMORY64=2 -sSUPPORT_LONGJMP=wasm -Wno-experimental)
add_compile_options(${_flags})
# Binaryen from conda-forge is two versions older than Emscripten expects. The
# stack comes first in memory, so that an overflow traps.
add_link_options(${_flags} -Wno-version-check -fno-exceptions
  -sSTACK_SIZE=64MB -Wl,--stack-first -sAUTO_NATIVE_LIBRARIES=0
  -sINITIAL_MEMORY=96MB -sALLOW_MEMORY_GROWTH -sMAXIMUM_MEMORY=2GB
  -sDYNAMIC_EXECUTION=0)

set(LLVM_INCLUDE_DIRS ${_llvm}/include ${PROJECT_BINARY_DIR}/llvm/include)

# What LLVM's configuration would find in Emscripten's C library.
function(goscript_configure_llvm)
  foreach(Feature LLVM_ON_UNIX LLVM_HAS_ATOMICS LLVM_UNREACHABLE_OPTIMIZE
      HAVE_ERRNO_H HAVE_FCNTL_H HAVE_FUTIMENS HAVE_GETPAGESIZE HAVE_SIGNAL_H
      HAVE_STRERROR_R HAVE_STRUCT_STAT_ST_MTIM_TV_NSEC HAVE_SYSCONF
      HAVE_SYSEXITS_H HAVE_SYS_MMAN_H HAVE_SYS_PARAM_H HAVE_SYS_RESOURCE_H
      HAVE_SYS_STAT_H HAVE_SYS_TIME_H HAVE_SYS_TYPES_H HAVE_UNISTD_H)
    set(${Feature} 1)
  endforeach()
  set(LLVM_VERSION_MAJOR 19)
  set(LLVM_VERSION_MINOR 1)
  set(LLVM_VERSION_PATCH 0)
  set(PACKAGE_NAME LLVM)
  set(PACKAGE_VERSION 19.1)
  foreach(Header abi-breaking.h config.h llvm-config.h)
    configure_file(${_llvm}/include/llvm/Config/${Header}.cmake
      ${PROJECT_BINARY_DIR}/llvm/include/llvm/Config/${Header})
  endforeach()
endfunction()
goscript_configure_llvm()

# When the linker misses a symbol of LLVM's, add its file here.
set(_sources ABIBreak APFloat APInt APSInt Allocator Base64 BuryPointer Chrono
  CommandLine ConvertUTF ConvertUTFWrapper Debug DebugCounter Errno Error
  ErrorHandling ExtensibleRTTI FormatVariadic GlobPattern GraphWriter
  IntEqClasses JSON ManagedStatic MemAlloc MemoryBuffer NativeFormatting Path
  Process Program RandomNumberGenerator Signals Signposts SmallPtrSet
  SmallVector Statistic StringExtras StringMap StringRef StringSaver Threading
  TimeProfiler Timer Twine TypeSize Unicode VirtualFileSystem WithColor
  raw_ostream xxhash)
list(TRANSFORM _sources REPLACE "(.+)" "${_llvm}/lib/Support/\\1.cpp")
add_library(LLVMSupport STATIC ${_sources})
target_include_directories(LLVMSupport PRIVATE ${LLVM_INCLUDE_DIRS})
target_compile_options(LLVMSupport PRIVATE -w -fno-exceptions -fno-rtti)
# Path.cpp does not compile without some way to find the running program.
set_source_files_properties(${_llvm}/lib/Support/Path.cpp PROPERTIES
  COMPILE_DEFINITIONS "HAVE_DLADDR;HAVE_DLFCN_H")
set_target_properties(LLVMSupport PROPERTIES CXX_STANDARD 17)
configure_file(${_llvm}/LICENSE.TXT ${PROJECT_BINARY_DIR}/llvm/ COPYONLY)
