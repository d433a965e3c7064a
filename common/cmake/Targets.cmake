# What every C++ target of the project has in common.

option(CLINIC_WERROR "Treat compiler warnings as errors" $ENV{CLINIC_WERROR})
option(CLINIC_UNITY "Compile files in groups, which is faster (turn off for clang-tidy)" ON)

if(NOT DEFINED CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER bash "${PROJECT_SOURCE_DIR}/common/launcher/cached_compiler")
endif()

# Headers are included by their path below common/, as in "finding/finding.hpp".
add_library(clinic_options INTERFACE)
target_include_directories(clinic_options INTERFACE "${PROJECT_SOURCE_DIR}/common")
target_compile_options(clinic_options INTERFACE
    -Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${CLINIC_WERROR}>:-Werror>)

# Adds each folder below `parent` that has a CMakeLists.txt, so that there is no list to maintain.
function(clinic_add_subdirectories parent)
    file(GLOB lists CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/${parent}/*/CMakeLists.txt")
    foreach(list IN LISTS lists)
        get_filename_component(folder "${list}" DIRECTORY)
        add_subdirectory("${folder}")
    endforeach()
endfunction()

# The presets build without optimisation, because a learner waits for the compiler. This is for the
# few targets whose run time matters more. Position-independent code is only inlined across
# functions if no other library may replace them.
function(clinic_optimise target)
    target_compile_options(${target} PRIVATE -O2 -fno-semantic-interposition)
endfunction()

# clinic_compile_as_one(<target> [<files at a time>])
# A new learner waits for these targets, and most of the time goes on the standard headers. Compiling
# files together reads those once, so within a target even private names must differ. A file with
# options of its own, or with SKIP_UNITY_BUILD_INCLUSION, stays apart.
function(clinic_compile_as_one target)
    if(CLINIC_UNITY)
        cmake_language(EVAL CODE "cmake_language(DEFER CALL clinic_group_sources ${target} ${ARGN})")
    endif()
endfunction()

# CMake's own UNITY_BUILD names files by absolute paths, which no other copy of the course would
# find in the cache.
function(clinic_group_sources target)
    get_target_property(sources ${target} SOURCES)
    set(apart "")
    set(groups "")
    set(count 0)
    foreach(source IN LISTS sources)
        cmake_path(ABSOLUTE_PATH source NORMALIZE OUTPUT_VARIABLE file)
        cmake_path(IS_PREFIX PROJECT_BINARY_DIR "${file}" is_generated)
        foreach(name IN ITEMS COMPILE_OPTIONS SKIP_UNITY_BUILD_INCLUSION UNITY_GROUP)
            get_source_file_property(${name} "${file}" ${name})
        endforeach()
        if(NOT source MATCHES "\\.cpp$" OR is_generated OR COMPILE_OPTIONS OR SKIP_UNITY_BUILD_INCLUSION)
            list(APPEND apart "${source}")
            continue()
        endif()
        set(group 0)
        if(UNITY_GROUP)
            set(group ${UNITY_GROUP})
        elseif(ARGC GREATER 1)
            math(EXPR group "${count} / ${ARGV1}")
            math(EXPR count "${count} + 1")
        endif()
        cmake_path(RELATIVE_PATH file BASE_DIRECTORY "${PROJECT_SOURCE_DIR}/common")
        string(APPEND includes_${group} "#include <${file}>\n")
        list(APPEND groups ${group})
    endforeach()
    list(REMOVE_DUPLICATES groups)
    foreach(group IN LISTS groups)
        set(file "${CMAKE_CURRENT_BINARY_DIR}/${target}_${group}.cpp")
        file(CONFIGURE OUTPUT "${file}" CONTENT "${includes_${group}}" @ONLY)
        list(APPEND apart "${file}")
    endforeach()
    set_target_properties(${target} PROPERTIES SOURCES "${apart}")
endfunction()

# clinic_part(<name> [GLOB <pattern>...] [PUBLIC <target>...] [PRIVATE <target>...])
# The static library clinic_<name>, of this folder's sources but for its main.cpp, compiled as one.
function(clinic_part name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "GLOB;PUBLIC;PRIVATE")
    file(GLOB sources CONFIGURE_DEPENDS *.cpp ${arg_GLOB})
    list(REMOVE_ITEM sources "${CMAKE_CURRENT_SOURCE_DIR}/main.cpp")
    add_library(clinic_${name} STATIC ${sources})
    target_link_libraries(clinic_${name} PUBLIC clinic_options ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    clinic_compile_as_one(clinic_${name})
endfunction()

# clinic_optimised_files(<target> <options> <file>...) adds files that need the optimiser, in a
# target that otherwise does without. They are compiled together, which their own options would
# prevent if they were the target's own sources.
function(clinic_optimised_files target options)
    set(name ${target}_optimised)
    list(TRANSFORM ARGN PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" OUTPUT_VARIABLE files)
    add_library(${name} OBJECT ${files})
    target_link_libraries(${name} PRIVATE clinic_options fmt::fmt nlohmann_json::nlohmann_json)
    target_compile_options(${name} PRIVATE ${options})
    clinic_compile_as_one(${name})
    get_target_property(sources ${target} SOURCES)
    list(REMOVE_ITEM sources ${files})
    set_target_properties(${target} PROPERTIES SOURCES "${sources};$<TARGET_OBJECTS:${name}>")
endfunction()

# Divides a target that is compiled as one, which gives every core some work.
function(clinic_compile_together group)
    foreach(folder IN LISTS ARGN)
        file(GLOB files "${folder}/*.cpp")
        set_source_files_properties(${files} PROPERTIES UNITY_GROUP ${group})
    endforeach()
endfunction()
