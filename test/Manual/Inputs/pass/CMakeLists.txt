# gsopt from the built libraries, with one more pass in its registry.
cmake_minimum_required(VERSION 3.20)
project(Pass C CXX)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
find_package(LLVM REQUIRED CONFIG)

file(GLOB Tool ${ROOT}/tools/gsopt/*.cpp)
add_executable(gsopt DropZero.cpp ${ROOT}/lib/Passes/Pipeline.cpp ${Tool})
target_include_directories(gsopt PRIVATE
  include ${ROOT}/include ${LLVM_INCLUDE_DIRS})
target_compile_options(gsopt PRIVATE -fno-rtti)
foreach(Library Passes IR Basic)
  target_link_libraries(gsopt ${BUILD}/lib/${Library}/libGoScript${Library}.a)
endforeach()
target_link_libraries(gsopt LLVMSupport)
