cmake_minimum_required(VERSION 3.20)
project(fray VERSION 0.1.0 LANGUAGES C DESCRIPTION "A Lua-scriptable runtime for top-down 2D action games")

option(FRAY_WERROR "Treat warnings as errors" OFF)
option(FRAY_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(FRAY_TESTS "Build the tests" ON)
option(FRAY_BENCH "Build the benchmarks, which need Box2D" OFF)
option(FRAY_FUZZ "Build the fuzz targets, which need clang" OFF)

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")
include(Compiler)
include(Embed)
include(Layers)

foreach(layer IN ITEMS base world sim rules map media runtime api platform cli)
  if(EXISTS "${PROJECT_SOURCE_DIR}/src/${layer}/CMakeLists.txt")
    add_subdirectory(src/${layer})
  endif()
endforeach()

if(FRAY_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
