# shellcheck shell=bash
# The build tools and libraries. On Debian and Ubuntu apt supplies them, with or without root.
# Elsewhere the user installs the three tools, ICU and libexif, and CMake downloads the rest.

have_compiler() { have "${CXX:-g++}"; }

have_header() {
    local prefix prefixes
    IFS=: read -ra prefixes <<<"${CMAKE_PREFIX_PATH:-}"
    for prefix in /usr /usr/local "${prefixes[@]}"; do
        if [[ -e $prefix/include/$1 ]]; then return 0; fi
    done
    return 1
}

# Debian's names, one a line.
missing_tools() {
    have_compiler || echo g++
    have cmake || echo cmake
    have ninja || echo ninja-build
}

missing_libraries() {
    have ccache || echo ccache
    have_header fmt/format.h || echo libfmt-dev
    have_header nlohmann/json.hpp || echo nlohmann-json3-dev
    have_header CLI/CLI.hpp || echo libcli11-dev
    have_header catch2 || echo catch2
    [[ -n ${CLINIC_STB_DIR:-} ]] || have_header stb/stb_image_write.h || echo libstb-dev
    have_header unicode/ucnv.h || echo libicu-dev
    have_header libexif/exif-data.h || echo libexif-dev
    have_header cmark-gfm.h || echo libcmark-gfm-dev
    have_header cmark-gfm-core-extensions.h || echo libcmark-gfm-extensions-dev
    have_header elfutils/libdw.h || echo libdw-dev
    have_header csv.h || echo libcsv-dev
    have_header kainjow/mustache.hpp || echo libkainjow-mustache-dev
}

# What the simulator's stand-ins for these libraries of NVIDIA's are built on.
missing_for() {
    [[ " $* " != *" cublas "* ]] || have_header openblas_config.h ||
        have_header "$HOSTTYPE-linux-gnu/openblas-pthread" || echo libopenblas-dev
    [[ " $* " != *" cufft "* ]] || have_header kissfft/kissfft.hh || echo libkissfft-dev
}

# Asks for a password only where that can work: sudo reports other users' attempts.
can_sudo() {
    have sudo || return 1
    sudo -n true 2>/dev/null && return 0
    [[ -t 0 && " $(id -nG) " =~ \ (sudo|admin|wheel)\  ]] && sudo -v
}

# Newer releases have moved Catch2's files to libcatch2-dev. Needs apt's lists.
with_current_names() {
    local name
    for name in "$@"; do
        if [[ $name == catch2 && -n $(apt-cache "${apt_options[@]}" pkgnames libcatch2-dev) ]]; then
            name=libcatch2-dev
        fi
        echo "$name"
    done
}

# One broken source fails the update, though the others may have all that is needed.
update_lists() {
    logged "$@" update || say "apt-get update failed: $(tail -n 1 "$log")"
}

install_with_apt() {
    local as_root=(env DEBIAN_FRONTEND=noninteractive) apt_options=(-o DPkg::Lock::Timeout=600) names
    if ((EUID != 0)); then as_root=(sudo "${as_root[@]}"); fi
    update_lists "${as_root[@]}" apt-get
    # apt refuses to go on after an interrupted installation until this has been done.
    if compgen -G '/var/lib/dpkg/updates/*' >/dev/null; then
        logged "${as_root[@]}" dpkg --configure -a || true
    fi
    mapfile -t names < <(with_current_names "$@")
    logged "${as_root[@]}" apt-get "${apt_options[@]}" install -y --no-install-recommends \
        "${names[@]}"
}

system_name() { cksum </etc/os-release | sed "s/ .*/-$HOSTTYPE/"; }

# Anyone may download packages and unpack them. `work` holds package lists of our own, as the
# system's may be empty or old.
unpack_without_root() {
    local work=$root/build/packages.partial names archive
    local apt_options=(-o Debug::NoLocking=1 -o "Dir::State::Lists=$work/lists"
        -o "Dir::Cache=$work/cache")
    rm -rf "$work"
    mkdir -p "$work"/{lists/partial,cache/archives/partial,files}
    update_lists apt-get "${apt_options[@]}"
    mapfile -t names < <(with_current_names "$@")
    logged apt-get "${apt_options[@]}" install -y --download-only --reinstall \
        --no-install-recommends "${names[@]}" || return 1
    if [[ -d $packages ]]; then cp -a "$packages/." "$work/files" || return 1; fi
    for archive in "$work"/cache/archives/*.deb; do
        logged dpkg-deb --extract "$archive" "$work/files" || return 1
    done
    rm -rf "$packages" && mv "$work/files" "$packages" && rm -rf "$work" || return 1
    keep_download "$packages" packages "$(system_name)"
    use_unpacked_packages
}

install_packages() {
    local by_hand="sudo apt-get update && sudo apt-get install --no-install-recommends $*"
    if ((EUID == 0)); then
        say "installing with apt: $*"
        install_with_apt "$@" || stop_with_log "apt could not install $*."
        return
    fi
    say "these packages are missing, and this command installs them:"
    printf '    %s\n' "$by_hand" >&2
    if can_sudo; then
        say "running it"
        install_with_apt "$@" || stop_with_log "apt could not install $*."
    elif have_compiler; then
        say "you cannot use sudo here, so they will be unpacked under build/packages instead"
        unpack_without_root "$@" ||
            stop_with_log "that failed. An administrator can run:" "$by_hand"
    else
        stop "you cannot use sudo here, and installing g++ needs root." \
            "Ask an administrator to run the command above, then run ./clinic again."
    fi
}

get_packages() {
    local missing version rpm_extras="python3-pip libicu-devel libexif-devel"
    if have apt-get; then
        if take_download "$packages" packages "$(system_name)"; then use_unpacked_packages; fi
        mapfile -t missing < <(missing_tools; missing_libraries)
        if ((${#missing[@]})); then install_packages "${missing[@]}"; fi
    fi
    mapfile -t missing < <(missing_tools)
    if ((${#missing[@]})); then
        stop "these tools are missing: ${missing[*]}. Install them, then run ./clinic again." \
            "Fedora:   sudo dnf install gcc-c++ cmake ninja-build ccache git $rpm_extras" \
            "Arch:     sudo pacman -S gcc cmake ninja ccache git python-pip icu libexif" \
            "openSUSE: sudo zypper install gcc-c++ cmake ninja ccache git $rpm_extras"
    fi
    read -r _ _ version < <(cmake --version)
    at_least "$version" 3.22 || stop "CMake is $version, and the course needs 3.22 or newer." \
        "python3 -m pip install --user cmake    # then put ~/.local/bin first on PATH"
}

# Only instructors' commands and the tests need these. If that fails, they say what is missing.
get_teaching_packages() {
    local missing=()
    have apt-get || return 0
    have_header archive.h || missing+=(libarchive-dev)
    if [[ $1 == grade || $1 == test ]] && ! have bwrap; then missing+=(bubblewrap); fi
    if [[ $1 == site ]] && ! run_pip --version &>/dev/null; then
        missing+=(python3-pip ca-certificates)
    fi
    if [[ $1 == test ]] && ! have git; then missing+=(git); fi
    if [[ $1 == test ]]; then mapfile -t -O "${#missing[@]}" missing < <(missing_for cublas cufft); fi
    ((${#missing[@]})) || return 0
    (install_packages "${missing[@]}") || return 0
    use_unpacked_packages
    logged cmake "$build" || true
}
