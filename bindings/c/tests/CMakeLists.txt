# The tests that are written in C and C++, and the example. `.ci/bindings` builds and runs them.

cmake_minimum_required(VERSION 3.21)
project(greenroom_tests LANGUAGES C CXX)

set(CMAKE_C_STANDARD 11)
set(CMAKE_CXX_STANDARD 11)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_BINARY_DIR}")
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

add_subdirectory(../example example)

find_package(Threads REQUIRED)
foreach(source api.c threads.cpp check_platform.c)
    cmake_path(GET source STEM program)
    add_executable(${program} ${source})
    target_link_libraries(${program} PRIVATE greenroom::greenroom Threads::Threads)
endforeach()
