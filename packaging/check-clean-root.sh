#!/usr/bin/env bash
# Proves the README's commands and the package's dependencies in a minimal Debian 12. Needs root, debootstrap
# and micromamba.
#   check-clean-root.sh              build, then install the package that was built
#   check-clean-root.sh build        a user with sudo clones HEAD, runs the README's commands and builds the package
#   check-clean-root.sh install DEB  a user runs that package, with only its dependencies installed
#   check-clean-root.sh fetch        only make the base root and download the packages
# WORK names the folder that keeps the base root, the downloads and the results from one run to the next. MIRROR names a
# Debian mirror in place of this machine's. CMAKE_ARGS goes to ./run.
set -euo pipefail
checkout=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(realpath -m "${WORK:-/var/tmp/vecscope-clean-root}")
# shellcheck source=third_party/packages.sh
source "$checkout/third_party/packages.sh"
user_tools=(git sudo ca-certificates)
window_tools=(xvfb xauth xdotool)

stage() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }
fail() {
    echo "$1" >&2
    exit 1
}

make_base() {
    [[ ! -d $work/base ]] || return 0
    stage "A minimal Debian 12"
    # shellcheck disable=SC2016  # A field of apt's.
    local mirror=${MIRROR:-$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)}
    [[ -n $mirror ]] || fail "apt knows no Debian mirror here: run apt-get update, or name one in MIRROR."
    rm -rf "$work/unfinished"
    debootstrap --variant=minbase bookworm "$work/unfinished" "$mirror"
    mv "$work/unfinished" "$work/base"
}

# Runs a command as root in $root. The mounts and processes are in namespaces of their own, and end with it.
as_root() {
    # shellcheck disable=SC2016  # For the inner shell.
    unshare --mount --pid --fork --kill-child sh -ec '
        root=$1 downloads=$2
        shift 2
        mount --bind "$root" "$root"
        mount -t proc proc "$root/proc"
        mount -t devpts -o newinstance,ptmxmode=666 devpts "$root/dev/pts"
        mount -t tmpfs tmpfs "$root/dev/shm"
        mount --bind "$downloads" "$root/var/cache/apt/archives"
        chroot "$root" "$@"' sh "$root" "$work/downloads" \
        env -i PATH=/usr/sbin:/usr/bin LANG=C.UTF-8 DEBIAN_FRONTEND=noninteractive "$@"
}

# Runs a script in the home folder of a user who is not root.
as_user() {
    as_root env CMAKE_ARGS="${CMAKE_ARGS:-}" runuser --login --whitelist-environment CMAKE_ARGS,LANG user \
        --command "set -euxo pipefail; $1" </dev/null
}

add_packages() { as_root apt-get install -qq --no-install-recommends "$@" </dev/null >/dev/null; }

# Makes $root a new copy of the base, with one user, and this machine's way to the mirror.
new_root() {
    root=$work/$1
    rm -rf "$root"
    cp -a "$work/base" "$root"
    cp /etc/hosts /etc/resolv.conf "$root/etc/"
    echo "127.0.0.1 $HOSTNAME" >>"$root/etc/hosts"
    apt-config dump Acquire::http Acquire::Check-Date Acquire::Check-Valid-Until >"$root/etc/apt/apt.conf.d/90host"
    as_root useradd --create-home --shell /bin/bash user
    as_root apt-get update -qq
}

# The program's main jobs, with no display and no checkout.
check_commands() {
    printf '%s\n' 'a = (2, 0, 0)' 'b = (0, 3, 0)' 'c = cross(a, b) {label: "a × b"}' >"$root/tmp/cross.scene"
    as_user '
        install -m 644 /tmp/cross.scene .
        vecscope --version
        vecscope eval cross.scene --only c | grep -F "(0, 0, 6)"
        vecscope render cross.scene -o gl.png --renderer gl
        vecscope render cross.scene -o vector.png --renderer vector
        vecscope render cross.scene -o cross.svg
        vecscope render cross.scene -o cross.pdf
        vecscope render cross.scene -o cross.html
        grep -q vecscope-figure cross.html
        grep -q PNG gl.png
        grep -q PNG vector.png
        grep -q "</svg>" cross.svg
        grep -q %%EOF cross.pdf'
}

fetch() {
    stage "Downloads"
    new_root fetch
    add_packages --download-only "${user_tools[@]}" "${window_tools[@]}" "${program_packages[@]}" \
        "${test_packages[@]}" "${web_packages[@]}" "${packing_packages[@]}"
    rm -rf "$root"
}

check_build() {
    stage "The README's commands, from a clone"
    new_root build
    add_packages "${user_tools[@]}"
    echo 'user ALL=(ALL) NOPASSWD: ALL' >"$root/etc/sudoers.d/user"
    # The package holds the browser build, whose compiler comes from conda-forge.
    install "$(command -v micromamba)" "$root/usr/local/bin/"
    git clone --quiet --bare --no-hardlinks "$checkout" "$root/srv/vecscope.git"
    as_root chown -R user: /srv/vecscope.git
    as_user '
        git clone --quiet file:///srv/vecscope.git
        cd vecscope
        ./run --version
        ./run test
        ./run package
        sudo cmake --install build'
    rm -f "$work"/vecscope_*.deb
    cp "$root"/home/user/vecscope/build/vecscope_*.deb "$work/"

    stage "The installed program, with the checkout gone"
    rm -rf "$root/home/user/vecscope" "$root/srv/vecscope.git"
    check_commands
}

check_install() {
    stage "The package, with only its dependencies"
    new_root install
    install -m 644 "$1" "$root/tmp/vecscope.deb"
    add_packages /tmp/vecscope.deb
    check_commands

    stage "Its window"
    add_packages "${window_tools[@]}"
    # shellcheck disable=SC2016  # For the inner shell.
    as_user 'xvfb-run --server-args "-screen 0 1280x720x24 -noreset" bash -euxc '\''
        vecscope cross.scene &
        timeout 60 xdotool search --sync --onlyvisible --name cross.scene
        sleep 3
        kill $!'\'
}

((EUID == 0)) || fail "This needs root, to make and enter the Debian root."
case $#:${1:-} in
0: | 1:build | 1:fetch | 2:install) ;;
*) fail "Usage: $0 [build | install DEB | fetch]" ;;
esac
mkdir -p "$work/downloads/partial"
make_base
case ${1:-} in
fetch) fetch ;;
build) check_build ;;
install) check_install "$2" ;;
*)
    check_build
    check_install "$work"/vecscope_*.deb
    ;;
esac
stage "All passed"
