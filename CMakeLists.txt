cmake_minimum_required(VERSION 3.22)
project(KernelClinic VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# GNU ld does not escape spaces in its list of inputs, so every build would link again.
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")

set(CLINIC_DEVICE sim CACHE STRING "Where ctest runs the lessons: sim or gpu")
set(CLINIC_VARIANT learner CACHE STRING "Whose code ctest checks: learner or solution")
if(NOT CLINIC_DEVICE MATCHES "^(sim|gpu)$")
    message(FATAL_ERROR "CLINIC_DEVICE is '${CLINIC_DEVICE}'. It must be sim or gpu.")
endif()
if(NOT CLINIC_VARIANT MATCHES "^(learner|solution)$")
    message(FATAL_ERROR "CLINIC_VARIANT is '${CLINIC_VARIANT}'. It must be learner or solution.")
endif()

list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/common/cmake")
include(Dependencies)
include(Targets)

enable_testing()
clinic_add_subdirectories(common)
add_subdirectory(tests)

if(TARGET clinic)
    include(Install)
endif()
