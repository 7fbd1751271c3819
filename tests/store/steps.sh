# shellcheck shell=bash disable=SC2154 # builds and slow_steps are those of tools/check
# The slow steps of tools/check for the proof store. Sourced by it.
slow_steps+=(sqlite store)

# The store's tests on conda-forge's newest SQLite, which the loader finds first.
step_sqlite() {
    build_release
    (conda_tools sqlite sqlite)
    local only=$builds/conda-sqlite/only-sqlite
    mkdir -p "$only"
    ln -sf ../lib/libsqlite3.so.0 "$only"
    export LD_LIBRARY_PATH=$only
    ldd "$builds/release/outflank" | grep -F "$only/libsqlite3"
    "$builds/conda-sqlite/bin/sqlite3" --version
    ctest --test-dir "$builds/release" --output-on-failure --no-tests=error \
        --parallel "$(processors)" -R '^store\.|^cli\.(checkpoint|proofs|store_)|^python\.checkpoints'
}

# More sequences for the model, and a reader that stalls for over a minute.
step_store() {
    build_release
    OUTFLANK_MODEL_SEEDS=60 OUTFLANK_STALL_SECONDS=70 ctest --test-dir "$builds/release" \
        --output-on-failure --no-tests=error --parallel 2 -R '^cli\.store_'
}
