cmake_minimum_required(VERSION 3.25)
project(wobble VERSION 0.1.0 DESCRIPTION "Deterministic physics animation from YAML scenes" LANGUAGES CXX)

option(WOBBLE_TESTS "Build the tests" ON)
option(WOBBLE_BENCHMARKS "Build the benchmarks, which need the peers' libraries" OFF)
option(WOBBLE_VIDEO "Build the libav module, which reads and writes video" ON)
set(WOBBLE_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

include(cmake/compiler.cmake)
include(cmake/dependencies.cmake)
include(cmake/embed.cmake)
include(cmake/layers.cmake)

add_subdirectory(src)
include(cmake/install.cmake)

if(WOBBLE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(WOBBLE_BENCHMARKS)
  add_subdirectory(tools/benchmarks)
endif()
