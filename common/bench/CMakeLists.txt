# The files in programs/ are built on demand, with a lesson's sources.
clinic_part(benchmarks PUBLIC clinic_photos clinic_ui clinic_worker PRIVATE clinic_reference)
set_source_files_properties(inputs.cpp requests.cpp order_requests.cpp product_rows.cpp
    attention_rows.cpp PROPERTIES COMPILE_OPTIONS -O2)

# The peers' libraries are optional: without one, its rows have no peer.
function(clinic_find_peer definition)
    set(link "")
    foreach(name IN LISTS ARGN)
        if(NOT CUDA_${name}_LIBRARY)
            set(link "")
            break()
        endif()
        get_filename_component(folder "${CUDA_${name}_LIBRARY}" DIRECTORY)
        string(JOIN | link ${link} "${CUDA_${name}_LIBRARY}" "-Wl,-rpath,${folder}")
    endforeach()
    target_compile_definitions(clinic_benchmarks PRIVATE "${definition}=\"${link}\"")
endfunction()
clinic_find_peer(CLINIC_NPP_LINK nppicc nppidei nppif nppist nppc)
clinic_find_peer(CLINIC_CUSPARSE_LINK cusparse)
clinic_find_peer(CLINIC_CUBLAS_LINK cublas)

add_executable(clinic_bench main.cpp)
target_link_libraries(clinic_bench PRIVATE clinic_benchmarks clinic_cli)
add_dependencies(clinic_bench clinic_worker_main)
