"""The rules that hold for every command: help, options, files and failed writes."""

import os
import re
import shutil
import socket
import subprocess
from pathlib import Path

from harness import FIXTURES, OUTFLANK, TIMEOUT, CliTest
from samples import B7_DRAWS


class Usage(CliTest):
    def commands(self):
        listing = self.outflank("--help").stdout.split("Commands:")[1].split("\n\n")[0]
        return re.findall(r"^  (\w+)", listing, re.MULTILINE)

    def test_version(self):
        self.assertRegex(self.outflank("--version").stdout, r"^outflank \d+\.\d+\.\d+\n$")

    def test_every_command_has_help_that_fits_a_terminal(self):
        self.assertIn("info", self.commands())
        for command in self.commands():
            text = self.outflank(command, "--help").stdout
            self.assertIn(f"Usage: outflank {command}", text)
            self.assertEqual(text.count("\n  --threads "), 1)
            self.assertLessEqual(max(map(len, text.splitlines())), 80, command)
            self.assertEqual(self.outflank("help", command).stdout, text)

    def test_options_stand_anywhere_in_either_form(self):
        self.assertEqual(
            self.objects("--threads", "1", "info", "--hash=1M"),
            self.objects("--hash", "1024k", "--threads=1", "info"),
        )

    def test_bad_usage_names_its_cause(self):
        for arguments, cause in [
            ("", "no command"),
            ("slove --wld", "unknown command 'slove'"),
            ("info --frobnicate", "unknown option '--frobnicate'"),
            ("--frobnicate info", "unknown option '--frobnicate'"),
            ("info -x", "unknown option '-x'"),
            ("info extra", "unexpected argument 'extra'"),
            ("info --threads", "--threads needs a value"),
            ("info --threads 0", "--threads '0'.* 1 to 1024"),
            ("info --threads -1", "--threads '-1'"),
            ("info --threads 2x", "--threads '2x'"),
            ("info --threads 99999999999999999999", "--threads '9+'"),
            ("info --json=yes", "--json takes no value"),
            ("info --isa mmx", "--isa 'mmx'.*portable"),
        ]:
            with self.subTest(arguments):
                self.assertEqual(self.refused(*arguments.split(), saying=cause).stdout, "")

    def test_impossible_hash_sizes(self):
        for size in ["0", "1", "-1M", "lots", "64Q", "nan", "0x10M", "999999T", "1e999", ""]:
            with self.subTest(size):
                self.refused("info", "--hash", size, saying="--hash.*a size from 1K")

    def test_messages_keep_control_characters_off_the_terminal(self):
        self.refused("info", "--\x1b[2J", saying=r"'--\\x1b\[2J'")

    def test_no_output_replaces_an_input(self):
        game = f"{B7_DRAWS};b7b8\n"
        name = self.write("game", game)
        for command, option in [("show", "--svg"), ("analyze", "--html"), ("bench", "--html")]:
            self.refused(command, name, option, f"./{name}", saying="would replace the input")
            self.assertEqual((self.folder / name).read_text(), game)

    def test_standard_input_may_be_a_socket(self):
        """As Node.js gives it to a child. Linux cannot open one as /dev/stdin."""
        saved = FIXTURES / "bench-format-1.json"
        for arguments, content in [
            (["solve"], B7_DRAWS.encode()),
            (["verify"], (FIXTURES / "certificate-version-1.txt").read_bytes()),
            (["perft", "--check"], b"depth leaves\n2 12\n"),
            (["bench", "--compare", saved], saved.read_bytes()),
        ]:
            ours, theirs = socket.socketpair()
            with ours, theirs:
                process = self.start(*arguments, "-", stdin=theirs)
                ours.sendall(content)
            output, messages = process.communicate(timeout=TIMEOUT)
            self.assertEqual((process.returncode, bool(output)), (0, True), messages)

    def test_a_full_disk_is_a_system_failure(self):
        with Path("/dev/full").open("w") as full:
            self.refused("--help", stdout=full, saying="cannot write.*No space", code=4)


class Trainer(CliTest):
    """train, tune and profile belong to outflank-train, which the command runs."""

    def test_they_are_off_the_first_screen_of_help(self):
        lines = self.outflank("--help").stdout.splitlines()
        self.assertNotRegex("\n".join(lines[:24]), "train|tune|profile")
        self.assertIn("--samples", self.outflank("help", "train").stdout)

    def test_options_may_come_before_the_command(self):
        [total] = self.objects("--set", "replies_from=9", "profile", B7_DRAWS)[-1:]
        self.assertGreater(total["nodes"], 0)

    def test_it_is_found_beside_the_command_or_on_the_path(self):
        def profile(program, path):
            command = [self.folder / program, "profile", B7_DRAWS]
            options = {"env": os.environ | {"PATH": str(path)}, "timeout": TIMEOUT}
            return subprocess.run(command, capture_output=True, text=True, check=False, **options)

        (self.folder / "link").symlink_to(OUTFLANK)
        shutil.copy(OUTFLANK, self.folder / "copy")
        self.assertIn("nodes", profile("link", self.folder).stdout)
        self.assertIn("nodes", profile("copy", Path(OUTFLANK).parent).stdout)
        alone = profile("copy", self.folder)
        self.assertEqual(alone.returncode, 4)
        self.assertIn("'profile' needs the program outflank-train", alone.stderr)
