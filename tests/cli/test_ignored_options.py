"""An option that would make no difference is refused, by name, before any work."""

from harness import CliTest
from samples import B7_DRAWS

# A command that works, and the options that mean nothing to it. P stands for a position.
IGNORED = {
    "solve P": ["--checkpoint-every=1", "--certificate-empties=4", "--timeout=1", "--frontier=4"],
    "solve P --wld": ["--window=2,6"],
    "solve P --predict": [
        "--checkpoint=new",
        "--time-limit=1",
        "--best-moves",
        "--progress-every=1",
        "--certificate=new",
    ],
    "solve P --against=cat": ["--repeatable", "--unordered", "--progress-every=1", "--wld"],
    "solve P --checkpoint=new --frontier=4": ["--unordered", "--parallel=batch", "--repeatable"],
    "estimate P": ["--full-width"],
    "perft 3": ["--empties=20", "--format=ggf", "--timeout=1", "--max-count=1"],
    "perft --check": ["--divide", "--empties=20"],
    "test cat --only P": ["--seed=1"],
    "generate": ["--format=ggf", "--player=ann", "--game=1"],
    "generate --from f5d6": ["--per-game=2", "--seed=2"],
    "show P --json": ["--every-board"],
    "bench": ["--reference", "--format=ggf", "--empties=20"],
    "bench --score=team": ["--repeat=2", "--first=2", "--threads=1,2"],
    "bench --report old.json": ["--label=new", "--score=team", "--score-seconds=1"],
    "bench --compare old.json new.json": ["--html=new", "--csv=new", "--repeat=2"],
    "bench --signature": ["--weights=new", "--first=2"],
    "engine gtp": ["--json"],
    "train": ["--exclude=new", "--player=ann", "--weights=new", "--afresh"],
    "train --grade=1": ["--output=new", "--work=new", "--samples=1000", "--scorer-only"],
    "tune P --rounds=0": ["--by=nodes"],
}


class IgnoredOptions(CliTest):
    def test_each_is_refused(self):
        for command, options in IGNORED.items():
            words = [B7_DRAWS if word == "P" else word for word in command.split()]
            for option in options:
                with self.subTest(f"{command} {option}"):
                    done = self.refused(*words, option, saying=option.split("=")[0] + r"\b")
                    self.assertNotIn("unknown option", done.stderr)
                    self.assertEqual((done.stdout, list(self.folder.iterdir())), ("", []))
