# shellcheck shell=bash
# Courses made by `clinic init` must work after the checkout that they came from has gone.

# A clone of a local URL, as Git for Windows makes one, in which a learner has been at work.
make_used_checkout() {
    copy_course "$scratch/origin"
    git -C "$scratch/origin" init --quiet
    commit_all "$scratch/origin" "The course"
    git clone --quiet --config core.autocrlf=true "file://$scratch/origin" "$scratch/checkout"
    cp "$scratch"/checkout/solutions/1_*/*_first_kernel/*.cu \
        "$scratch"/checkout/lessons/1_*/*_first_kernel/
    expect 0 first_kernel "$scratch/checkout/clinic" list
}

expect_tools_anywhere() {
    mkdir "$scratch/elsewhere"
    cp tests/photos/text.png "$scratch/elsewhere/photo.png"
    cd "$scratch/elsewhere" || exit
    printf '%s\n' '#include <cstdio>' '__global__ void greet() { printf("hello\n"); }' \
        'int main() { greet<<<1, 1>>>(); cudaDeviceSynchronize(); }' >greet.cu
    expect 0 hello "$1" run greet.cu
    expect 0 __global__ "$1" explain "a host function call cannot be configured"
    expect 0 negative.png "$1" apply invert photo.png negative.png
    [[ -s negative.png ]] || fail "apply wrote no picture"
}

drill_clone() {
    make_used_checkout
    expect 0 "fresh course" "$scratch/checkout/clinic" init "$scratch/new course"
    diff -r -x .git "$scratch/origin" "$scratch/new course"
    rm -rf "$scratch/origin" "$scratch/checkout"
    expect_working_course "$scratch/new course/clinic"
    expect_tools_anywhere "$scratch/new course/clinic"
}

# A few compiled files hold the folder in which they were built, so those are only counted.
expect_same_package() {
    diff -r "$1/bin" "$2/bin"
    diff -r -x installed "$1/share" "$2/share"
    diff <(find "$1/lib" -type f | wc -l) <(find "$2/lib" -type f | wc -l)
}

drill_package() {
    make_used_checkout
    local build=$scratch/checkout/build clinic
    expect 0 Installing cmake --install "$build/sim" --prefix "$scratch/prefix"
    expect 0 .deb cpack --config "$build/sim/CPackConfig.cmake"
    mkdir "$scratch/unpacked"
    tar --extract --strip-components 1 --file "$build"/dist/*.tar.gz --directory "$scratch/unpacked"
    dpkg-deb --extract "$build"/dist/*.deb "$scratch/deb"
    expect_same_package "$scratch/prefix" "$scratch/unpacked"
    expect_same_package "$scratch/prefix" "$scratch/deb/usr"
    rm -rf "$scratch/origin" "$scratch/checkout"

    # As with --prefix ~/.local, the user's own copy goes beside the installed one.
    export XDG_DATA_HOME=$scratch/unpacked/share
    clinic=$scratch/unpacked/bin/clinic
    expect_tools_anywhere "$clinic"
    expect 0 "fresh course" "$clinic" init "$scratch/new course"
    expect 2 "is not empty" "$clinic" init "$scratch/new course"

    echo "A newer release." >>"$scratch/unpacked/share/kernel-clinic/README.md"
    echo later >"$scratch/unpacked/share/kernel-clinic/installed"
    expect 0 Updated "$clinic" list

    cd "$scratch/new course/lessons" || exit
    expect_working_course "$clinic"
    [[ -x "$scratch/new course/build/sim/bin/clinic" ]] || fail "it ran another copy of the course"
}
