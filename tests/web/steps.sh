# shellcheck shell=bash
# The step of tools/check for the JavaScript library and the pages.

slow_steps+=(web)

step_web() {
    tools node:nodejs chromium chromedriver:chromium-driver firefox-esr \
        WebKitWebDriver:webkit2gtk-driver xvfb-run:xvfb xauth
    need python3-selenium "${python:?}" -c 'import selenium'
    install_missing
    have geckodriver || conda_tools geckodriver geckodriver
    build_release
    tools/release web
    node --test tests/web/library.mjs
    export OUTFLANK=${builds:?}/release/outflank PYTHONPATH=tests/cli:tests/web
    "$python" -B -m unittest -v test_script
    tr ' ' '\n' <<<"${OUTFLANK_BROWSERS:-webkit firefox chromium}" |
        for_each_line env OUTFLANK_BROWSERS={} \
            xvfb-run --auto-servernum --server-args='-screen 0 1500x1100x24' \
            "$python" -B -m unittest -v test_page
}
