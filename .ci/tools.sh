# shellcheck shell=bash
# Gets the tools that CI and the release drills need beyond those that ./clinic installs.

tools=${CLINIC_TOOLS:-$PWD/build/tools}

# The one that ./clinic chose.
course_nvcc() { sed -n 's/^CUDAToolkit_NVCC_EXECUTABLE:[A-Z]*=//p' build/sim/CMakeCache.txt; }

need_packages() {
    local name missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
    for name in "$@"; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$name" 2>/dev/null) == installed ]] ||
            missing+=("$name")
    done
    ((${#missing[@]})) || return 0
    if ((EUID != 0)); then as_root=(sudo "${as_root[@]}"); fi
    echo "Installing ${missing[*]}"
    "${as_root[@]}" apt-get -qq update || true
    "${as_root[@]}" apt-get -qq -o DPkg::Lock::Timeout=600 install -y --no-install-recommends \
        "${missing[@]}" >/dev/null
}

# The course's cache goes with the other tools, and leaves the user's own alone.
share_compiles() { export CLINIC_CACHE=$tools/cache; }

# need_python NAME REQUIREMENT... makes the virtual environment $tools/NAME.
need_python() {
    local folder=$tools/$1
    [[ -f $folder/installed && $(<"$folder/installed") == "$*" ]] && return 0
    need_packages python3-venv
    /usr/bin/python3 -m venv --clear "$folder"
    "$folder/bin/pip" install --quiet --disable-pip-version-check "${@:2}"
    echo "$*" >"$folder/installed"
}

# need_conda NAME SPEC... installs conda-forge's packages in $tools/NAME.
need_conda() {
    local folder=$tools/$1 manager
    [[ -f $folder/installed ]] && return 0
    manager=$(command -v micromamba || command -v mamba || command -v conda) || {
        echo "$1 comes from conda-forge: install micromamba, mamba or conda first." >&2
        return 1
    }
    rm -rf "$folder"
    "$manager" create --quiet --yes --prefix "$folder" --override-channels -c conda-forge "${@:2}" &&
        echo "$*" >"$folder/installed"
}
