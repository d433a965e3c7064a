# Run by `cmake --install`, with `course`, `toolkit` and `scratch`. It builds a copy of the course as
# a learner's first check would, and keeps what the compiler made in lib/kernel-clinic.
string(RANDOM name)
set(copy "${scratch}/pack-${name}")
file(COPY "${course}/" DESTINATION "${copy}")
get_filename_component(compiled "${course}/../../lib/kernel-clinic" ABSOLUTE)
set(ENV{CLINIC_PACK} "${compiled}")
unset(ENV{CLINIC_WERROR})  # a learner's compiler gets no -Werror
file(REMOVE_RECURSE "${compiled}")
file(MAKE_DIRECTORY "${compiled}")
execute_process(COMMAND "${CMAKE_COMMAND}" --preset sim "-DCUDAToolkit_ROOT=${toolkit}"
    WORKING_DIRECTORY "${copy}" OUTPUT_QUIET RESULT_VARIABLE failed)
if(NOT failed)
    execute_process(COMMAND "${CMAKE_COMMAND}" --build --preset sim --target clinic
        judge_first_kernel clinic_picture clinic_interceptor clinic_tool
        WORKING_DIRECTORY "${copy}" OUTPUT_VARIABLE log RESULT_VARIABLE failed)
endif()
file(REMOVE_RECURSE "${copy}")
if(failed)
    message(FATAL_ERROR "The installed course does not build.\n${log}")
endif()
