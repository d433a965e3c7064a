# What a parent process needs to configure the simulator and read its report.
add_library(clinic_sim_report STATIC report/estimate.cpp report/ledger.cpp report/report.cpp
    report/settings.cpp report/trace.cpp)
target_link_libraries(clinic_sim_report PUBLIC clinic_finding)
clinic_compile_as_one(clinic_sim_report)

include(runtime/api/generate.cmake)

# Wide vectors make the machine about twice as fast. Turn this off for a build that must run on
# processors other than the one that builds it.
include(CheckCXXSourceRuns)
check_cxx_source_runs("int main() { return !(__builtin_cpu_supports(\"avx2\") && \
    __builtin_cpu_supports(\"fma\") && __builtin_cpu_supports(\"bmi2\")); }" CLINIC_USE_AVX2)

# clinic_simulator_part(<name> <optimisation> <glob>...)
# Files are compiled several at a time, because their headers take longer than they do.
function(clinic_simulator_part name optimisation)
    file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
    add_library(${name} OBJECT ${sources})
    target_link_libraries(${name} PUBLIC clinic_sim_report fmt::fmt Threads::Threads)
    # Registers are read as several types, and no operation may be fused behind PTX's back.
    target_compile_options(${name} PRIVATE ${optimisation} -fno-strict-aliasing -ffp-contract=off
        -fno-math-errno -fno-trapping-math $<$<BOOL:${CLINIC_USE_AVX2}>:-mavx2 -mfma -mbmi -mbmi2>)
    clinic_compile_as_one(${name} 16)
    set_target_properties(${name} PROPERTIES CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

clinic_simulator_part(clinic_sim_ptx -O1 ptx/*.cpp)
clinic_simulator_part(clinic_sim_machine "-O2;-ftree-vectorize" machine/*.cpp)
clinic_simulator_part(clinic_sim_simplify -O1 machine/simplify/*.cpp)
clinic_simulator_part(clinic_sim_timing -O1 machine/timing/*.cpp)
clinic_simulator_part(clinic_sim_instructions "-O2;-ftree-vectorize" machine/instructions/*.cpp)
clinic_simulator_part(clinic_sim_checkers -O1 checkers/*.cpp checkers/support/*.cpp)
clinic_simulator_part(clinic_sim_trace -O1 checkers/trace/*.cpp)
clinic_simulator_part(clinic_sim_runtime -O1 queue/*.cpp runtime/*.cpp runtime/api/*.cpp
    runtime/host/*.cpp)
# The other parts do not depend on the toolkit, and so one build of them serves every toolkit.
target_include_directories(clinic_sim_runtime SYSTEM PRIVATE ${CUDAToolkit_INCLUDE_DIRS})
target_include_directories(clinic_sim_runtime PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
list(TRANSFORM CUDAToolkit_INCLUDE_DIRS PREPEND -isystem OUTPUT_VARIABLE toolkit_headers)
list(REMOVE_ITEM toolkit_headers -isystem/usr/include)
set_source_files_properties(machine/instructions/device_runtime.cpp PROPERTIES
    COMPILE_OPTIONS "${toolkit_headers}")
file(CONFIGURE OUTPUT toolkit_include.cpp CONTENT [[
namespace clinic::sim { extern const char* const toolkit_include = R"path(@toolkit_include@)path"; }
]] @ONLY)
target_sources(clinic_sim_machine PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/toolkit_include.cpp")
if(TARGET clinic_libdw)
    target_link_libraries(clinic_sim_runtime PUBLIC clinic_libdw)
    target_compile_definitions(clinic_sim_runtime PRIVATE CLINIC_HAS_LIBDW)
endif()
set_source_files_properties(checkers/race.cpp checkers/support/quick_order.cpp
    checkers/support/race_screen.cpp PROPERTIES COMPILE_OPTIONS "-O2;-ftree-vectorize")

# Takes the place of NVIDIA's libcudart.
add_library(clinic_cudart SHARED "${CMAKE_CURRENT_BINARY_DIR}/unimplemented.cpp")
target_link_libraries(clinic_cudart PRIVATE clinic_sim_ptx clinic_sim_machine clinic_sim_simplify
    clinic_sim_timing clinic_sim_instructions clinic_sim_checkers clinic_sim_trace clinic_sim_runtime
    ${CMAKE_DL_LIBS})
# The program must not replace the simulator's copies of inline functions with its own slow ones.
target_link_options(clinic_cudart PRIVATE LINKER:-Bsymbolic LINKER:--exclude-libs,ALL
    "LINKER:--dynamic-list=${CMAKE_CURRENT_SOURCE_DIR}/runtime/host/allocator.list")

add_subdirectory(libraries)
