# shellcheck shell=bash
# The steps of tools/check for what tools/release makes. Each archive is unpacked outside the checkout.

# unpack PART: makes it, and sets $unpacked to a folder with its files, which goes when the step ends.
unpack() {
    need_x86
    tools/release "$1"
    scratch=$(mktemp -d)
    trap 'rm -rf "$scratch"' EXIT
    unpacked=$scratch/outflank-$1
    if [[ $1 == windows* ]]; then
        tools unzip
        unzip -q "dist/outflank-$1.zip" -d "$scratch"
    else
        tar -C "$scratch" -xf "dist/outflank-$1.tar.gz"
    fi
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
    OUTFLANK=$1 OUTFLANK_SYSTEM=$2 "${python:?}" -B tests/package/foreign.py
}

step_archives() {
    ((EUID == 0)) || skip "an empty chroot needs root"
    tools qemu-aarch64:qemu-user
    (unpack linux-x86_64; works_as_native chroot "$unpacked" /outflank)
    (unpack linux-aarch64; works_as_native qemu-aarch64 "$unpacked/outflank")
}

step_musl() {
    unpack linux-x86_64
    command_tests "$unpacked/outflank" musl
}

step_wine() {
    need wine64 test -x /usr/lib/wine/wine64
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
    x86_64-w64-mingw32-gcc-posix tests/package/consumer/main.c -I"$unpacked/include" \
        "$unpacked/outflank.dll" -o "$unpacked/consumer.exe"
    /usr/lib/wine/wine64 "$unpacked/consumer.exe" "$(grep '% 40$' positions/ffo-40-49.obf | cut -c-66)" |
        grep -E '\+38 +a2'
    command_tests "$scratch/outflank" wine
}

step_sdist() {
    need_numpy
    tools unzip
    tools/release python
    tests/package/run released
}

step_web() {
    tools node:nodejs chromium chromedriver:chromium-driver
    need python3-selenium "$python" -c 'import selenium'
    install_missing
    tools/release web
    node --test tests/web/library.mjs
    PYTHONPATH=tests/cli "$python" -B -m unittest discover -v -s tests/web
}
