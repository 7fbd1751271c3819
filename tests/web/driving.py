"""Serves dist/web on this machine, and drives it in each browser at each width.

The page is shown in a frame, since not every browser's window can be as narrow as a phone.
OUTFLANK_BROWSERS and OUTFLANK_WIDTHS, as in "firefox" and "320 390", choose fewer. With
OUTFLANK_PICTURES set to a folder, screenshots are saved there.
"""

import functools
import http.server
import os
import shutil
import threading
import unittest

from browser import CHROMIUM, QUIET_FLAGS
from harness import ROOT, TIMEOUT
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.support.ui import WebDriverWait

BROWSERS = os.environ.get("OUTFLANK_BROWSERS", "chromium firefox webkit").split()
WIDTHS = [int(width) for width in os.environ.get("OUTFLANK_WIDTHS", "320 390 1280").split()]
HEIGHTS = {320: 568, 390: 664, 1280: 720}  # what a small phone, a usual one and a laptop show

QUIET_FIREFOX = {
    "app.update.enabled": False,
    "app.normandy.enabled": False,
    "browser.region.network.url": "",
    "browser.safebrowsing.malware.enabled": False,
    "browser.safebrowsing.phishing.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "network.dns.disabled": True,  # the page is at 127.0.0.1
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "toolkit.telemetry.enabled": False,
}

# The board, and the text on its empty squares.
SEEN = """
const squares = [...document.querySelectorAll(".square")].sort((a, b) =>
  (a.id[1] + a.id[0]).localeCompare(b.id[1] + b.id[0]));
return [squares.map((s) => s.querySelector(".disc")?.classList[1] ?? "-").join(""),
  Object.fromEntries(squares.filter((s) => s.textContent).map((s) => [s.id, s.textContent]))];
"""

NOTE_ERRORS = """
window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));
"""


class Handler(http.server.SimpleHTTPRequestHandler):
    def do_GET(self):
        name = self.path.split("/")[-1]
        self.server.asked.append(name)
        if name in self.server.missing:
            self.send_error(503)
        elif name in self.server.pages:
            self.send_response(200)
            self.send_header("Content-Type", "text/html")
            self.end_headers()
            self.wfile.write(self.server.pages[name])
        else:
            super().do_GET()

    def log_message(self, *_):
        pass


class Server(http.server.ThreadingHTTPServer):
    """Each test has its own. The port is part of the origin, so its storage starts empty."""

    def __init__(self):
        handler = functools.partial(Handler, directory=ROOT / "dist" / "web")
        super().__init__(("127.0.0.1", 0), handler)
        self.address = f"http://127.0.0.1:{self.server_port}/"
        self.pages, self.missing, self.asked = {}, set(), []
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, *_):
        pass  # a page that is left drops its downloads


def start_chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    for flag in QUIET_FLAGS:
        options.add_argument(flag)
    service = webdriver.chrome.service.Service(shutil.which("chromedriver"))
    return webdriver.Chrome(service=service, options=options)


def start_firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = shutil.which("firefox-esr") or shutil.which("firefox")
    options.add_argument("-headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    service = webdriver.firefox.service.Service(shutil.which("geckodriver"), log_path=os.devnull)
    return webdriver.Firefox(service=service, options=options)


def start_webkit():
    """It needs a display, which xvfb-run gives."""
    return webdriver.WebKitGTK(shutil.which("WebKitWebDriver"))


class PageTest:
    """The base of tests that `in_every_browser` makes into test cases."""

    @classmethod
    def setUpClass(cls):
        starts = {"chromium": start_chromium, "firefox": start_firefox, "webkit": start_webkit}
        cls.browser = starts[cls.name]()
        cls.addClassCleanup(cls.browser.quit)
        cls.browser.set_window_size(1400, 1000)

    def setUp(self):
        self.server = Server()
        self.addClassCleanup(self.server.server_close)  # so that no later test gets its port
        self.addCleanup(self.server.shutdown)
        size = f'width="{self.width}" height="{HEIGHTS[self.width]}"'
        frame = f'<!DOCTYPE html><body style="margin: 0"><iframe {size} frameborder="0">'
        self.server.pages["frame"] = frame.encode()

    def tearDown(self):
        self.assertEqual(self.run_script("return window.errors ?? []"), [])
        self.assertLessEqual(self.run_script("return document.body.scrollWidth"), self.width)

    def run_script(self, script, *arguments):
        return self.browser.execute_script(script, *arguments)

    def until(self, condition):
        """A question may fail while the frame is loading."""
        wait = WebDriverWait(self.browser, TIMEOUT, 0.05, ignored_exceptions=[WebDriverException])
        return wait.until(lambda _: condition())

    def enter_frame(self):
        self.browser.switch_to.default_content()
        self.browser.switch_to.frame(0)

    def visit(self, link="", storage=None):
        """Loads the page afresh. `storage` is put in localStorage first."""
        self.browser.get(self.server.address + "frame")
        self.browser.execute_async_script(
            """const [link, storage, done] = arguments;
            Object.assign(localStorage, storage);
            Object.assign(document.querySelector("iframe"), {onload: () => done(), src: link});""",
            link if "//" in link else self.server.address + link,
            storage or {},
        )
        self.enter_frame()
        self.until(lambda: self.browser.find_elements("tag name", "button"))
        self.run_script(NOTE_ERRORS)

    def reload(self):
        """The address is written a moment after the last change, as the stored link is at once."""
        stored = "JSON.parse(localStorage['outflank.1.link'])"
        self.visit(
            self.until(
                lambda: self.run_script(f"return location.hash === {stored} && location.href")
            )
        )

    def find(self, name):
        return self.browser.find_element("id", name)

    def text(self, selector):
        return self.run_script(
            "return document.querySelector(arguments[0])?.textContent ?? ''", selector
        )

    def until_text(self, selector, part):
        self.until(lambda: part in self.text(selector))

    def button(self, label):
        path = f'//button[normalize-space()="{label}" or @aria-label="{label}"]'
        return self.until(lambda: self.browser.find_element("xpath", path))

    def press(self, label):
        self.button(label).click()

    def click_slowly(self, selector):
        """The page is drawn again while the button is down."""
        place = self.run_script(
            """const target = document.querySelector(arguments[0]);
            target.scrollIntoView({block: "center"});
            const {x, y, width, height} = target.getBoundingClientRect();
            return [x + width / 2, y + height / 2].map(Math.round);""",
            selector,
        )
        actions = webdriver.ActionChains(self.browser, duration=0).w3c_actions
        actions.pointer_action.move_to_location(*place).pointer_down().pause(0.25).pointer_up()
        actions.perform()

    def keys(self, *keys):
        self.run_script("window.focus()")
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def seen(self):
        return self.run_script(SEEN)

    def paste(self, text):
        self.press("Open")
        self.run_script(
            "arguments[0].value = arguments[1]; arguments[0].dispatchEvent(new Event('input'))",
            self.find("text"),
            text,
        )
        self.press("Review it")

    def drop(self, files):
        """`files` has the bytes of each name."""
        self.run_script(
            """const dataTransfer = new DataTransfer();
            for (const [name, bytes] of Object.entries(arguments[0]))
              dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
            dispatchEvent(Object.assign(new Event("drop"), {dataTransfer}));""",
            {name: list(content) for name, content in files.items()},
        )

    def picture(self, name):
        if folder := os.environ.get("OUTFLANK_PICTURES"):
            self.browser.switch_to.default_content()
            frame = self.browser.find_element("tag name", "iframe")
            frame.screenshot(f"{folder}/{self.name}-{self.width}-{name}.png")
            self.enter_frame()


def in_every_browser(tests):
    """A suite with those tests for each browser and width."""
    return unittest.TestSuite(
        unittest.defaultTestLoader.loadTestsFromTestCase(
            type(f"{name}_{width}", (tests, unittest.TestCase), {"name": name, "width": width})
        )
        for name in BROWSERS
        for width in WIDTHS
    )
