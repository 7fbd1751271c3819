# shellcheck shell=bash disable=SC2154 # builds and python are those of tools/check
# The step of tools/check that runs `outflank test` at full length. Sourced by it.

step_mutants() {
    build_release
    OUTFLANK=$builds/release/outflank PYTHONPATH=tests/cli:tests/testing \
        "$python" -B -m unittest -v test_mutants
}
slow_steps+=(mutants)
