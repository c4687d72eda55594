# Gives a game the target `greenroom::greenroom`:
#
#   add_subdirectory(path/to/greenroom/bindings/c greenroom)
#   target_link_libraries(game PRIVATE greenroom::greenroom)
#   greenroom_copy_library(game)

cmake_minimum_required(VERSION 3.21)
project(greenroom LANGUAGES NONE)

set(GREENROOM_LIBRARY_DIR "" CACHE PATH "The folder of a library that is already built. Without one, cargo builds it.")

set(folder "${GREENROOM_LIBRARY_DIR}")
if(NOT folder)
    find_program(GREENROOM_CARGO cargo HINTS "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin" REQUIRED)
    execute_process(
        COMMAND "${GREENROOM_CARGO}" metadata --format-version 1 --no-deps
        WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}"
        OUTPUT_VARIABLE metadata
        COMMAND_ERROR_IS_FATAL ANY)
    string(JSON target_folder GET "${metadata}" target_directory)
    file(TO_CMAKE_PATH "${target_folder}/release" folder)
endif()

add_library(greenroom::greenroom SHARED IMPORTED GLOBAL)
target_include_directories(greenroom::greenroom INTERFACE "${CMAKE_CURRENT_LIST_DIR}/include")
if(WIN32)
    # MinGW links to the DLL itself, whichever toolchain has built it.
    set(library "${folder}/greenroom_c.dll")
    set(import_library "${library}")
    if(MSVC)
        set(import_library "${library}.lib")
    endif()
    set_target_properties(greenroom::greenroom PROPERTIES IMPORTED_IMPLIB "${import_library}")
elseif(APPLE)
    set(library "${folder}/libgreenroom_c.dylib")
    set_target_properties(greenroom::greenroom PROPERTIES IMPORTED_SONAME "@rpath/libgreenroom_c.dylib")
else()
    set(library "${folder}/libgreenroom_c.so")
endif()
set_target_properties(greenroom::greenroom PROPERTIES IMPORTED_LOCATION "${library}")

if(NOT GREENROOM_LIBRARY_DIR)
    set(products "${library}" ${import_library})
    list(REMOVE_DUPLICATES products)
    add_custom_target(greenroom_cargo
        COMMAND "${GREENROOM_CARGO}" build --release --package greenroom-c
        WORKING_DIRECTORY "${CMAKE_CURRENT_LIST_DIR}"
        BYPRODUCTS ${products}
        USES_TERMINAL)
    add_dependencies(greenroom::greenroom greenroom_cargo)
endif()

# Puts the library beside a program, and has the program look for it there, so that its folder can be shipped as it is.
function(greenroom_copy_library program)
    add_custom_command(TARGET ${program} POST_BUILD
        COMMAND "${CMAKE_COMMAND}" -E copy_if_different "$<TARGET_FILE:greenroom::greenroom>" "$<TARGET_FILE_DIR:${program}>"
        VERBATIM)
    if(APPLE)
        set_property(TARGET ${program} APPEND PROPERTY BUILD_RPATH "@loader_path")
    elseif(UNIX)
        set_property(TARGET ${program} APPEND PROPERTY BUILD_RPATH "$ORIGIN")
    endif()
endfunction()
