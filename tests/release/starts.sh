# shellcheck shell=bash
# The wait for a first verdict, and the cache that shortens it. The times are printed, and what is
# checked is how much the compiler had to do.

# A course compiles a few small files that hold its own path.
most_own_files=8

compiles_so_far() {
    CCACHE_DIR=$CLINIC_CACHE/compiled ccache --print-stats | sed -n 's/^cache_miss\t//p'
}

# first_verdict TITLE CLINIC [MOST_COMPILES]
first_verdict() {
    local before started=$EPOCHREALTIME compiled
    before=$(compiles_so_far)
    expect 1 wrong-result "$2" check first_kernel --json >/dev/null
    compiled=$(($(compiles_so_far) - before))
    print_time "$1, with $compiled files compiled" "$started"
    ((compiled <= ${3:-compiled})) || fail "it took too little from the cache"
}

print_time() { awk -v title="$1" "BEGIN { printf \"%.1f s: %s\n\", $EPOCHREALTIME - $2, title }"; }

drill_starts() {
    local copy nvcc started first
    build_teaching
    expect 0 "Give to students" ./clinic assign 1.1 --out "$scratch/homework"
    nvcc=$(course_nvcc)
    export CLINIC_CACHE=$scratch/cache
    unset CLINIC_WERROR
    for copy in first second third fourth; do copy_course "$scratch/$copy"; done
    "$nvcc" -I common -c lessons/1_*/*_first_kernel/*.cu -o "$scratch/bare.o"
    started=$EPOCHREALTIME
    "$nvcc" -I common -c lessons/1_*/*_first_kernel/*.cu -o "$scratch/bare.o"
    print_time "a bare nvcc compile" "$started"

    first_verdict "a clone with nothing built" "$scratch/first/clinic"
    first_verdict "a second copy" "$scratch/second/clinic" "$most_own_files"
    first_verdict "a handout" "$scratch/homework/student/clinic" "$most_own_files"

    # Two versions, built at once.
    sed -i 's/Time the tuned kernels/Clock the tuned kernels/' \
        "$scratch/third/common/runner/commands/bench.cpp"
    "$scratch/third/clinic" --help >"$scratch/third.log" 2>&1 &
    first=$!
    expect 0 "Time the tuned" "$scratch/fourth/clinic" --help
    wait "$first"
    grep -q "Clock the tuned" "$scratch/third.log" || fail "an edited source was not compiled"

    expect 0 Installing cmake --install "$scratch/first/build/sim" --prefix "$scratch/prefix"
    rm -rf "$CLINIC_CACHE" "$scratch/first"
    expect 0 '"pass"' "$scratch/second/clinic" check grid_and_guard --solution --json
    rm -rf "$CLINIC_CACHE"
    export XDG_DATA_HOME=$scratch/data
    cd "$scratch" || exit
    first_verdict "a package, with an empty cache" "$scratch/prefix/bin/clinic" "$most_own_files"
}
