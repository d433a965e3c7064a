# shellcheck shell=bash
# The launcher on this machine as it is: interrupted, doubled, broken, moved.

drill_launcher() {
    local course="$scratch/my cours"$'\303\251' first
    export CLINIC_CACHE=$scratch/cache  # with a full one, set-up would end before it is killed
    copy_course "$course"
    ln -s "$course/clinic" "$scratch/link"
    cd /

    expect 124 interrupted timeout --signal INT 1 "$course/clinic"
    expect 137 '' timeout --signal KILL 8 sh -c 'echo; exec "$@"' sh "$course/clinic"

    "$course/clinic" list --json >"$scratch/first.json" 2>"$scratch/first.log" &
    first=$!
    sleep 1
    expect 0 "waiting for another" "$scratch/link" list
    wait "$first"
    [[ $(head -c 1 "$scratch/first.json") == '{' ]] || fail "set-up wrote to standard output"

    # With nothing changed, the launcher has nothing to say.
    [[ -z $("$course/clinic" list 2>&1 >/dev/null) ]] || fail "it set up again"
    expect_working_course "$course/clinic"

    echo 'not C++' >"$course/common/runner/commands/broken.cpp"
    expect 2 "the build failed" "$course/clinic" list
    also_printed broken.cpp
    rm "$course/common/runner/commands/broken.cpp"
    expect 0 first_kernel "$course/clinic" list

    expect 2 "has no bin/nvcc" env CUDAToolkit_ROOT="$scratch" "$course/clinic" list
    mv "$course" "$scratch/moved"
    expect_working_course "$scratch/moved/clinic"
}
