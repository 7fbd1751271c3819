# shellcheck shell=bash
# The steps of tools/check for what tools/release makes. Each archive is unpacked outside the checkout.

# unpack PART: makes it, and sets $unpacked to a folder with its files, which goes when the step ends.
unpack() {
    need_x86
    tools/release "$1"
    (cd dist && grep -F "  outflank-$1." SHA256SUMS | sha256sum --check --quiet)
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    unpacked=$scratch/outflank-$1
    if [[ $1 == windows* ]]; then
        tools unzip
        unzip -q "dist/outflank-$1.zip" -d "$scratch"
    else
        tar -C "$scratch" -xf "dist/outflank-$1.tar.gz"
    fi
    ls "$unpacked"/licenses/{NOTICE,LGPL-2.1,hwloc,jansson,libcsv} >/dev/null
}

# topology COMMAND...: what `info` says of the machine's parts.
topology() {
    "$@" info --json | python3 -c 'import json
machine = json.loads(input())["machine"]
print(*(machine[key] for key in "packages numa_nodes cores hardware_threads caches usable_cpus".split()))'
}

same_topology_as_native() {
    target=outflank_cli build_release
    diff <(topology "${builds:?}/release/outflank") <(topology "$@")
}

# works_as_native COMMAND...: a wrong score or count makes the command itself fail.
works_as_native() {
    grep -E '% 4[0-4]$' positions/ffo-40-49.obf | "$@" solve - --threads 2 --json |
        grep -c '"ok":true' | grep -qx 5
    "$@" perft --check --max-count 30000000 | tail -n 1
    [[ $("$@" bench --signature) == "$(<tests/signature)" ]]
}

# command_tests PROGRAM SYSTEM: the tests of the command, on a build for another system.
command_tests() {
    basename -s .py tests/cli/test_*.py |
        for_each_line env OUTFLANK="$1" OUTFLANK_SYSTEM="$2" "${python:?}" -B tests/package/foreign.py {}.
}

step_archives() {
    ((EUID == 0)) || skip "an empty chroot needs root"
    tools qemu-aarch64:qemu-user
    (unpack linux-x86_64; works_as_native chroot "$unpacked" /outflank)
    (unpack linux-aarch64; works_as_native qemu-aarch64 "$unpacked/outflank")
}

step_musl() {
    unpack linux-x86_64
    same_topology_as_native "$unpacked/outflank"
    HWLOC_SYNTHETIC='package:8 [numa] l3:4 core:32 pu:2' same_topology_as_native "$unpacked/outflank"
    command_tests "$unpacked/outflank" musl
}

step_wine() {
    need wine64 test -x /usr/lib/wine/wine64
    # Without this, one start in thousands fails: the heap lands on an address that Wine needs.
    need wine64-preloader test -x /usr/lib/wine/wine64-preloader
    install_missing
    unpack windows-x86_64
    export WINEPREFIX=${builds:?}/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
    mkdir -p "$WINEPREFIX"
    /usr/lib/wine/wineserver64 --persistent=20
    /usr/lib/wine/wine64 wineboot >/dev/null 2>&1
    x86_64-w64-mingw32-gcc-posix -Wall -Werror tests/package/relay.c -o "$scratch/relay.exe"
    cat >"$scratch/outflank" <<EOF
#!/bin/sh
case "\$1 \$2" in engine* | show* | "solve -") relay=$scratch/relay.exe ;; esac
exec /usr/lib/wine/wine64 \$relay "$unpacked/outflank.exe" "\$@"
EOF
    chmod +x "$scratch/outflank"
    works_as_native "$scratch/outflank"
    local protocol
    for protocol in nboard cassio; do
        (cd "$unpacked" && "$scratch/outflank" test "outflank.exe engine $protocol --threads 1" \
            --protocol $protocol --time-limit 10)
    done
    x86_64-w64-mingw32-gcc-posix tests/package/consumer/main.c -I"$unpacked/include" \
        "$unpacked/outflank.dll" -o "$unpacked/consumer.exe"
    /usr/lib/wine/wine64 "$unpacked/consumer.exe" "$(grep '% 40$' positions/ffo-40-49.obf | cut -c-66)" |
        grep -E '\+38 +a2'
    # The command's manifest makes its code page UTF-8. A program that loads the DLL has its own.
    cp positions/ffo-1-19.obf "$scratch/棋譜.obf"
    x86_64-w64-mingw32-gcc-posix tests/package/utf8_path.c -I"$unpacked/include" \
        "$unpacked/outflank.dll" -o "$unpacked/utf8_path.exe"
    (cd "$scratch" && ./outflank convert 棋譜.obf --to fen >/dev/null &&
        /usr/lib/wine/wine64 "$unpacked/utf8_path.exe")
    command_tests "$scratch/outflank" wine
}

# The newest Python builds the package, and the oldest must be able to run it.
step_wheel() {
    need_solver_packages
    tools git ninja:ninja-build
    (conda_tools oldest python=3.9 numpy)
    (conda_tools newest python pip numpy scikit-build-core pyarrow-core libparquet)
    NEWEST=$builds/conda-newest/bin/python OLDEST=$builds/conda-oldest/bin/python tests/package/run python
}

step_sdist() {
    have micromamba || skip "this needs micromamba"
    need_numpy
    tools unzip
    tools/release python
    tests/package/run released
}
