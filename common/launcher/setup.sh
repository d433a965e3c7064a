# shellcheck shell=bash
# What ./clinic does when the runner is missing or out of date. Each step can be stopped at any
# point: its result gets its final name last, and the next run takes it up from there.

# shellcheck source=common/launcher/steps.sh
source "$root/common/launcher/steps.sh"
# shellcheck source=common/launcher/cache.sh
source "$root/common/launcher/cache.sh"
# shellcheck source=common/launcher/packages.sh
source "$root/common/launcher/packages.sh"
# shellcheck source=common/launcher/toolkit.sh
source "$root/common/launcher/toolkit.sh"

cached() { sed -n "s/^$1:[A-Z]*=//p" "$build/CMakeCache.txt"; }

is_configured() {
    [[ -f $build/build.ninja && -f $build/CMakeCache.txt ]] || return 1
    local name
    for name in CMAKE_COMMAND CMAKE_MAKE_PROGRAM CMAKE_CXX_COMPILER CUDAToolkit_NVCC_EXECUTABLE; do
        [[ -x $(cached "$name") ]] || return 1
    done
    [[ $(cached CMAKE_HOME_DIRECTORY) -ef $root ]] || return 1
    local setup
    setup=$(describe_setup "$(cached CUDAToolkit_NVCC_EXECUTABLE)")
    [[ -n $setup && (! -s $stamp || $setup == "$(<"$stamp")") ]]
}

configure() {
    local nvcc
    say "setting up in $root/build"
    get_packages
    get_toolkit
    say "configuring, with $nvcc"
    rm -rf "$stamp" "$build"/{CMakeCache.txt,CMakeFiles,build.ninja}
    nvcc=$(readlink -f -- "$nvcc")
    logged cmake -S "$root" --preset sim "-DCUDAToolkit_ROOT=${nvcc%/bin/nvcc}" \
        ${CLINIC_STB_DIR:+"-DCLINIC_STB_DIR=$CLINIC_STB_DIR"} ||
        stop_with_log "CMake could not configure the course."
}

build_runner() {
    say "building the clinic command"
    # Dated now, so that a file saved during the build counts as newer.
    describe_setup "$(cached CUDAToolkit_NVCC_EXECUTABLE)" >"$stamp.partial"
    NINJA_STATUS='[%f/%t] ' logged cmake --build "$build" --target clinic ||
        stop_with_log "the build failed."
    mv "$stamp.partial" "$stamp"
}

set_up() {
    [[ $OSTYPE == linux* ]] ||
        stop "the course needs Linux. Use WSL2 on Windows, or the dev container on macOS."
    { mkdir -p "$build" && [[ -w $build && -w $root/build ]]; } 2>/dev/null ||
        stop "you cannot write to $build." \
            "Copy the course to a folder of your own. If it once ran under sudo, take it back:" \
            "sudo chown -R $(id -un) $(printf %q "$root")"
    trap 'echo; say "set-up was interrupted. Run ./clinic again to go on."; exit 130' INT TERM HUP

    # The runner takes the same lock around its own builds.
    exec 9>>"$build/build.lock"
    if ! flock --nonblock 9; then
        say "waiting for another clinic to finish building"
        flock 9
    fi
    if ! is_current; then
        : >"$log"
        if ! is_configured; then
            configure
        else
            get_packages  # a newer course may need more, and one may have gone
        fi
        build_runner
    fi
    exec 9>&-
    trap - INT TERM HUP
}
