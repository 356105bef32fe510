cmake_minimum_required(VERSION 3.16)
project(c_consumer C)

find_package(Sheaf REQUIRED COMPONENTS c_library)

add_executable(shared main.c)
target_link_libraries(shared PRIVATE Sheaf::sheaf_c)

add_executable(static main.c)
target_link_libraries(static PRIVATE Sheaf::sheaf_c_static)
