"""`solve --certificate`, and what `verify` lets through."""

import hashlib
import json
import os
import re
import signal
import time

import referee
from harness import FIXTURES, ROOT, START, CliTest
from long_solves import ffo
from samples import B7_DRAWS, DRAWN, LARGE, MUST_PASS

FIXTURE = FIXTURES / "certificate-version-1.txt"
CLAIMED = ("board", "side", "status", "score", "lower", "upper", "move")


def claims(objects, number):
    return sorted(
        [entry[key] for key in (number, *CLAIMED)] for entry in objects if "board" in entry
    )


def forged(*lines):
    return "\n".join(["outflank certificate 1", *lines, "end 1", ""])


def only_lower(position, bound, move, *steps):
    """A certificate whose last given step is the record's lower bound."""
    lines = [*steps, f"{position} <= 64 leaf"]
    record = f"record 1 {position} lower {bound} upper 64 move {move} by {len(steps)} {len(lines)}"
    return forged(*(f"{number} {line}" for number, line in enumerate(lines, 1)), record)


class Writing(CliTest):
    def certified(self, *arguments, **options):
        """Solves, and checks that the certificate proves just what was printed."""
        answers = self.objects("solve", *arguments, "--certificate", "proof", **options)
        self.assertEqual(
            claims(self.objects("verify", "proof"), "record"), claims(answers, "index")
        )
        return answers

    def test_passes_finished_games_and_wipe_outs_at_every_depth(self):
        for empties in [0, 3, 24]:
            self.certified(ROOT / "positions" / "edge-cases.obf", "--certificate-empties", empties)

    def test_batches_and_windows(self):
        lines = "\n".join(referee.random_position(seed, seed % 12) for seed in range(48))
        for options in [
            ["--parallel=position"],
            ["--unordered", "--threads=3", "--wld"],
            ["--repeatable", "--no-pv", "--window=10,20"],
            ["--window=64,70"],
            ["--hash=1K"],
        ]:
            self.certified("-", "--certificate-empties=6", *options, stdin=lines)

    def test_the_defaults_on_published_positions(self):
        first = (ROOT / "positions" / "ffo-20-39.obf").read_text().split("\n")[2:9]
        self.certified("-", "--threads=2", stdin="\n".join(first))

    def test_leaves_are_as_small_as_asked_and_transpositions_are_cited(self):
        self.certified(referee.random_position(3, 12), "--certificate-empties=5")
        self.assertIn("at most 5 empties", self.outflank("verify", "proof").stdout)
        self.assertRegex((self.folder / "proof").read_text().split("\n", 2)[2], r" \d+ ")

    def test_stable_discs_end_the_proof_of_a_rout_at_any_size(self):
        self.certified(ffo(59))
        self.assertLess((self.folder / "proof").stat().st_size, 300000)

    def test_a_large_record_goes_on_from_its_partial_file(self):
        options = [ffo(48), "--window=-30,-29", "--threads=1"]
        self.certified(*options)
        whole = (self.folder / "proof").read_text()
        self.assertEqual([path.name for path in self.folder.iterdir()], ["proof"])
        for partial in [whole[: len(whole) // 2], whole[:-9] + "\0" * 9999, "other text"]:
            self.write("proof.partial", partial)
            self.certified(*options, "--hash=4K")  # by itself, this would find other moves
            kept = len(os.path.commonprefix([partial, (self.folder / "proof").read_text()]))
            self.assertGreaterEqual(kept, len(partial.rstrip("\0")) - 10)

    def test_parts_share_the_leaves_and_one_finds_a_false_one(self):
        self.certified(referee.random_position(3, 14), "--certificate-empties=6")
        leaves = re.search(r"([\d,]+) of them", self.outflank("verify", "proof").stdout)[1]
        parts = [self.objects("verify", "proof", f"--part={k}/3")[0] for k in (1, 2, 3)]
        self.assertEqual(sum(part["leaves"] for part in parts), int(leaves.replace(",", "")))
        self.assertTrue(all(part["leaves"] and "lower" not in part for part in parts))
        false = f"record 1 {B7_DRAWS} lower 2 upper 64 move none\n. .\nend 1"
        self.write("false", "outflank certificate 2\n" + false)
        self.refused("verify", "false", "--part=1/2", saying="leaf is false", code=1)
        self.assertIn("Nothing is proven", self.outflank("verify", "false", "--part=2/2").stdout)
        for part in ["0/2", "3/2", "1", "1/2x"]:
            self.refused("verify", "proof", f"--part={part}", saying="K from 1 to N")

    def test_a_part_names_its_file_and_its_claims(self):
        for blank_lines in (0, 1, 2, 3, 4):  # so that the last block of the digest varies
            text = FIXTURE.read_bytes() + b"\n" * 13 * blank_lines
            (part,) = self.objects("verify", self.write("proof", text), "--part=2/3")
            self.assertEqual(part["sha256"], hashlib.sha256(text).hexdigest())
        self.assertEqual([claim["score"] for claim in part["claims"]], [0, -48, 0, None, -64])
        said = self.outflank("verify", "proof", "--part=2/3").stdout
        self.assertIn(f"{B7_DRAWS}\n   White to move is claimed to score exactly +0", said)
        self.assertRegex(said, f"Part 2 of 3 of proof .*\nSHA-256 {part['sha256']}")

    def test_the_checkpoint_of_a_release_resumes(self):
        self.write("v", (FIXTURES / "verification-checkpoint-1.txt").read_bytes())
        done = self.outflank("verify", FIXTURES / "certificate-version-2.txt", "--checkpoint=v")
        self.assertIn("earlier run searched 25 ", done.stdout)

    def test_a_verification_resumes_from_its_own_checkpoint_only(self):
        def one_leaf(lower):
            record = f"record 1 {B7_DRAWS} lower {lower} upper 64 move none"
            return self.write(f"at-least-{lower}", f"outflank certificate 2\n{record}\n. .\nend 1")

        true, false = one_leaf(0), one_leaf(2)
        self.assertNotIn("earlier run", self.outflank("verify", true, "--checkpoint=v").stdout)
        self.write("v", (self.folder / "v").read_bytes() + b"2 a torn line")
        self.assertIn(
            "earlier run searched 1 ", self.outflank("verify", true, "--checkpoint=v").stdout
        )
        for other in ([false], [FIXTURE], [true, "--part=2/2"]):
            self.refused("verify", *other, "--checkpoint=v", saying="v: .*another certificate or")
        self.refused("verify", true, true, "--checkpoint=v", saying="one certificate")
        for _ in range(2):
            self.refused("verify", false, "--checkpoint=w", saying="leaf is false", code=1)
        before = (self.folder / true).read_bytes()
        self.refused("verify", true, f"--checkpoint={true}", saying="not one of a verification")
        self.assertEqual((self.folder / true).read_bytes(), before)
        self.refused("verify", true, "--checkpoint=no/v", saying="no/v: .*No such", code=4)

    def test_a_checkpoint_fresh_and_finished(self):
        options = [LARGE[0], "--checkpoint=c.db", "--checkpoint-every=0.002"]
        for _ in range(2):
            self.certified(*options, "--wld", "--certificate-empties=11")
        self.refused("solve", *options, "--certificate=./c.db", saying="which is a proof store")
        self.objects("solve", *options)

    def test_a_bad_record_is_left_out(self):
        self.certified("-", stdin=f"{B7_DRAWS}\nf5pa\n{DRAWN}\n", code=2)

    def test_refusals_leave_the_old_file(self):
        self.write("old", B7_DRAWS)
        for arguments, saying in [
            ([B7_DRAWS, "--all-moves"], "cannot be used with --all-moves"),
            ([B7_DRAWS, "--time-limit=9"], "cannot be used with --time-limit"),
            (["./old"], "would replace the input"),
            (["missing.obf"], "nothing to prove"),
        ]:
            self.refused("solve", *arguments, "--certificate=old", saying=saying)
            self.assertEqual((self.folder / "old").read_text(), B7_DRAWS)
        self.refused("solve", B7_DRAWS, "--certificate-empties=3", saying="needs --certificate")
        self.refused("solve", START, "--certificate=no/folder", saying="cannot write no/folder")

    def test_a_full_disk(self):
        self.refused("solve", B7_DRAWS, "--certificate=/dev/full", saying="No space", code=4)

    def test_an_interrupt_leaves_the_old_file(self):
        self.write("old", "kept")
        process = self.start("solve", B7_DRAWS, START, "--certificate=old", "--json", "--threads=1")
        self.assertEqual(json.loads(process.stdout.readline())["score"], 0)
        process.send_signal(signal.SIGINT)
        self.assertIn("old was not written", process.communicate(timeout=60)[1])
        self.assertEqual(process.returncode, 3)
        self.assertEqual((self.folder / "old").read_text(), "kept")


class Verifying(CliTest):
    good = FIXTURE.read_text()

    def rejected(self, text, saying, code=1):
        done = self.refused("verify", self.write("forged", text), saying=saying, code=code)
        self.assertRegex(done.stderr, r"^forged(:\d+)?: not verified: ")
        self.assertEqual(done.stdout, "")

    def changed(self, pattern, replacement):
        text, count = re.subn(pattern, replacement, self.good, count=1, flags=re.M)
        self.assertEqual(count, 1, pattern)
        return text

    def test_both_versions_are_read(self):
        records = self.objects("verify", FIXTURE, FIXTURES / "certificate-version-2.txt")
        self.assertEqual([record["score"] for record in records], [0, -48, 0, None, -64] * 2)
        for record in records:
            score = referee.minimax(f"{record['board']} {record['side']}")
            self.assertTrue(record["lower"] <= score <= record["upper"])

    def test_it_says_what_it_proved(self):
        said = self.outflank("verify", FIXTURE).stdout
        self.assertIn(
            f"1. {B7_DRAWS}\n   White to move scores exactly +0, and b7 achieves +0.\n", said
        )
        self.assertIn("Black to move scores at least +2, and b3 achieves +2.\n", said)
        self.assertIn("Verified 5 records", said)

    def test_a_file_as_an_editor_saves_it(self):
        saved = "\ufeff" + self.good.replace(" ", "\t ").replace("\n", " \r\n\r\n")
        self.assertEqual(len(self.objects("verify", "-", stdin=saved)), 5)
        for ending in ["\n", "\r\n", "\r"]:
            name = self.write("saved", self.good.replace("\n", ending))
            self.assertEqual(self.objects("verify", name)[0]["line"], 18)

    def test_a_changed_score(self):
        self.rejected(self.changed("lower 0 upper 0", "lower 2 upper 2"), "where >= 2 is needed")
        self.rejected(self.changed("lower 0 upper 0", "lower 0 upper -2"), "where <= -2 is needed")

    def test_a_changed_claim_fails_at_a_leaf(self):
        self.outflank("solve", B7_DRAWS, "--certificate=draw", "--certificate-empties=4")
        draw = (self.folder / "draw").read_text()
        for bounds in ["lower 2 upper 2", "lower -2 upper -2"]:
            self.rejected(draw.replace("lower 0 upper 0", bounds), "this leaf is false")

    def test_a_dropped_reply(self):
        self.rejected(self.changed(r"(<= 0) h2 \d+", r"\1"), "h2 is not answered")
        self.rejected(self.changed(r"(<= 0)( h2 \d+) \w+ \d+", r"\1\2\2"), "given twice")
        self.rejected(self.changed(r"(<= 0) h2 .*", r"\1"), "expected a move", code=2)

    def test_an_illegal_move(self):
        for move in ["a1", "h3", "pass", "none"]:
            self.rejected(self.changed(">= 0 b7", f">= 0 {move}"), f"{move} is illegal")

    def test_a_move_that_does_not_achieve_the_score(self):
        self.rejected(self.changed("move b7", "move h2"), "is b7, not h2")
        self.rejected(self.changed(">= 0 b7", ">= 0 h2"), "about another position")
        worse = referee.play(B7_DRAWS, "h2")
        self.rejected(
            only_lower(B7_DRAWS, 0, "h2", f"{worse} <= 0 leaf", f"{B7_DRAWS} >= 0 h2 1"), "false"
        )
        self.rejected(only_lower(B7_DRAWS, 0, "h2", f"{B7_DRAWS} >= 0 leaf"), "is none, not h2")

    def test_a_cycle(self):
        passed = referee.passed(MUST_PASS)
        for step in [0, 1, 2, 2**32 + 1]:
            steps = [f"{MUST_PASS} >= 64 pass {step}", f"{passed} <= -64 pass 1"]
            self.rejected(only_lower(MUST_PASS, 64, "pass", *steps), "not an earlier step")

    def test_a_finished_game_has_its_own_score_and_no_pass(self):
        self.rejected(only_lower(DRAWN, 2, "none", f"{DRAWN} >= 2 leaf"), "finished game scores 0")
        steps = [f"{referee.passed(DRAWN)} <= 0 leaf", f"{DRAWN} >= 0 pass 1"]
        self.rejected(only_lower(DRAWN, 0, "pass", *steps), "pass is illegal")

    def test_a_bound_of_the_wrong_kind(self):
        self.rejected(
            only_lower(B7_DRAWS, 8, "none", f"{B7_DRAWS} <= 8 leaf"), "where >= 8 is needed"
        )

    def test_a_record_cannot_borrow_the_steps_of_another(self):
        self.rejected(self.changed("^record 1 .*\n", r"\g<0>\g<0>"), "not an earlier step")

    def test_a_file_that_is_not_whole(self):
        first = self.good[: self.good.index("\n", self.good.index("record 1")) + 1]
        for text, saying in [
            ("", "empty"),
            (first, "cut short"),
            (first[:-40], "cut short"),
            (first + "end 5\n", "number 1, not 5"),
            (self.changed("^record 5.*\nend 5", "end 4"), "have no record"),
            ("outflank certificate 1\nend 0\n", "nothing is proven"),
            (self.good * 2, "more after the end"),
            (self.changed("certificate 1", "certificate 3"), "version 3"),
            (B7_DRAWS, "not a certificate"),
            ("\0" * 9, "not text"),
            ("X" * 9999, "too long"),
            (self.changed("lower 0", f"lower {2**32}"), "expected a score"),
            (self.changed(r"by \d+", f"by {2**64 + 1}"), "expected a whole number"),
            (self.changed(r">= 0 b7 \d+", r"\g<0> h2 1"), "expected the end of the line"),
        ]:
            self.rejected(text, saying, code=2)
        self.refused("verify", "missing", saying="cannot read missing")
        self.refused("verify", saying="no certificate given")

    def test_one_bad_file_does_not_hide_behind_a_good_one(self):
        bad = self.write("bad", self.changed("move b7", "move h2"))
        results = self.objects("verify", bad, "missing", FIXTURE, code=1)
        self.assertEqual([result["ok"] for result in results], [False] * 2 + [True] * 5)
        self.assertEqual([result["index"] for result in results], [1, 2, 3, 4, 5, 6, 7])

    def test_a_huge_leaf_is_refused_or_can_be_stopped(self):
        huge = only_lower(START, 0, "none", f"{START} >= 0 leaf")
        self.rejected(huge, "60 empties, past the limit of 24", code=2)
        process = self.start("verify", FIXTURE, "forged", "--max-leaf-empties=60", "--threads=1")
        while not process.stdout.readline().startswith("Verified"):
            self.assertIsNone(process.poll())
        time.sleep(0.2)
        process.send_signal(signal.SIGTERM)
        self.assertEqual(process.communicate(timeout=60)[0], "")
        self.assertEqual(process.returncode, 3)
