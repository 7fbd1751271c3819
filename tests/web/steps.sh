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
    tr ' ' '\n' <<<"${OUTFLANK_BROWSERS:-webkit firefox chromium}" |
        for_each_line env OUTFLANK_BROWSERS={} OUTFLANK="${builds:?}/release/outflank" PYTHONPATH=tests/cli \
            xvfb-run --auto-servernum --server-args='-screen 0 1500x1100x24' \
            "$python" -B -m unittest discover -v -s tests/web
}
