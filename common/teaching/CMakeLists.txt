# The instructor's commands are a program of their own, which `clinic` builds on first use.
find_package(LibArchive QUIET)
if(NOT LibArchive_FOUND)
    file(REMOVE "${PROJECT_BINARY_DIR}/teaching/available")
    return()
endif()
file(WRITE "${PROJECT_BINARY_DIR}/teaching/available" "")

clinic_part(teaching GLOB assigning/*.cpp grading/*.cpp intake/*.cpp reports/*.cpp website/*.cpp
    PUBLIC clinic_author clinic_cli clinic_csv clinic_sandbox_policy clinic_ui
    PRIVATE clinic_explain clinic_markdown ICU::i18n ICU::uc LibArchive::LibArchive)
clinic_compile_together(assigning . assigning intake)
clinic_compile_together(grading grading reports)
clinic_compile_together(website website)

add_executable(clinic_teach main.cpp)
target_link_libraries(clinic_teach PRIVATE clinic_teaching)
set_target_properties(clinic_teach PROPERTIES OUTPUT_NAME clinic-teach)
add_dependencies(clinic_teach clinic_sandbox)
