# shellcheck shell=bash
# The step of tools/check that shows the core to stand alone.

slow_steps+=(core)

# In a copy that lacks the rest of the library, and where CMake looks for none of its dependencies.
step_core() {
    local copy=${builds:?}/core/source
    need_solver_packages
    need libcmocka-dev pkg-config --exists cmocka
    install_missing
    rm -rf "$copy"
    mkdir -p "$copy/solver"
    cp -pR CMakeLists.txt positions tests "$copy"
    cp -pR solver/CMakeLists.txt solver/core solver/include "$copy/solver"
    cmake -S "$copy" -B "$builds/core/build" -DOUTFLANK_CORE_ONLY=ON -DOUTFLANK_WERROR=ON \
        --log-level=WARNING
    cmake --build "$builds/core/build" --parallel "$(processors)"
    ctest --test-dir "$builds/core/build" --output-on-failure --no-tests=error --timeout 600 \
        --parallel "$(processors)"
}
