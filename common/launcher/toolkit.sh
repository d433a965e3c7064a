# shellcheck shell=bash
# Finds an nvcc that works with this machine's C++ compiler, or installs one under build/toolkit.

private_toolkit=$root/build/toolkit

# The lessons quote CUDA 13.0, but its headers clash with glibc 2.42 and later.
toolkit_packages() {
    local glibc
    read -r _ glibc < <(getconf GNU_LIBC_VERSION)
    if at_least "$glibc" 2.42; then
        printf '%s\n' nvidia-{cuda-nvcc,nvvm,cuda-crt,cuda-runtime}==13.5.37 \
            nvidia-cuda-cccl==13.3.5.0.6
    else
        printf '%s\n' nvidia-{cuda-nvcc,nvvm,cuda-crt}==13.0.88 nvidia-cuda-runtime==13.0.96 \
            nvidia-cuda-cccl==13.0.85
    fi
}

# An nvcc can be too old for the course, or for the installed g++ or C library.
nvcc_works() {
    local probe=$root/build/probe.cu tools
    tools=$(stat -L -c '%s %Y' -- "$1" "$(command -v "${CUDAHOSTCXX:-g++}")" /usr/include/math.h 2>&1) || true
    [[ ! -f $cache/working-tools || $(<"$cache/working-tools") != "$tools" ]] || return 0
    printf '%s\n' '#include <cmath>' '#include <vector>' \
        'static_assert(__CUDACC_VER_MAJOR__ >= 12, "the course needs CUDA 12 or newer");' \
        '__global__ void kernel() {}' >"$probe"
    logged "$1" -std=c++17 -arch=sm_75 ${CUDAHOSTCXX:+-ccbin "$CUDAHOSTCXX"} -c "$probe" \
        -o "$root/build/probe.o" || return 1
    if open_cache; then echo "$tools" >"$cache/working-tools"; fi
}

run_pip() {
    PYTHONPATH=$packages/usr/lib/python3/dist-packages${PYTHONPATH:+:$PYTHONPATH} \
        python3 -m pip "$@"
}

install_toolkit() {
    local work=$private_toolkit.partial wanted
    mapfile -t wanted < <(toolkit_packages)
    if take_download "$private_toolkit" toolkit "${wanted[0]##*=}-$HOSTTYPE"; then return; fi
    say "installing NVIDIA's CUDA compiler, under NVIDIA's licence, in $private_toolkit"
    say "it is a download of up to 125 MB that takes up to 350 MB of disk; it needs no GPU"
    if ! run_pip --version &>/dev/null; then
        have apt-get || stop "that needs Python 3 with pip. Install it, then run ./clinic again."
        install_packages python3-pip ca-certificates
    fi
    rm -rf "$work"
    PIP_REQUIRE_VIRTUALENV=0 PIP_USER=0 logged run_pip install --target "$work" --no-deps \
        --no-compile --only-binary :all: --disable-pip-version-check "${wanted[@]}" ||
        stop_with_log "pip could not download NVIDIA's compiler. Is the network up?" \
            "To use a CUDA Toolkit of your own, set CUDAToolkit_ROOT to its folder."
    # The packages lack two names that nvcc and CMake look for.
    ln -s lib "$work/nvidia/cu13/lib64"
    ln -s libcudart.so.13 "$work/nvidia/cu13/lib/libcudart.so"
    rm -rf "$private_toolkit"
    mv "$work/nvidia/cu13" "$private_toolkit"
    rm -rf "$work"
    keep_download "$private_toolkit" toolkit "${wanted[0]##*=}-$HOSTTYPE"
}

# Sets `nvcc`.
get_toolkit() {
    if [[ -n ${CUDAToolkit_ROOT:-} ]]; then
        nvcc=$CUDAToolkit_ROOT/bin/nvcc
        [[ -x $nvcc ]] || stop "CUDAToolkit_ROOT is $CUDAToolkit_ROOT, which has no bin/nvcc."
        nvcc_works "$nvcc" || stop_with_log "$nvcc cannot compile for the course." \
            "Without CUDAToolkit_ROOT, ./clinic finds or installs an nvcc that can."
        return
    fi
    for nvcc in "$private_toolkit/bin/nvcc" "$(command -v nvcc)" /{usr/local,opt}/cuda/bin/nvcc; do
        [[ -x $nvcc ]] || continue
        nvcc_works "$nvcc" && return
        say "$nvcc cannot compile for the course ($log says why)"
    done
    install_toolkit
    nvcc=$private_toolkit/bin/nvcc
    nvcc_works "$nvcc" || stop_with_log "NVIDIA's compiler does not work with this system's g++." \
        "Set CUDAHOSTCXX to another g++, or CUDAToolkit_ROOT to a CUDA Toolkit that suits this system."
}
