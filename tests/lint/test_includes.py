"""tools/lint/includes.py fails when it should, on a copy of the sources."""

import shutil
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

WRONG_INCLUDES = {
    "solver/core/base/upward.c": '#include "board/board.h"',
    "solver/core/board/bracketed.h": "#  include <search/searcher.h>",
    "solver/core/table/sibling.h": '#include "order/weights.h"',
    "solver/io/formats/beside.c": '#include "kernels/kernels.h"',
    "solver/core/perft/commented.c": '#include "search/searcher.h" /* for "root->board" */',
    "solver/core/kernels/climbing.h": '#include "../solver/solver.h"',
    "solver/core/kernels/dotted.h": '#include "./solver/solver.h"',
    "solver/core/order/roundabout.c": '#include "base/../solver/solver.h"',
    "solver/include/outflank/leaky.h": '#include "base/bits.h"',
    "tools/cli/listed.def": '#include "solver/solver.h"',
    "tools/cli/protocols/nosy.c": '#include "board/board.h"',
    "tools/python/native/nosy.c": '#include "base/bits.h"',
    "tools/cli/sideways.c": '#include "tasks/verify/certificate.h"',
    "tools/train/upward.c": '#include "solve/answer.h"',
    "solver/core/solver/borrowing.c": '#include "tasks/predict/cost.h"',
    "solver/core/driver/writing.c": '#include "io/encode/values.h"',
    "solver/core/solver/upward.c": '#include "frame/frame.h"',
    "bench/stops/sideways.c": '#include "mpi/link.h"',
    "solver/tasks/verify/asking.c": "#include <outflank.h>",
    "solver/tasks/verify/trusting.c": '#include "board/moves.h"',
}


class Includes(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.copy = Path(folder.name)
        for part in ("solver", "tools", "bench"):
            shutil.copytree(ROOT / part, self.copy / part, ignore=shutil.ignore_patterns("*.bin"))

    def places_at_fault(self):
        command = [sys.executable, self.copy / "tools/lint/includes.py"]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60)
        self.assertEqual(done.returncode, 1 if done.stderr else 0)
        return {line.split(": ")[0] for line in done.stderr.splitlines()}

    def test_each_wrong_include_is_named(self):
        self.assertEqual(self.places_at_fault(), set())
        for path, line in WRONG_INCLUDES.items():
            (self.copy / path).write_text(f"#include <stdio.h>\n{line}\n")
        self.assertEqual(self.places_at_fault(), {f"{path}:2" for path in WRONG_INCLUDES})

    def test_a_renamed_folder_does_not_escape(self):
        (self.copy / "solver/core/perft").rename(self.copy / "solver/core/count")
        (self.copy / "tools/python").rename(self.copy / "tools/snake")
        self.assertEqual(
            self.places_at_fault(), {"solver/core/count", "tools/python", "tools/snake/native"}
        )

    def test_folders_that_include_each_other(self):
        (self.copy / "tools/cli/frame/upward.c").write_text('#include "show/picture.h"\n')
        self.assertEqual(self.places_at_fault(), {"tools/cli/frame"})

    def test_headers_that_include_each_other(self):
        (self.copy / "bench/egg.h").write_text('#include "hen.h"\n')
        (self.copy / "bench/hen.h").write_text('#include "egg.h"\n')
        self.assertEqual(self.places_at_fault(), {"bench/egg.h"})

    def test_sources_that_include_each_others_headers(self):
        for name, other in [("egg", "hen"), ("hen", "egg")]:
            (self.copy / f"solver/tasks/jobs/{name}.h").write_text("")
            (self.copy / f"solver/tasks/jobs/{name}.c").write_text(
                f'#include "{name}.h"\n#include "{other}.h"\n'
            )
        self.assertEqual(self.places_at_fault(), {"solver/tasks/jobs/egg.h"})

    def test_a_change_to_the_target_of_another_folder(self):
        (self.copy / "tools/train/more.cmake").write_text(
            "target_sources(outflank_train PRIVATE a.c)\ntarget_sources(outflank_cli PRIVATE b.c)\n"
        )
        self.assertEqual(self.places_at_fault(), {"tools/train/more.cmake:2"})
