# A package holds a fresh course in share/kernel-clinic, and a script that copies and starts it. Its
# compiled code, in lib/kernel-clinic, is a store for launcher/cached_compiler. A machine with other
# compilers or libraries finds nothing there that fits, and builds its own.

install(PROGRAMS common/launcher/installed_clinic DESTINATION bin RENAME clinic)
cmake_path(GET CUDAToolkit_BIN_DIR PARENT_PATH toolkit)
install(CODE "set(toolkit [=[${toolkit}]=])\nset(scratch [=[${PROJECT_BINARY_DIR}]=])")
install(CODE [[
    set(course "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}/share/kernel-clinic")
    get_filename_component(course "${course}" ABSOLUTE)
    if(NOT EXISTS [=[$<TARGET_FILE:clinic>]=])
        message(FATAL_ERROR "Build first: cmake --build --preset sim --target clinic")
    endif()
    message(STATUS "Installing: ${course}")
    if(EXISTS "${course}/installed")
        file(REMOVE_RECURSE "${course}")
    endif()
    execute_process(COMMAND [=[$<TARGET_FILE:clinic>]=] init "${course}" OUTPUT_QUIET
        COMMAND_ERROR_IS_FATAL ANY)
    include("${course}/common/cmake/Pack.cmake")
    # Tells the script when its copy of the course is older than this one.
    string(TIMESTAMP now UTC)
    file(WRITE "${course}/installed" "${now}\n")
]])

set(CPACK_PACKAGE_NAME kernel-clinic)
set(CPACK_PACKAGE_FILE_NAME "kernel-clinic-${PROJECT_VERSION}")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "Learn CUDA by repairing programs, with or without a GPU")
set(CPACK_PACKAGE_DESCRIPTION "A course of broken image filters, and a simulator that finds faults.")
set(CPACK_PACKAGE_CONTACT "Kernel Clinic")
set(CPACK_PACKAGE_DIRECTORY "${PROJECT_SOURCE_DIR}/build/dist")
set(CPACK_GENERATOR TGZ DEB)
set(CPACK_DEBIAN_PACKAGE_ARCHITECTURE all)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "g++, ccache, cmake (>= 3.22), ninja-build, libfmt-dev, \
nlohmann-json3-dev, libcli11-dev, libcatch2-dev | catch2, libstb-dev, libicu-dev, libexif-dev, \
libcmark-gfm-dev, libcmark-gfm-extensions-dev, libcsv-dev, libkainjow-mustache-dev, libdw-dev, \
python3-pip")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libopenblas-dev, libkissfft-dev")
include(CPack)
