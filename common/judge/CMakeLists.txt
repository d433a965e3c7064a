add_subdirectory(call)

# Catch2, compiled once. A program with a main of its own links this and calls run_catch.
if(Catch2_FOUND AND Catch2_VERSION VERSION_LESS 3)
    # Version 2 is all in this file, and a shared library saves each judge the time to link it.
    add_library(clinic_catch SHARED catch.cpp)
    target_compile_definitions(clinic_catch PUBLIC CLINIC_CATCH2_V2)
else()
    add_library(clinic_catch STATIC catch.cpp)
endif()
target_link_libraries(clinic_catch PUBLIC clinic_options Catch2::Catch2)

add_library(clinic_photos STATIC photos.cpp)
target_link_libraries(clinic_photos PUBLIC clinic_image)
target_compile_definitions(clinic_photos PRIVATE
    "CLINIC_PHOTO_DIR=\"${PROJECT_SOURCE_DIR}/tests/photos\"")

# Shared, so that each of the many judges links in a moment.
file(GLOB sources CONFIGURE_DEPENDS *.cpp provenance/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(catch|main|photos)\\.cpp$")
add_library(clinic_judge SHARED ${sources})
target_link_libraries(clinic_judge PUBLIC clinic_options nlohmann_json::nlohmann_json
    PRIVATE clinic_cli clinic_image clinic_judge_call clinic_photos ${CMAKE_DL_LIBS})
clinic_compile_as_one(clinic_judge)
# They visit every value of a result.
clinic_optimised_files(clinic_judge -O1 data.cpp mismatch.cpp pictures.cpp
    provenance/origins.cpp)

add_library(clinic_judge_main STATIC main.cpp)
target_link_libraries(clinic_judge_main PUBLIC clinic_judge clinic_catch clinic_reference clinic_photos)
# What the workers that a judge builds are linked to.
add_dependencies(clinic_judge_main clinic_worker_main clinic_cudart)

# Most of the time that a judge or a unit test takes to compile goes on Catch2's header.
file(CONFIGURE OUTPUT catch_header.cpp CONTENT "")
add_library(clinic_catch_header OBJECT "${CMAKE_CURRENT_BINARY_DIR}/catch_header.cpp")
target_link_libraries(clinic_catch_header PRIVATE clinic_catch)
if(CLINIC_UNITY)
    target_precompile_headers(clinic_catch_header PRIVATE <judge/catch.hpp> <filesystem> <optional>)
endif()
# A library would otherwise get -fPIC and a program -fPIE, which cannot share a compiled header.
set_target_properties(clinic_catch_header PROPERTIES POSITION_INDEPENDENT_CODE OFF)
function(clinic_share_headers target)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    if(CLINIC_UNITY)
        target_precompile_headers(${target} REUSE_FROM clinic_catch_header)
    endif()
endfunction()

add_subdirectory(lab)
include(Lessons)
