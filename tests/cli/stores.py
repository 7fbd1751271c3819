"""What the tests of the proof store share."""

import json

import referee
from long_solves import LongTest

KEEP = ["--checkpoint", "c.db"]


def digest(cells):
    """As the manual defines it: 64-bit FNV-1a of each cell as text, with a zero byte."""
    value = 0xCBF29CE484222325
    for byte in b"".join(str(cell).encode() + b"\0" for cell in cells):
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value


def signed_digest(cells):
    value = digest(cells)
    return value - 2**64 * (value >> 63)


def checksum(position, lower, upper):
    return f"{digest([position, lower, upper]):016x}"


def position_of(line):
    return f"{line['board']} {line['side']}"


def claim(position, lower, upper, **more):
    """A line to import, as another solver might write it."""
    fields = {"board": position[:64], "side": position[65], "lower": lower, "upper": upper}
    return json.dumps(fields | more) + "\n"


def symmetries(position):
    rows = [position[at : at + 8] for at in range(0, 64, 8)]
    for _ in range(4):
        rows = ["".join(column) for column in zip(*reversed(rows))]
        yield "".join(rows) + position[64:66]
        yield "".join(reversed(rows)) + position[64:66]


def canonical(position):
    """The same for all its symmetries and both colours."""
    if position[65] == "O":
        position = position.translate(str.maketrans("XO", "OX"))
    return min(symmetries(position))


def children(position):
    return {move: referee.play(position, move) for move in referee.legal_moves(position)}


class StoreTest(LongTest):
    def add(self, name, lines, store="c.db"):
        return self.objects("proofs", "import", store, self.write(name, lines))[0]

    def exported(self, store="c.db"):
        return self.objects("proofs", "export", store)

    def proofs(self, store="c.db"):
        """The bounds that have a checksum, by position."""
        return {
            canonical(position_of(line)): (line["lower"], line["upper"])
            for line in self.exported(store)
            if "checksum" in line
        }

    def assert_kept(self, before, after):
        for position, (lower, upper) in before.items():
            self.assertIn(position, after)
            self.assertTrue(lower <= after[position][0] <= after[position][1] <= upper, position)
