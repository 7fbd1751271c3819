# shellcheck shell=bash
# shellcheck disable=SC2154 # tools/check defines the variables

# The nodes that positions/scored.obf records are those that the search needs today.
step_recount() {
    build_release
    python3 bench/recount "$builds/release/outflank" --check --jobs "$(processors)"
}

# With no suite named, a sweep chooses its positions, says what limits it, and keeps the scores.
step_sweep() {
    build_release
    "$builds/release/outflank" bench --threads sweep --repeat 2 --score-seconds 0.5 --json |
        python3 -c 'import json
result = json.loads(input())
assert result["suite"]["name"].startswith("scored-") and result["complete"]
assert result["scores"]["team"] > 0 and result["summary"][-1]["repeats"] == 2
assert len(result["summary"]) == 1 or "efficiency" in result["limit"]["text"]'
}

slow_steps+=(recount sweep)
