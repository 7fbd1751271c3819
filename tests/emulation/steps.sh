# shellcheck shell=bash
# The steps of tools/check for CPUs that this machine is not.

# The tests that run the kernels of every instruction set that is there.
kernel_tests=(kernels.kernels kernels.words perft.perft)

# build_emulated NAME CMAKE-OPTION...: only the command and those tests.
build_emulated() {
    configure "${builds:?}/$1" -DOUTFLANK_WERROR=ON -DOUTFLANK_INSTALL=OFF --log-level=WARNING \
        "${@:2}"
    cmake --build "$builds/$1" --parallel "$(processors)" \
        --target outflank_cli "${kernel_tests[@]}" -- --quiet
    ctest --test-dir "$builds/$1" --output-on-failure --no-tests=error --timeout 900 \
        --parallel "$(processors)" -R "^($(IFS='|' && echo "${kernel_tests[*]}"))\$"
}

# same_signature_on ISA COMMAND...: it must pick that set by itself, and search as this CPU does.
same_signature_on() {
    local native emulated
    "${@:2}" info --json | grep -qF "\"isa\":\"$1\""
    native=$("$builds/release/outflank" bench --signature)
    emulated=$("${@:2}" bench --signature)
    echo "signature: $native here, $emulated on $1"
    [[ $native -gt 0 && $emulated == "$native" ]]
}

need_x86() {
    [[ $(uname -m) == x86_64 ]] || skip "this needs an x86-64 machine"
}

step_avx512() {
    build_release
    need libsimde-dev have_header simde/simde-arch.h
    install_missing
    build_emulated avx512 -DOUTFLANK_EMULATE_AVX512=ON
    same_signature_on avx512 "$builds/avx512/outflank"
}

step_neon() {
    need_x86
    build_release
    need libc6-dev-arm64-cross test -f /usr/aarch64-linux-gnu/include/stdio.h
    tools aarch64-linux-gnu-gcc:gcc-aarch64-linux-gnu qemu-aarch64:qemu-user
    export ARM64_LIBRARIES=$builds/arm64-libraries
    [[ -f $ARM64_LIBRARIES/usr/include/sqlite3.h ]] ||
        unpack_packages arm64 "$ARM64_LIBRARIES" libhwloc-dev libhwloc15 libudev1 libcmocka-dev libcmocka0 \
            libjansson-dev libjansson4 libcsv-dev libcsv3 libsqlite3-dev libsqlite3-0
    build_emulated neon --toolchain "${root:?}/tests/emulation/aarch64.cmake"
    same_signature_on neon qemu-aarch64 -L /usr/aarch64-linux-gnu \
        -E LD_LIBRARY_PATH="$ARM64_LIBRARIES/usr/lib/aarch64-linux-gnu" "$builds/neon/outflank"
}

# The release binary on a CPU with no AVX, POPCNT or SSE4; and on one that has AVX2 under a system
# that does not save its registers.
step_oldcpu() {
    need_x86
    build_release
    tools qemu-x86_64:qemu-user
    local old=(qemu-x86_64 -cpu qemu64 "$builds/release/outflank") status=0
    same_signature_on portable "${old[@]}"
    "${old[@]}" solve positions/ffo-1-19.obf positions/edge-cases.obf >/dev/null
    "${old[@]}" perft --check --max-count 30000000
    "${old[@]}" perft 1 --isa avx2 2>/dev/null || status=$?
    [[ $status == 2 ]]
    qemu-x86_64 -cpu max,-xsave "$builds/release/outflank" info --json | grep -qF '"isa":"portable"'
}
