cmake_minimum_required(VERSION 3.18)
project(from_git C CXX)
set(sources ../../package/consumer/main.cpp)

include(FetchContent)
FetchContent_Declare(Sheaf GIT_REPOSITORY ${URL} GIT_TAG ${TAG})
FetchContent_MakeAvailable(Sheaf)

add_executable(app ${sources})
target_link_libraries(app PRIVATE Sheaf::sheaf) # Or Sheaf::sheaf_static.

add_executable(static ${sources})
target_link_libraries(static PRIVATE Sheaf::sheaf_static)

add_executable(own_queue ${sheaf_SOURCE_DIR}/examples/cl_own_queue.cpp)
target_link_libraries(own_queue PRIVATE Sheaf::sheaf)

foreach(library sheaf_c sheaf_c_static)
    add_executable(with_${library} ../../package/c_consumer/main.c)
    target_link_libraries(with_${library} PRIVATE Sheaf::${library})
endforeach()
