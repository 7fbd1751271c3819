# shellcheck shell=bash
# shellcheck disable=SC2154 # tools/check defines the variables

# The nodes that positions/scored.obf records are those that the search needs today.
step_recount() {
    build_release
    python3 bench/recount "$builds/release/outflank" --check --jobs "$(processors)"
}

slow_steps+=(recount)
