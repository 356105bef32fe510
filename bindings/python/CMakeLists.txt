# The extension module of the Python package. pip runs this file, as pyproject.toml tells it.
cmake_minimum_required(VERSION 3.18...3.31)
project(sheaf_python LANGUAGES CXX)

set(SHEAF_ARCHIVE "" CACHE STRING "A libsheaf.a of these sources, to use instead of compiling them")
get_filename_component(root ../.. ABSOLUTE)
if(SHEAF_ARCHIVE)
    get_filename_component(archive ${SHEAF_ARCHIVE} ABSOLUTE BASE_DIR ${root})
    add_library(Sheaf::sheaf_static STATIC IMPORTED)
    set_target_properties(Sheaf::sheaf_static PROPERTIES IMPORTED_LOCATION ${archive}
        INTERFACE_COMPILE_DEFINITIONS SHEAF_STATIC INTERFACE_LINK_LIBRARIES -pthread)
else()
    set(SHEAF_OPENCL OFF)
    set(SHEAF_C_LIBRARY OFF)
    set(BUILD_SHARED_LIBS OFF)
    add_subdirectory(${root} sheaf EXCLUDE_FROM_ALL)
endif()

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module NumPy)
find_package(nanobind CONFIG REQUIRED)
nanobind_add_module(_core NB_SUPPRESS_WARNINGS Array.cpp Module.cpp)
target_include_directories(_core PRIVATE ${root})
# Debian links its own NumPy's headers into Python's folder, where they would hide those that pip fetched.
target_include_directories(_core SYSTEM BEFORE PRIVATE ${Python_NumPy_INCLUDE_DIRS})
target_link_libraries(_core PRIVATE Sheaf::sheaf_static)
if(NOT APPLE)
    target_link_options(_core PRIVATE LINKER:--exclude-libs,ALL)
endif()
install(TARGETS _core DESTINATION sheaf)
