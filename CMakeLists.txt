cmake_minimum_required(VERSION 3.25)
project(waybill VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options(-Wall -Wextra -Wshadow -Werror -Wno-missing-field-initializers -fstack-protector-strong)
add_link_options(-fuse-ld=lld-19 LINKER:--as-needed)

include(CTest)
include(gateway/cmake/targets.cmake)
find_package(PkgConfig REQUIRED)

# From the bottom up: a folder can use only those before it.
set(WAYBILL_LAYERS
    base
    document standards
    syntax/json syntax/edi syntax/x12 syntax/edifact syntax/xml store
    repository queue mapper translator
    transport/http
    access config
    integration pipeline
    api)
foreach(layer IN LISTS WAYBILL_LAYERS)
  add_subdirectory(src/${layer})
endforeach()
add_subdirectory(gateway)
if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
