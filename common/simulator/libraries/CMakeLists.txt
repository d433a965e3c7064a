# The stand-ins for NVIDIA's libraries. Each is built only when a program asks for it, and one whose
# headers or packages are missing is a target that fails and says what to install.

# So that CMake looks again when a package has come or gone.
string(REPLACE ":" ";" prefixes "/usr:/usr/local:$ENV{CMAKE_PREFIX_PATH}")
list(REMOVE_ITEM prefixes "")
set(watched "${toolkit_include}/cu*.h" "${toolkit_include}/nvrtc.h")
foreach(prefix IN LISTS prefixes)
    list(APPEND watched "${prefix}/include/kissfft/*.hh" "${prefix}/lib*/libopenblas.so"
        "${prefix}/lib/*-linux-gnu/openblas-*/libopenblas.so")
endforeach()
file(GLOB watched CONFIGURE_DEPENDS ${watched})

# Unpacked without root, Debian's package lacks the links from the usual folders.
set(flavours openblas-pthread openblas-openmp openblas-serial)
find_library(openblas openblas PATH_SUFFIXES ${flavours} NO_CACHE)
find_path(openblas_include openblas_config.h PATH_SUFFIXES ${flavours} openblas NO_CACHE)
find_path(kissfft_include kissfft/kissfft.hh NO_CACHE)
# Where nvcc is a wrapper, the runtime beside it may be a link into the toolkit that has the rest.
file(REAL_PATH "${CUDA_CUDART}" real_runtime)
get_filename_component(real_library_folder "${real_runtime}" DIRECTORY)
foreach(name IN ITEMS curand nvrtc)
    # The packages on PyPI have only the names with a version.
    file(GLOB files CONFIGURE_DEPENDS "${CUDAToolkit_LIBRARY_DIR}/lib${name}.so.*"
        "${real_library_folder}/lib${name}.so.*")
    list(POP_FRONT files original_${name})
endforeach()

# A weak definition of every function in the headers, so that one which the simulator lacks links,
# and says "unsupported" when it is called.
function(clinic_write_stubs name prefix)
    set(functions)
    foreach(header IN LISTS ARGN)
        file(STRINGS "${toolkit_include}/${header}" lines REGEX "^[^*/]*${prefix}[A-Z]")
        string(REGEX MATCHALL "${prefix}[A-Z][A-Za-z0-9_]*(\\(|_v[0-9])" found "${lines}")
        list(APPEND functions ${found})
    endforeach()
    list(TRANSFORM functions REPLACE "\\($" "")
    list(REMOVE_DUPLICATES functions)
    set(text "#include \"simulator/libraries/support/stub.hpp\"\n")
    foreach(function IN LISTS functions)
        string(APPEND text "CLINIC_STUB(${function})\n")
    endforeach()
    file(CONFIGURE OUTPUT ${name}_stubs.cpp CONTENT "${text}")
endfunction()

# clinic_write_names(<name> [<table> <header> <pattern>]...) makes <name>_names.inc, with a CodeName
# table of each header's enumerators that match the pattern.
function(clinic_write_names name)
    set(text)
    while(ARGN)
        list(POP_FRONT ARGN table header pattern)
        file(STRINGS "${toolkit_include}/${header}" rows REGEX "^[ \t]*(${pattern})[A-Z0-9_]* *=")
        list(TRANSFORM rows REPLACE "^[ \t]*([A-Z0-9_]+) *=.*" "{\\1, \"\\1\"},")
        list(FILTER rows INCLUDE REGEX "^{")
        list(JOIN rows "\n" rows)
        string(APPEND text "inline constexpr CodeName ${table}[] = {\n${rows}\n};\n")
    endwhile()
    file(CONFIGURE OUTPUT ${name}_names.inc CONTENT "${text}")
endfunction()

# clinic_library(<name> PREFIX <of its functions> HEADERS <NVIDIA's>... [NAMES <as above>...]
#     [NEEDS <variable> <what to say without it>...] [LINK <library>...] [INCLUDE <folder>])
function(clinic_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PREFIX;INCLUDE" "HEADERS;NAMES;NEEDS;LINK")
    set(target clinic_${name})
    list(GET arg_HEADERS 0 header)
    set(missing)
    if(NOT EXISTS "${toolkit_include}/${header}")
        list(APPEND missing "NVIDIA's ${header}")
    endif()
    while(arg_NEEDS)
        list(POP_FRONT arg_NEEDS variable what)
        if(NOT ${variable})
            list(APPEND missing "${what}")
        endif()
    endwhile()
    if(missing)
        list(REMOVE_DUPLICATES missing)
        list(JOIN missing " and " missing)
        set(remedy "In the course's folder, run common/launcher/add_library ${name}")
        add_custom_target(${target} VERBATIM
            COMMAND "${CMAKE_COMMAND}" -E echo "missing: it needs ${missing}. ${remedy}"
            COMMAND "${CMAKE_COMMAND}" -E false)
        return()
    endif()

    clinic_write_stubs(${name} ${arg_PREFIX} ${arg_HEADERS})
    clinic_write_names(${name} ${arg_NAMES})
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    set(stubs "${CMAKE_CURRENT_BINARY_DIR}/${name}_stubs.cpp")
    add_library(${target} SHARED EXCLUDE_FROM_ALL ${sources} "${stubs}")
    clinic_compile_as_one(${target})
    target_link_libraries(${target} PRIVATE clinic_cudart clinic_base clinic_finding fmt::fmt
        ${CMAKE_DL_LIBS} ${arg_LINK})
    target_include_directories(${target} SYSTEM PRIVATE ${arg_INCLUDE} ${CUDAToolkit_INCLUDE_DIRS})
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
    get_filename_component(tools "${CUDAToolkit_NVCC_EXECUTABLE}" DIRECTORY)
    target_compile_definitions(${target} PRIVATE "CLINIC_PTXAS=\"${tools}/ptxas\""
        "CLINIC_ORIGINAL_FILE=\"${original_${name}}\"")
    # Complex products need no special care for infinities, which a GPU's do not get either.
    target_compile_options(${target} PRIVATE -O1 -fno-strict-aliasing
        $<$<CXX_COMPILER_ID:GNU>:-fcx-limited-range>)
    target_link_options(${target} PRIVATE LINKER:-Bsymbolic LINKER:--exclude-libs,ALL)
    set_target_properties(${target} PROPERTIES CXX_VISIBILITY_PRESET hidden
        VISIBILITY_INLINES_HIDDEN ON)
endfunction()

clinic_library(cublas PREFIX cublas HEADERS cublas_v2.h cublas_api.h cublasLt.h cublas.h
    NAMES type_names library_types.h "CUDA_[RC]_" epilogue_names cublasLt.h CUBLASLT_EPILOGUE_
        layout_attribute_names cublasLt.h CUBLASLT_MATRIX_LAYOUT_
        product_attribute_names cublasLt.h CUBLASLT_MATMUL_DESC_
    NEEDS openblas OpenBLAS openblas_include OpenBLAS LINK ${openblas} INCLUDE ${openblas_include})
clinic_library(curand PREFIX curand HEADERS curand.h NAMES status_names curand.h CURAND_STATUS_
    NEEDS original_curand "NVIDIA's libcurand")
clinic_library(cufft PREFIX cufft HEADERS cufft.h cufftXt.h NAMES result_names cufft.h CUFFT_
    NEEDS kissfft_include "KISS FFT" INCLUDE ${kissfft_include})
clinic_library(cuda PREFIX cu HEADERS cuda.h
    NAMES error_names cuda.h "CUDA_SUCCESS|CUDA_ERROR_"
        pointer_attribute_names cuda.h CU_POINTER_ATTRIBUTE_
        function_attribute_names cuda.h CU_FUNC_ATTRIBUTE_)
clinic_library(nvrtc PREFIX nvrtc HEADERS nvrtc.h NEEDS original_nvrtc "NVIDIA's libnvrtc")
