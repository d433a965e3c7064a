# How the project's own tests are declared.

option(CLINIC_NO_SKIPS "Fail a test that this machine cannot run" $ENV{CLINIC_NO_SKIPS})

add_custom_target(unit_tests)

# clinic_unit_tests(<name> [LIBRARIES <target>...])
# Builds this folder's *_test.cpp into the executable <name>_tests, which ctest runs as unit.<name>.
function(clinic_unit_tests name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" LIBRARIES)
    file(GLOB sources CONFIGURE_DEPENDS *_test.cpp)
    add_executable(${name}_tests ${sources})
    target_link_libraries(${name}_tests PRIVATE clinic_catch_main ${arg_LIBRARIES})
    clinic_share_headers(${name}_tests)
    clinic_compile_as_one(${name}_tests)
    add_test(NAME unit.${name} COMMAND ${name}_tests)
    set_tests_properties(unit.${name} PROPERTIES LABELS unit)
    add_dependencies(unit_tests ${name}_tests)
endfunction()

# The test ends with status 77 if this machine lacks something that it needs.
function(clinic_may_skip name)
    if(NOT CLINIC_NO_SKIPS)
        set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
    endif()
endfunction()

# Stands in for a test that cannot be declared, so that ctest lists it as skipped, or fails.
function(clinic_unable_test name label needed)
    add_test(NAME ${name} COMMAND sh -c "echo 'This test needs ${needed}.' && exit 77")
    set_tests_properties(${name} PROPERTIES LABELS ${label})
    clinic_may_skip(${name})
endfunction()

# Runs a unittest module of this folder, which may import tests/teaching/classroom.py.
# FindPython3 would take seconds of a learner's first start.
find_program(CLINIC_PYTHON python3)
function(clinic_python_test name label module)
    if(NOT CLINIC_PYTHON OR NOT TARGET clinic_teach)
        clinic_unable_test(${name} ${label} "Python 3.10 and libarchive")
        return()
    endif()
    add_test(NAME ${name} COMMAND "${CLINIC_PYTHON}" -B -m unittest -v ${module}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set_tests_properties(${name} PROPERTIES LABELS ${label} TIMEOUT 1800 ENVIRONMENT
        "CLINIC_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/teaching")
    clinic_may_skip(${name})
endfunction()

# The same, for a module that drives Chromium. .ci/run makes its environment, from requirements.txt.
function(clinic_browser_test name module)
    find_program(browser_python python NO_CACHE NO_DEFAULT_PATH
        PATHS "$ENV{CLINIC_TOOLS}/browser/bin" "${PROJECT_SOURCE_DIR}/build/tools/browser/bin")
    find_program(CLINIC_CHROMEDRIVER chromedriver)
    if(NOT browser_python OR NOT CLINIC_CHROMEDRIVER)
        clinic_unable_test(${name} full "Python in build/tools/browser, Chromium and its driver")
        return()
    endif()
    add_test(NAME ${name} COMMAND "${browser_python}" -B -m unittest -v ${module}
        WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
    set(tests "${PROJECT_SOURCE_DIR}/tests")
    set_tests_properties(${name} PROPERTIES LABELS full TIMEOUT 1800 ENVIRONMENT
        "CLINIC_BUILD=${PROJECT_BINARY_DIR};PYTHONPATH=${tests}/teaching:${tests}/trace")
endfunction()
