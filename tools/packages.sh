# shellcheck shell=bash
# Finds what is missing and installs it from Debian or Ubuntu. Sourced by the scripts here.

missing_packages=()

say() {
    printf '%s\n' "${0##*/}: $*" >&2
}

have() {
    command -v "$1" >/dev/null
}

have_header() {
    printf '#include <%s>\n' "$1" | "${CC:-cc}" -E -x c -
}

# need PACKAGE TEST...: notes the package for install_missing, unless the test succeeds.
need() {
    "${@:2}" >/dev/null 2>&1 || missing_packages+=("$1")
}

have_build_tool() {
    have make || have ninja
}

need_solver_packages() {
    need gcc have "${CC:-cc}"
    need libc6-dev have_header stdio.h
    need make have_build_tool
    need cmake have cmake
    need pkg-config have pkg-config
    need libhwloc-dev pkg-config --exists hwloc
    need libjansson-dev pkg-config --exists jansson
    need libcsv-dev have_header csv.h
    need libsqlite3-dev pkg-config --exists sqlite3
}

# Leaves standard input and output alone: they belong to the program that runs next.
install_missing() {
    ((${#missing_packages[@]} > 0)) || return 0
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300)
    if ! have apt-get; then
        say "please install these (the names are Debian's): ${missing_packages[*]}"
        return 1
    elif ((EUID != 0)) && have sudo; then
        apt=(sudo "${apt[@]}")
    elif ((EUID != 0)); then
        say "please run as root: apt-get install ${missing_packages[*]}"
        return 1
    fi
    say "installing ${missing_packages[*]}"
    "${apt[@]}" update </dev/null >&2 || say "could not update the package lists; trying the old ones"
    if ! "${apt[@]}" install -y --no-install-recommends "${missing_packages[@]}" </dev/null >&2; then
        say "please run as root: apt-get install ${missing_packages[*]}"
        return 1
    fi
    missing_packages=()
}

processors() {
    nproc 2>/dev/null || getconf _NPROCESSORS_ONLN
}

# configure FOLDER OPTION...: CMake on the checkout at $root, with Ninja where there is a choice.
configure() {
    local cache=$1/CMakeCache.txt
    # A build folder that was copied or moved still points at the old checkout.
    if [[ -f $cache ]] && ! grep -qxF "CMAKE_HOME_DIRECTORY:INTERNAL=${root:?}" "$cache"; then
        rm -rf "$cache" "$1/CMakeFiles"
    fi
    if [[ ! -f $cache ]] && have ninja; then
        cmake -S "$root" -G Ninja -B "$@"
    else
        cmake -S "$root" -B "$@"
    fi
}

# private_apt FOLDER OPTION...: apt-get with lists of its own, which leaves the system's as they are.
private_apt() {
    mkdir -p "$1/lists/partial" "$1/cache"
    (cd "$1" && apt-get -qq -o Dir::State::lists="$1/lists" -o Dir::State::status=/dev/null \
        -o Dir::Cache="$1/cache" -o APT::Sandbox::User="$(id -un)" "${@:2}") </dev/null >&2
}

# unpack_packages ARCHITECTURE FOLDER PACKAGE...
unpack_packages() {
    local package options=(-o APT::Architecture="$1" -o APT::Architectures="$1")
    private_apt "$2" "${options[@]}" update
    private_apt "$2" "${options[@]}" download "${@:3}"
    for package in "$2"/*.deb; do
        dpkg -x "$package" "$2"
    done
}

# tools COMMAND[:PACKAGE]...: installs those that are missing.
tools() {
    local tool
    for tool; do
        need "${tool#*:}" have "${tool%:*}"
    done
    install_missing
}
