# The C library's part of the CMakeLists.txt.

if(NOT SHEAF_DLPACK_INCLUDE)
    message(FATAL_ERROR "SHEAF_C_LIBRARY needs dlpack/dlpack.h. Set SHEAF_DLPACK_INCLUDE to the folder that holds dlpack/.")
endif()
add_library(sheaf_c_interface INTERFACE)
target_include_directories(sheaf_c_interface INTERFACE .)
target_include_directories(sheaf_c_interface SYSTEM INTERFACE ${SHEAF_DLPACK_INCLUDE})

sheaf_find(sources ${c_sources})
add_library(sheaf_c_objects OBJECT EXCLUDE_FROM_ALL ${sources})
target_link_libraries(sheaf_c_objects PRIVATE sheaf_c_interface)

# A project that has not enabled C++ links with its C compiler, and must inherit no C++ features.
set(C_STATIC_NEEDS ${STATIC_NEEDS} ${static_c_user_flags_${format}} ${cxx_runtime_${system}})
add_library(sheaf_c_static STATIC $<TARGET_OBJECTS:sheaf_c_objects>)
add_library(Sheaf::sheaf_c_static ALIAS sheaf_c_static)
set_target_properties(sheaf_c_static PROPERTIES OUTPUT_NAME sheaf_c)
add_dependencies(sheaf_c_static sheaf_static)
target_link_libraries(sheaf_c_static INTERFACE sheaf_c_interface $<TARGET_FILE:sheaf_static> ${SHARED_NEEDS} ${C_STATIC_NEEDS})
list(APPEND installed_targets sheaf_c_static)

if("shared" IN_LIST COMPONENTS)
    add_library(sheaf_c SHARED $<TARGET_OBJECTS:sheaf_c_objects>)
    add_library(Sheaf::sheaf_c ALIAS sheaf_c)
    string(REGEX MATCH "^[0-9]+" soversion ${c_library_version})
    set_target_properties(sheaf_c PROPERTIES VERSION ${c_library_version} SOVERSION ${soversion})
    target_link_libraries(sheaf_c PUBLIC sheaf_c_interface PRIVATE sheaf_static)
    sheaf_export_only(sheaf_c utils/package/libsheaf_c.map)
    list(APPEND installed_targets sheaf_c)
else()
    add_library(Sheaf::sheaf_c ALIAS sheaf_c_static)
endif()
