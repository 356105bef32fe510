# Halves the time of CI's unoptimised CMake builds, which mostly parse the same headers. It is included by
# -DCMAKE_PROJECT_Sheaf_INCLUDE, before the targets exist.

function(precompile_headers)
    list(TRANSFORM precompiled_headers REPLACE ".+" "<\\0>")
    target_precompile_headers(sheaf_objects PRIVATE ${precompiled_headers})
    foreach(isa IN LISTS instruction_sets_${MACHINE})
        target_precompile_headers(sheaf_${isa} PRIVATE ${PROJECT_SOURCE_DIR}/${precompiled_ukernel_headers})
    endforeach()
endfunction()

cmake_language(DEFER CALL precompile_headers)
