cmake_minimum_required(VERSION 3.16)
project(consumer CXX)

find_package(Sheaf 0.1 REQUIRED)

add_executable(shared main.cpp)
target_link_libraries(shared PRIVATE Sheaf::sheaf)

add_executable(static main.cpp)
target_link_libraries(static PRIVATE Sheaf::sheaf_static)
