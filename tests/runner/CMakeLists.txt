clinic_unit_tests(runner LIBRARIES clinic_markdown clinic_photos clinic_reference clinic_runner
    clinic_runner_support)
add_dependencies(runner_tests clinic_picture)

# Cases that need nvcc or a browser have hidden tags, which unit.runner leaves out.
function(clinic_runner_test name label)
    add_test(NAME ${name} COMMAND runner_tests ${ARGN})
    set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 900)
endfunction()

clinic_runner_test(runner.check runner "[check]")
clinic_runner_test(runner.run runner "[run]")
clinic_runner_test(runner.apply runner "[apply]")
clinic_runner_test(runner.terminal full "[terminal]")
clinic_runner_test(explain.status-texts full "[status-texts]")

# `path` is what find_program gave for the program that the test needs.
function(clinic_runner_test_needing program path name label tag)
    if(path)
        clinic_runner_test(${name} ${label} "${tag}")
    else()
        clinic_unable_test(${name} ${label} ${program})
    endif()
endfunction()

find_program(CLINIC_MAKE make)
clinic_runner_test_needing(make "${CLINIC_MAKE}" runner.exec runner "[exec]")
find_program(CLINIC_CHROMIUM NAMES chromium google-chrome)
clinic_runner_test_needing(Chromium "${CLINIC_CHROMIUM}" runner.browser full "[browser]")
set_tests_properties(runner.browser PROPERTIES ENVIRONMENT "CLINIC_CHROMIUM=${CLINIC_CHROMIUM}")
find_program(CLINIC_CLANGD clangd)
clinic_runner_test_needing(clangd "${CLINIC_CLANGD}" runner.clangd full "[clangd]")

file(GLOB entries CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/common/explain/errors/*.md")
foreach(entry IN LISTS entries)
    get_filename_component(id "${entry}" NAME_WE)
    string(REPLACE _ - name ${id})  # so that `ctest -R LESSON` finds only the lesson
    clinic_runner_test(explain.${name} full "[reproduction]" --section ${id})
endforeach()

add_executable(save_to_verdict "${PROJECT_SOURCE_DIR}/tests/bench/loop/save_to_verdict.cpp")
target_link_libraries(save_to_verdict PRIVATE clinic_runner_support)
