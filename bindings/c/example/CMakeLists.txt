cmake_minimum_required(VERSION 3.21)
project(inn LANGUAGES C)

add_subdirectory(.. greenroom)

add_executable(inn inn.c)
target_compile_features(inn PRIVATE c_std_99)
target_link_libraries(inn PRIVATE greenroom::greenroom)
greenroom_copy_library(inn)
