# shellcheck shell=bash disable=SC2154 # root and builds are those of tools/check
# The steps of tools/check that hunt for races. Sourced by it.

# build_soak NAME CMAKE-OPTION...: the soak and the test of large teams alone, with stalls.
build_soak() {
    target="outflank-soak parallel.teams" build "$1" -DOUTFLANK_PROGRAMS=OFF \
        -DOUTFLANK_STALLS=ON "${@:2}"
}

# ThreadSanitizer, with stalls. libomp loads Archer by itself, which tells the sanitizer how OpenMP
# synchronises and asks it not to look inside libomp. All of our own code is instrumented.
step_races() {
    need libclang-rt-dev clang -fsanitize=thread -x c -o /dev/null - <<<'int main(void) {}'
    need_clang
    CC=clang build_soak races -DOUTFLANK_SANITIZE=thread -DCMAKE_C_FLAGS_RELEASE=-O1 \
        -DOUTFLANK_CAN_BUILD_AVX512=OFF
    export TSAN_OPTIONS="halt_on_error=1 ignore_noninstrumented_modules=1"
    "$builds/races/outflank-soak" --seed 1 --rounds 30 --empties 10 --threads 16
    "$builds/races/tests/parallel.teams"
}

step_stalls() {
    build_soak stalls
    "$builds/stalls/outflank-soak" --seconds 60 --empties 14
}

# spin_errors MODEL DEFINITION...: searches every state, and prints whether any is wrong: 0 or 1.
spin_errors() (
    mkdir -p "$builds/spin"
    cd "$builds/spin" || return
    spin "${@:2}" -a "$root/tests/races/$1.pml" >&2 || return
    cc -O1 -w -DSAFETY -DMEMLIM=4000 -o pan pan.c || return
    ./pan -n -w25 -m100000 >report
    if grep -qE '^pan:1: (assertion violated|invalid end state)' report &&
        ! grep -q 'invalid array index' report; then
        echo 1
    elif grep -q 'errors: 0$' report && ! grep -qE 'not completed|too small' report; then
        echo 0
    fi
)

# check_model MODEL CASE...: it must be right in every case, and each of its faults wrong in some.
check_model() {
    local case fault
    for case in "${@:2}"; do
        [[ $(spin_errors "$1" -DFAULT=NONE -DCASE="$case") == 0 ]] || {
            cat "$builds/spin/report"
            return 1
        }
        echo "$1, $case: no error in$(grep -m1 'states, stored' "$builds/spin/report")"
    done
    while read -r fault; do
        for case in "${@:2}" ''; do
            [[ -n $case ]] || { echo "$1: $fault is NOT CAUGHT" && return 1; }
            [[ $(spin_errors "$1" -DFAULT="$fault" -DCASE="$case") != 1 ]] || break
        done
        echo "$1: $fault is caught"
    done < <(grep -oP '^#define \KFAULT_\w+' "tests/races/$1.pml")
}

step_models() {
    tools spin cc:gcc
    check_model table ONE_SLOT
    check_model split CASE_STOPPED CASE_CROWDED
}
