"""`tools/web` makes dist/web anew, so no test of the page may run beside this one."""

import re
import subprocess
import unittest
import urllib.request

from harness import ROOT


class Script(unittest.TestCase):
    def test_tools_web_serves_the_page(self):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL, "text": True}
        server = self.enterContext(subprocess.Popen([ROOT / "tools" / "web"], **pipes))
        self.addCleanup(server.terminate)
        address = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
        with urllib.request.urlopen(address) as page:
            self.assertIn(b"review an Othello game", page.read())
