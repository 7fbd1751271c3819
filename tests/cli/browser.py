"""Opens a page in headless Chromium."""

import html
import json
import os
import re
import shutil
import subprocess
import unittest

from harness import TIMEOUT

CHROMIUM = shutil.which("chromium") or shutil.which("google-chrome")

QUIET_FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync"]
QUIET_FLAGS += ["--disable-background-networking", "--disable-component-update"]
QUIET_FLAGS += ["--no-sandbox"] if os.geteuid() == 0 else []

needs_browser = unittest.skipUnless(CHROMIUM, "Chromium is not installed")


def probe(folder, page):
    """The JSON that the page's script leaves in the document between two words SEEN."""
    (folder / "probe.html").write_text(page, encoding="utf-8")
    flags = [*QUIET_FLAGS, f"--user-data-dir={folder / 'profile'}", "--dump-dom"]
    command = [CHROMIUM, *flags, (folder / "probe.html").as_uri()]
    done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT, check=True)
    return json.loads(html.unescape(re.search("SEEN(.*)SEEN", done.stdout)[1]))
