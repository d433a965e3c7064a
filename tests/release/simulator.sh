# shellcheck shell=bash
# Drills for the simulator's own robustness and speed.

drill_fuzz() {
    need_packages clang libclang-rt-dev libfmt-dev
    ./clinic --version >/dev/null
    local nvcc source name options corpus=$scratch/corpus
    nvcc=$(course_nvcc)
    mkdir "$corpus"
    for source in solutions/[12]_*/0[1-3]_*/*.cu tests/simulator/programs/{bounds,waiting}.cu; do
        name=$corpus/$(basename "$source")
        # A solution's supplied headers are in its starter.
        options=(-std=c++17 -I common -I "$(dirname "${source/solutions/tests/lessons}")/starter")
        "$nvcc" "${options[@]}" -arch=sm_75 -G -ptx "$source" -o "$name.ptx"
        "$nvcc" "${options[@]}" -arch=compute_75 -lineinfo -Xfatbin -compress=false -fatbin \
            "$source" -o "$name.fatbin"
    done
    clang++ -std=c++17 -O1 -g -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all \
        -I common tests/simulator/fuzz/parsers.cpp common/simulator/ptx/*.cpp -lfmt -o "$scratch/fuzz"
    expect 0 'DONE' "$scratch/fuzz" -max_total_time="${CLINIC_FUZZ_SECONDS:-600}" -max_len=30000 \
        -timeout=20 -artifact_prefix="$scratch/" "$corpus"
    tail -n 2 "$scratch/output"
}

drill_sanitizers() {
    local flags='-fsanitize=address,undefined -fno-sanitize-recover=all -g1'
    cmake --preset sim -B "$scratch/build" "-DCMAKE_CXX_FLAGS=$flags" >/dev/null
    cmake --build "$scratch/build" --target simulator_tests >/dev/null
    # The simulator handles faults itself, and the programs that it runs are not instrumented.
    export ASAN_OPTIONS=detect_leaks=0:handle_segv=0:handle_abort=0:handle_sigfpe=0
    # The cases tagged [host] need the simulator's own malloc, whose place the sanitizer's takes.
    CLINIC_TEST_PRELOAD=$(g++ -print-file-name=libasan.so) expect 0 'All tests passed' \
        "$scratch/build/bin/simulator_tests" '~[host],[full]~[host]'
}

drill_large-photo() {
    need_packages python3
    python3 -B tests/bench/apply/large_photo.py
}

drill_estimates() {
    need_packages python3
    python3 -B tests/simulator/timing/lesson_kernels.py compare
}
