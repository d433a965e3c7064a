# shellcheck shell=bash
# Set-up on a bare system: this machine's release of Debian or Ubuntu, bootstrapped into a folder.
# These drills need root, and remove nothing from the machine itself.

# Makes $scratch/system, with the course in "/home/learner/my course".
make_bare_system() {
    ((EUID == 0)) || fail "this drill needs root, for chroot"
    local base file release=${CLINIC_BARE_RELEASE:-$(own_release)}
    base=$tools/bare-$release
    if [[ ! -f $base/installed ]]; then
        need_packages debootstrap
        rm -rf --one-file-system "$base"
        unshare --mount debootstrap --variant=minbase --include=ca-certificates,sudo \
            "$release" "$base" "$(own_mirror)" >"$scratch/debootstrap.log" ||
            fail "debootstrap failed: $(tail -n 3 "$scratch/debootstrap.log")"
        if grep -qx ID=ubuntu /etc/os-release; then
            sed -i 's/$/ universe/' "$base/etc/apt/sources.list"
        fi
        rm -rf "$base"/var/lib/apt/lists/* "$base"/var/cache/apt/archives/*.deb
        touch "$base/installed"
    fi
    cp -a "$base" "$scratch/system"
    # It reaches the network as this machine does.
    for file in /etc/{hosts,resolv.conf,pip.conf} /etc/ssl/certs/ca-certificates.crt \
        /usr/local/share/ca-certificates/*; do
        if [[ -f $file ]]; then cp -L --remove-destination "$file" "$scratch/system$file"; fi
    done
    as root useradd --create-home learner
    copy_course "$scratch/system/home/learner/my course"
    as root chown -R learner: /home/learner
}

# as USER COMMAND...: inside that system. Its mounts end with the command.
as() {
    # shellcheck disable=SC2016  # for the inner shell
    unshare --mount sh -ec '
        system=$1 toolkit=$2 user=$3
        shift 3
        mount --bind "$system" "$system"
        mount -t proc proc "$system/proc"
        mount -t devpts -o newinstance,ptmxmode=666 devpts "$system/dev/pts"
        if [ -n "$toolkit" ]; then
            mkdir -p "$system/usr/local/cuda"
            mount --bind -o ro "$toolkit" "$system/usr/local/cuda"
        fi
        exec chroot "$system" env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 \
            runuser -u "$user" -- "$@"' sh "$scratch/system" "${shared_toolkit:-}" "$@"
}

fresh_clinic="/home/learner/my course/clinic"

expect_fresh_course() {
    local simulator="$scratch/system${fresh_clinic%/*}/build/sim/lib/libclinic_cudart.so"
    expect_working_course as "$1" "$fresh_clinic"
    touch "$scratch/built"
    expect 0 '"pass"' as "$1" "$fresh_clinic" check grid_and_guard --solution --json
    [[ $simulator -ot $scratch/built && -f $simulator ]] || fail "the simulator was linked again"
    if $whole; then expect 0 "100% tests passed" as "$1" "$fresh_clinic" test; fi
}

# A CUDA Toolkit and nothing else, as root.
drill_no-packages() {
    local shared_toolkit
    # The nvcc on PATH may be a wrapper, so ask it where its toolkit is.
    shared_toolkit=$(nvcc --dryrun -x cu -c /dev/null 2>&1 | sed -n 's/^#\$ TOP=//p') || true
    [[ -x $shared_toolkit/bin/nvcc ]] || fail "this drill needs nvcc on PATH"
    make_bare_system
    expect 0 "installing with apt" as root "$fresh_clinic"
    also_printed "with /usr/local/cuda/bin/nvcc"
    expect_fresh_course root
}

# A laptop: nothing at all, and a user with sudo.
drill_no-nvcc() {
    make_bare_system
    echo 'learner ALL=(ALL) NOPASSWD: ALL' >"$scratch/system/etc/sudoers.d/learner"
    expect 0 "sudo apt-get install" as learner "$fresh_clinic"
    also_printed "125 MB"
    expect_fresh_course learner
}

# A shared machine: a user without sudo, first without g++ and then with it.
drill_no-sudo() {
    make_bare_system
    expect 2 "Ask an administrator" as learner "$fresh_clinic"
    also_printed "g++"
    expect 0 '' as root sh -c 'apt-get update && apt-get install -y --no-install-recommends g++'
    expect 0 "unpacked under build/packages" as learner "$fresh_clinic"
    expect_fresh_course learner
}
