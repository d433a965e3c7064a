# shellcheck shell=bash
# The course under other versions of its tools, mostly from conda-forge. The oldest of each go
# together, and so do the newest. Catch2 is otherwise the system's.

use_cuda() {
    need_conda "cuda-$1" cuda-nvcc-impl cuda-cudart-dev cuda-cudart-static "cuda-version=$1"
    export CUDAToolkit_ROOT=$tools/cuda-$1
}

# NVIDIA's own packages on PyPI are ahead of conda-forge.
use_newest_cuda() {
    local file name=cuda-newest wheels=('nvidia-cuda-nvcc==13.*' 'nvidia-cuda-cccl==13.*')
    if $whole; then
        name+=-whole
        wheels+=('nvidia-cublas==13.*' nvidia-curand nvidia-cufft 'nvidia-cuda-nvrtc==13.*')
    fi
    need_python "$name" "${wheels[@]}"
    CUDAToolkit_ROOT=$(echo "$tools/$name"/lib/python3*/site-packages/nvidia/cu13)
    export CUDAToolkit_ROOT
    ln -sfn lib "$CUDAToolkit_ROOT/lib64"
    for file in "$CUDAToolkit_ROOT"/lib/*.so.*; do ln -sf "${file##*/}" "${file%%.so.*}.so"; done
}

use_cmake() {
    need_conda "cmake-$1" "cmake=$1"
    PATH=$tools/cmake-$1/bin:$PATH
}

use_catch2() {
    need_conda "catch2-$1" "catch2=$1"
    export Catch2_ROOT=$tools/catch2-$1
    # Version 3 is a library that needs conda-forge's newer libstdc++, and finds it when it runs.
    export LDFLAGS=-Wl,--allow-shlib-undefined
}

use_newest_libraries() {
    need_conda newest-libraries fmt nlohmann_json cli11
    export fmt_ROOT=$tools/newest-libraries nlohmann_json_ROOT=$tools/newest-libraries
    export CLI11_ROOT=$tools/newest-libraries
}

drill_answers() {
    copy_course "$scratch/course"
    expect 0 "100% tests passed" "$scratch/course/clinic" test --full
}

starred='cu_in_cpp|undeclared_global|vector_in_kernel|atomic_on_pointer|texture_reference'
# What these use differs between versions of the toolkit or of Catch2.
sensitive='grid_sync|tensor_gaussian|bulk_copy'

# Each starter must fail for its stated reason, and each solution must pass.
test_course() {
    copy_course "$scratch/course"
    cd "$scratch/course" || exit
    ./clinic --version
    grep -E '^(CMAKE_COMMAND|CUDAToolkit_NVCC_EXECUTABLE|(Catch2|fmt|CLI11)_DIR):' build/sim/CMakeCache.txt
    if $whole; then
        ./clinic test --full
        return
    fi
    # ./clinic test would build every judge and unit test first.
    local folder targets=(lesson_author) tests=()
    for folder in lessons/*/*/; do
        [[ $folder =~ ^lessons/1_|_($starred|$sensitive)/$ ]] || continue
        [[ $folder =~ ^lessons/([0-9]+)_.*/0*([0-9]+)_(.*)/$ ]]
        tests+=("self.${BASH_REMATCH[1]}.${BASH_REMATCH[2]}")
        targets+=("judge_${BASH_REMATCH[3]}")
    done
    cmake --build build/sim --target "${targets[@]}" >"$scratch/build.log" ||
        fail "the build failed: $(grep -v '^\[' "$scratch/build.log" | tail -n 40)"
    ctest --preset sim --parallel "$(nproc)" --tests-regex "^($(IFS='|' && echo "${tests[*]}"))\$"
}

drill_cuda-12.0() { use_cuda 12.0; use_cmake 3.22; use_catch2 2.13; test_course; }
drill_cuda-12.9() { use_cuda 12.9; test_course; }
drill_cuda-13.0() { use_cuda 13.0; test_course; }
drill_cuda-newest() { use_newest_cuda; use_cmake 4; use_catch2 3; use_newest_libraries; test_course; }
