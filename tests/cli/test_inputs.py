"""Records in the forms that people paste and export, and the options that go with them."""

import csv
import functools
import io
import json

import referee
from conversation import Conversation
from harness import ROOT, SHARED, START, CliTest, needs_shared

INPUTS = SHARED / "inputs"

# A game with one pass, and its position after move 53, where White scores +28 by h1.
G = (
    "f5d6c3d3c6f4f3g5h6g4e3b7c5g3d7b2h3c7b3f2e1d8f6f1b8e6c8f7e7g7b1d2h8d1g8b5e2h7g2a8g6c4a6h5h4a5"
    "c1b4c2b6f8a7a3g1h1e8h2a4a1a2"
)
BOARD = "-XXOOO---XXXXXX-XXXXXOXX-XXXXXXXOOXOOOXXOOOXXXOXOOOOXXXXOOOO-XXX"
P = f"{BOARD} O"
ROWS = [BOARD[i : i + 8] for i in range(0, 64, 8)]
MOVES = [G[i : i + 2] for i in range(0, len(G), 2)]
END = functools.reduce(referee.play, [*MOVES[:58], "pass", *MOVES[58:]], START)
SWAPPED = P.translate(str.maketrans("XO", "OX"))
TWO_READINGS = "may continue the game of line 1, or be a second game.*--format moves"
CONTINUES = "continues the game of line 1.*Join the lines"

HOLD_P = """cells-as-words.json cells.csv columns-h-to-a.txt columns-like-squares.csv
    count-beside-transcript.csv counts-before-turn.txt emoji-name.json ggs-board.txt
    hash-for-black.txt ja-board.txt markdown-table.md misspelt-member.jsonl
    moves-as-squares.json pretty.json pv-column.csv score-column.csv side-before-board.csv
    wide-table.csv"""
HOLD_G = """fullwidth.txt ja-label.txt label-before-moves.txt label-with-square.txt logistello.gam
    moves-array.json othello-quest.json pp-pass.txt score-sheet.txt shift-jis-names.pgn
    wrapped-transcript.txt"""

# For each shared file and some options: its records.
FILES = {
    **{name: [("", P)] for name in HOLD_P.split()},
    **{name: [("", G)] for name in HOLD_G.split()},
    "bitboard-columns.csv": [("--format=hex", P), ("", (2, "--format hex"))],
    "board-word-moves.txt": [("", END)],
    "egaroucid-training.txt": [("--side=X", SWAPPED), ("", (1, "--side"))],
    "empty.csv": [("",)],
    "end-marker.obf": [("", P, P)],
    "eothello.csv": [("", G, G)],
    "excel-name-error.csv": [
        (
            "",
            (2, r"#NAME\?.*spreadsheet"),
            "OXXXXXXXXXXXXOXXXXOXOXXXOOOOXXOXOOOOOOOXOOOXOXOXOOOOOOXXOOOOOXXX X",
            (4, "spreadsheet"),
        )
    ],
    "first-row-dropped.csv": [("", (2, "stray character"), P)],
    "hex-pair.txt": [("--format=hex-msb", SWAPPED), ("", (1, "--format hex .*--format hex-msb"))],
    "move-indexes.txt": [("--format=indexes", G), ("", (1, "--format indexes"))],
    "moves-as-objects.json": [("", (1, '"moves".*rows and columns'))],
    "openings-with-a-slip.txt": [("", "f5d6c3", (2, "illegal"), "f5f6e6")],
    "rank8-first.tsv": [("--transform=flip-vertical", P)],
    "star-marks-legal.txt": [("", referee.play(P, "g1"))],
    "tokens-1-60.txt": [("--format=tokens", G), ("", (1, "--format tokens"))],
    "total-row.csv": [("", P, (3, "board is blank"))],
    "two-games.txt": [("--format=moves", G[:82], "c4"), ("", G[:82], (2, TWO_READINGS))],
}


def bits(board, disc):
    return sum(1 << i for i in range(64) if board[i] == disc)


class InputTest(CliTest):
    def converted(self, source, *options, to, code=0):
        """The records' texts without their names, or their errors."""
        if isinstance(source, str):
            source = self.write("in.txt", source)
        records = self.objects("convert", source, "--to", to, *options, code=code)
        return [r["text"].split(" %")[0].strip(";\n") if "text" in r else r for r in records]

    def assert_all(self, sources, expected, *options, to):
        for source in sources:
            with self.subTest(source):
                self.assertEqual(self.converted(source, *options, to=to), expected)

    def assert_one_error(self, source, line, cause):
        with self.subTest(source):
            (record,) = self.converted(source, to="obf", code=2)
            self.assertRegex(record["error"], cause)
            self.assertEqual(record["line"], line)

    def assert_records(self, source, expected, *options):
        """Each is a position, a game, or an error's line and cause."""
        code = 2 * any(isinstance(each, tuple) for each in expected)
        to = "obf" if any(" " in each for each in expected) else "moves"
        records = self.converted(source, *options, to=to, code=code)
        self.assertEqual(len(records), len(expected), records)
        for record, wanted in zip(records, expected):
            if isinstance(wanted, tuple):
                self.assertEqual(record["line"], wanted[0], record)
                self.assertRegex(record["error"], wanted[1])
            else:
                self.assertEqual(record, wanted)

    def solved(self, name, *options):
        (answer,) = self.objects("solve", INPUTS / name, *options)
        return answer["empties"], answer["side"], answer["score"], answer["move"]


@needs_shared
class Files(InputTest):
    def test_every_file_gives_its_records(self):
        self.assertEqual({path.name for path in INPUTS.iterdir()} - {"README.md"}, set(FILES))
        for name, readings in FILES.items():
            for options, *expected in readings:
                with self.subTest(name, options=options):
                    self.assert_records(INPUTS / name, expected, *options.split())

    def test_a_pipe_reads_as_a_file_does(self):
        for name in FILES.keys() - {"wrapped-transcript.txt"}:
            with self.subTest(name):
                bytes_given = (INPUTS / name).read_bytes()
                from_pipe = self.start("convert", "-", "--to=moves")
                from_pipe.stdin.buffer.write(bytes_given)
                from_file = self.start("convert", INPUTS / name, "--to=moves")
                self.assertEqual(from_pipe.communicate()[0], from_file.communicate()[0])
                self.assertEqual(from_pipe.returncode, from_file.returncode)

    def test_scores(self):
        self.assertEqual(self.solved("star-marks-legal.txt"), (6, "X", -14, "h1"))
        self.assertEqual(self.solved("hex-pair.txt", "--format=hex-msb"), (7, "X", 28, "h1"))
        self.outflank("solve", INPUTS / "score-column.csv", "--columns=score=score", code=1)

    def test_names(self):
        for name, option, black, white in [
            ("shift-jis-names.pgn", "--encoding=shift_jis", "山田", "鈴木"),
            ("othello-quest.json", "--format=json", "Ann", "Bob"),
        ]:
            (game,) = self.objects("show", INPUTS / name, option)
            self.assertEqual((game["black_name"], game["white_name"]), (black, white))
        (shown,) = self.objects("show", INPUTS / "emoji-name.json")
        self.assertEqual(shown["name"], "club night \U0001f600")

    def test_notes(self):
        for name, saying in [
            ("misspelt-member.jsonl", "not read: windwo"),
            ("shift-jis-names.pgn", "--encoding"),
            ("empty.csv", "no position or game"),
        ]:
            self.refused("show", INPUTS / name, saying=saying, code=0)


class Games(InputTest):
    def test_saved_by_egaroucid(self):
        saved, position = {"black_player": "Ann", "white_player": "Bob", "memo": ""}, START
        for discs, move in enumerate([*MOVES, None], 4):
            if referee.legal_moves(position) == ["pass"]:
                position = referee.play(position, "pass")
            mover, other = ("XO", "OX")[position[-1] == "O"]
            saved[str(discs)] = {
                "board_player": bits(position[63::-1], mover),
                "board_opponent": bits(position[63::-1], other),
                "player": int(mover == "O"),
            }
            position = move and referee.play(position, move)
        text = json.dumps(saved, indent=2, sort_keys=True)
        self.assert_records(text, [G])
        self.assertEqual(self.objects("show", "in.txt")[0]["white_name"], "Bob")
        del saved["30"]
        self.assert_records(json.dumps(saved), [(1, "move|Egaroucid")])

    def test_saved_by_othello_sensei(self):
        tags = "Round: 3\nBlack: c4d3\nWhite: Bob\nTournament: Open\nYear: 2025\nBlack disks: 40\n"
        tags += "White disks: 24\nNotes: two\nlines\n"
        self.assert_records(f"{G[:60]}\n{tags}{G}\n{tags}", [G[:60], G])
        written = self.outflank("convert", "in.txt", "--to=pgn", "--game=1").stdout
        for tag in ['Black "c4d3"', 'White "Bob"', 'Event "Open"', 'Date "2025"', 'Result "40-24"']:
            self.assertIn(tag, written)
        self.refused("show", "-", stdin=f"{G}\n{tags}", saying="not read: Round: 3", code=0)

    def test_a_wipe_out_is_worth_64(self):
        game = self.write("g", '[Result "13-0"]\ne6f4e3f6g5d6e7f5c5')
        self.assertIn('[Result "64-0"]', self.outflank("convert", game, "--to=pgn").stdout)
        self.assertIn("RE[+64.000]", self.outflank("convert", game, "--to=ggf").stdout)

    def test_ggf_has_no_escapes(self):
        text = rf"(;GM[Othello]PB[C:\engines\]PW[b]CO[x\]BO[8 {P.replace('X', '*')}];)"
        (game,) = self.objects("show", self.write("g", text))
        self.assertEqual((game["black_name"], game["white_name"]), ("C:\\engines\\", "b"))
        self.assertEqual(game["board"], BOARD)


class Kinds(InputTest):
    def test_positions(self):
        spaced = [" ".join(row) for row in ROWS]
        texts = [
            f"'{BOARD},O",
            f'="{BOARD}",O',
            f"`{P}`",
            f"White to move: {BOARD}",
            f"White to move\n{BOARD}",
            f"{'A long label. ' * 9}White to move: {BOARD}",
            f"O,{BOARD},a name",
            f"{BOARD} (White to move)",
            f"{BOARD} turn: white",
            f"{BOARD} 白番",
            f"board={P}",
            f"{P} +28 h1 g1 a1",
            f"{P} pv h1 g1 a1",
            f"BO[8 {' '.join(ROWS)} O]",
            P.replace("X", "#"),
            "".join(chr(ord(c) + 0xFEE0) for c in BOARD) + "\u3000\uff2f",
            "\n".join(ROWS).translate(str.maketrans("XO-", "黒白・")) + "\n手番\uff1a白",
            "\n".join(row[::-1] for row in spaced) + "\nh g f e d c b a\nWhite to move",
            "White to move\n" + "\n".join(row[::-1] for row in spaced) + "\nH G F E D C B A",
            "\n".join(f"{spaced[i]} {i + 1}" for i in range(7, -1, -1))
            + "\nO to move\nX: 36 O: 21",
            "\n".join("\t".join(row).replace("-", "") for row in ROWS) + "\nWhite",
            ",a,b,c,d,e,f,g,h\n"
            + "".join(f"{i + 1},{','.join(r).replace('-', '')}\n" for i, r in enumerate(ROWS))
            + "Turn: O",
            f"Side to move;Position\nWhite;'{BOARD}",
            f"| PV | Board | Turn |\n|---|:-:|---|\n| h1 g1 | `{BOARD}` | O |",
            f"board,side,f5,f6\n{BOARD},O,1,2",
            f"board side pv\n{P} h1 g1 a1",
            f"# board,side,pv\n{BOARD},O,h1 g1 a1",
            f"diagram,who,pv\n{BOARD},O,h1 g1 a1",
            f'id,note,board,side\n#1,"two\nlines, ""quoted""",{BOARD},O\n,,,',
            f"moves,board,side\n{G[:106]},{BOARD},O",
            json.dumps([{"position": BOARD, "turn": "white"}], indent=1),
            json.dumps({"board": ROWS, "side_to_move": "O", "moves": 53}),
        ]
        self.assert_all(texts, [P], to="obf")

    def test_the_blank_rows_of_a_spreadsheet(self):
        cells = "\n".join(",".join(START[i : i + 8]) for i in range(0, 64, 8)).replace("-", "")
        self.assert_all([f"{cells}\nBlack to move"], [START], to="obf")
        self.assert_one_error(f",,,,,,,\n{cells}\nBlack to move", 5, "blank rows")

    def test_games(self):
        texts = [
            *(
                f"{label}{G}"
                for label in ["- ", "* ", "• ", "> ", "1. ", "Game 3: ", "Ann v Bob, "]
            ),
            f"https://example.org/replay?moves={G}",
            f"position startpos moves {' '.join(MOVES)}",
            f"Moves:\n{G}\n32-32",
            "Moves: " + " ".join(f"{n}. {move}" for n, move in enumerate(MOVES, 1)),
            *("\n".join(G[i : i + w] for i in range(0, 120, w)) for w in (2, 20, 37, 61, 72, 118)),
            "\n".join(f"> {G[i : i + 69]}" for i in (0, 69)),
            *(
                f"{label} {G}"
                for label in ["Final B2", "Group C4:", "Group D3", "A1 B2:", "Table A1, Ann v Bo,"]
            ),
            f"Problems A1-A9\n{G}",
            f"Final B2: {' '.join(MOVES)}",
            f"c4,d3,moves,game\n1,2,60,{G}",
            " ".join(f"{n // 2 + 1} {MOVES[n]} {MOVES[n + 1]}" for n in range(0, 60, 2)),
            "\n".join(" ".join(MOVES[i : i + 10]) for i in range(0, 60, 10)),
            str(MOVES),
            " ".join([*MOVES[:58], "(pass)", *MOVES[58:]]),
            json.dumps(MOVES),
            "、".join([*MOVES[:58], "パス", *MOVES[58:]]),
            " ".join(f"{'●○'[n % 2]}{move}" for n, move in enumerate(MOVES)),
            json.dumps({"transcript": MOVES}, indent=2),
            f"winner\tgame\n0\t{G}",
        ]
        self.assert_all(texts, [G], to="moves")

    def test_games_in_a_list_stay_apart(self):
        games = ["f5", "c4", "f5d6", "c4c3", G[:40], G[:80], "d3c5", G, "e6"]
        self.assert_all(["\n".join(games)], games, to="moves")

    def test_damage_gives_one_error_where_the_record_starts(self):
        cyrillic = str.maketrans("XOc", "\u0425\u041e\u0441")
        drawn = "\n".join(" ".join(row) for row in ROWS) + "\nWhite to move"
        for text, line, cause in [
            (P.translate(cyrillic), 1, "stray character"),
            (drawn.translate(cyrillic), 1, "row 1"),
            ("f5 d6 c3".translate(cyrillic), 1, "move 3"),
            ("title\n  a b c d e f g h\n" + drawn[2:], 2, "row 1"),
            (drawn.replace("X", "*", 1), 1, r"'\*'.*legal moves"),
            (drawn.translate(str.maketrans("XO-", "120")), 1, "digits"),
            (P.replace("---", "\u2014"), 1, "long dash"),
            (f"{P} then h1 g1", 1, "holds moves"),
            (f"{P} {P}", 1, "second record"),
            (f"X,{BOARD},O", 1, "before the board"),
            (f"Black to move\n{P}", 2, "line above"),
            ("#NAME?,O", 1, "spreadsheet"),
            ("7;#VALUE!;O;h1", 1, "spreadsheet"),
            ("lost,O,h1", 1, "not a position"),
            (f"#{G[1:]}", 1, "move 1"),
            (f"{G[:80]}\n{G[80:90]}z9{G[92:]}", 1, "move 46"),
            (f"{G[:10]}z9{G[12:80]}\n{G[80:]}", 1, "move 6"),
            (f"moves,winner\n{','.join(MOVES)},0", 2, "in quotes"),
            (f"board,side\n{BOARD},1", 2, "X or O"),
            (f'{{\n"board": "{BOARD}"\n"side": "O"\n}}', 1, "bad JSON"),
        ]:
            self.assert_one_error(text, line, cause)

    def test_a_broken_record_does_not_swallow_the_next(self):
        line = json.dumps({"board": P})
        for text in [f'board,side\n"{BOARD},O\n{BOARD},O', f"{line[:-1]},\n{line}", f"[{line}"]:
            records = self.converted(text, to="obf", code=2)
            self.assertEqual((len(records), records.count(P)), (2, 1))

    def test_an_array_may_be_longer_than_a_line(self):
        self.assert_all([json.dumps([{"board": P}] * 2000)], [P] * 2000, to="obf")

    def test_a_table_as_spreadsheets_save_it(self):
        rows = [["ID", "Comment", "Side", "Board"], ["007", 'a "b", c; d', "White", BOARD]]
        for delimiter in ",;\t|":
            for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
                text = io.StringIO("Problems of 2024\r\n\r\n")
                text.seek(0, io.SEEK_END)
                csv.writer(text, delimiter=delimiter, quoting=quoting).writerows(rows)
                (answer,) = self.objects("solve", self.write("t", text.getvalue()))
                self.assertEqual([answer[k] for k in ("id", "name", "score")], [*rows[1][:2], 28])


class Doubts(InputTest):
    def test_a_field_that_is_not_understood_is_an_error(self):
        for moves in [[[4, 5]], [None], [{}], {"a": "f5"}, True, ["f5", "resigns"], "?", 3, [[]]]:
            self.assert_one_error(json.dumps({"moves": moves}), 1, "move")
        for board in [{"black": 1}, [[0] * 8] * 8, True, 17, "later", [["red"] * 8] * 8]:
            self.assert_one_error(
                json.dumps({"board": board, "moves": "f5"}), 1, "board|square|digits"
            )
        for text, line, cause in [
            (json.dumps({"position": {"black": 1}, "moves": "f5"}), 1, '"position" holds'),
            (json.dumps({"start": P, "moves": "f5"}), 1, "--columns board=start"),
            (json.dumps({"start": ROWS, "moves": "f5"}), 1, "--columns board=start"),
            (json.dumps({"moves": [], "history": MOVES}), 1, "--columns moves=history"),
            (json.dumps({"board": P, "moves": [{"x": 7}], "legal": []}), 1, '"moves" holds'),
            (json.dumps({"board": [[0, 1, -1, 0] * 2] * 8, "side": "X"}), 1, "digits"),
            (json.dumps({"moves": "f5", "side": "X"}), 1, "white is to move"),
            (f"board,side,score\n{BOARD},O,lost", 2, "whole number"),
            ("(;GM[2];B[f5];V[d6])", 1, "unknown property V"),
            (f'[Start "{P}"]\n1. f5 *', 1, "tag Start"),
            ('[Black "b"]\n1. f5 d6 2. c3 3', 1, "no move after"),
        ]:
            with self.subTest(text):
                options = ["--columns=score=score"] * ("score" in text)
                self.assert_records(text, [(line, cause)], *options)

    def test_what_is_not_read_is_noted_once(self):
        for text, part in [
            ("\n".join([json.dumps({"board": P, "limit": n}) for n in range(3)]), "limit"),
            (json.dumps({"moves": "f5", "state": "over", "player": "Ann"}), "state, player"),
            (f"board,side\n{BOARD},O,g1\n{BOARD},O,h1", "those beyond"),
            (f"board,side,moves\n{BOARD},O,53", "moves"),
            (json.dumps({"board": P, "windwo": [0, 1], "legal": ["h1"]}), "windwo"),
            ('[Komi "2"]\n1. f5 *', "Komi"),
            ("(;GM[2]HA[2];B[f5])", "HA"),
            (f"{BOARD}\nWhite\ntitle\nmore", "more"),
        ]:
            with self.subTest(text):
                notes = self.outflank("show", self.write("in.txt", text)).stderr
                self.assertEqual(notes.count(f"not read: {part}"), 1, notes)

    def test_two_readings_are_both_named(self):
        one_way = functools.reduce(referee.play, [*MOVES[:58], "pass", "a1"], START)
        for text, cause, option, expected in [
            (f"board,side,turn\n{BOARD},O,X", '"side" and "turn"', "--columns=side=side", P),
            ("moves,kifu\nc4,f5", '"moves" and "kifu"', "--columns=moves=kifu", "f5"),
            ("%\nf5d6c3 d3", "played or be a remark", "--format=moves", "f5d6c3d3"),
            (
                "%\n" + json.dumps({"board": one_way, "moves": ["a2"]}),
                "legal moves, or moves to play",
                "--columns=moves=moves",
                END,
            ),
        ]:
            self.assert_one_error(text, 2, cause)
            self.assert_records(text, [expected], option)
        self.assert_records("f5d6c3\nd3c6f4\nc4", ["f5d6c3", (2, TWO_READINGS), "c4"])
        self.assert_records(f"{G[:40]}\n{G[40:]}", [G[:40], (2, CONTINUES)], "--format=moves")

    def test_an_unknown_file_gets_one_error(self):
        source = (ROOT / "solver" / "io" / "text" / "text.c").read_text()
        for text in [
            source,
            "Dear Ann,\n\nsee you at the club.\n",
            "<row>\n<cell>1</cell>\n</row>\n" * 50,
            "name,score\n" + "Ann,3\n" * 50,
            "7,X,e4\n" * 50,
            json.dumps([{"id": n} for n in range(50)], indent=1),
            '{"a":1}\n' * 50,
        ]:
            with self.subTest(text[:20]):
                self.assertEqual(len(self.converted(text, to="obf", code=2)), 1)
        self.assert_records("words\n" * 9 + P, [(1, "no known format"), P])

    def test_prose_around_a_record_gets_one_error(self):
        ending = "I lost it near the end,\n\nas usual.\nBob\n"
        self.assert_records(f"Dear Ann,\n{P}\n{ending}", [P, (3, "only the good")])
        self.assert_records(f"{P}\n{ending}{P[1:]}", [P, (2, "only the good"), (6, "63 squares")])
        self.assert_records("title\n" * 5 + f"{P}\n{ending}", [P, (7, "only the good")])
        letter = "words\n" * 9 + f"{P}\n{ending}f5 was my idea\nd3 d3\n{ending}"
        self.assert_records(letter, [(1, "no known format"), P, f"{referee.play(START, 'f5')}"])
        self.assert_records(
            "words\n" * 6 + f"{P}\n" * 6 + P[1:], [(1, "no known"), *[P] * 6, (13, "63 squares")]
        )

    def test_nothing_is_read_from_a_program(self):
        program = self.write("a.out", b"\x7fELF\2\1\1\0\0\0\0\0\nf5\n")
        self.assert_one_error(self.folder / program, 1, "neither text")

    def test_encodings(self):
        for encoding, name in [
            ("shift_jis", "表\\"),
            ("cp932", "山田"),
            ("latin1", "René"),
            ("utf-16le", "山田"),
        ]:
            line = json.dumps({"name": name, "board": P}, ensure_ascii=False).encode(encoding)
            (shown,) = self.objects("show", self.write("j", line), "--encoding", encoding)
            self.assertEqual(shown["name"], name)
            code = 2 * (encoding == "utf-16le")
            self.refused("show", "j", saying="--encoding", code=code)
        (shown,) = self.objects("show", self.write("v", f"{P}"), "--encoding=cp1258")
        self.assertEqual(shown["side"], "O")
        (shown,) = self.objects("show", self.write("u", f"{P} é".encode("utf-32")))
        self.assertEqual(shown["name"], "é")
        self.refused("show", "f5", "--encoding=klingon", saying="--encoding 'klingon'")


class Pipes(InputTest):
    def converse(self, turns, *options, code):
        """Each turn is what is sent, and what the answer to just that holds."""
        talk = Conversation(self, self.start("convert", "-", "--to=moves", "--json", *options))
        for lines, answer in turns:
            talk.send(lines)
            self.assertRegex(talk.read(), answer)
        talk.process.stdin.close()
        talk.ends(code)

    def test_every_whole_record_is_answered_at_its_newline(self):
        turns = [(G[:length], f'"{G[:length]}') for length in range(2, 121, 2)]
        turns += [("1. f5 d6 2. c3", "f5d6c3"), (BOARD, P), (BOARD, P)]
        self.converse(turns, "--side=O", code=0)

    def test_every_line_of_words_is_answered(self):
        self.converse([(P, P), *[("this is not a board", "not a position")] * 2], code=2)

    def test_the_rest_of_an_answered_game_is_refused_with_the_remedy(self):
        self.converse([(G[:50], G[:50]), (G[50:100], CONTINUES), (G[100:], CONTINUES)], code=2)

    def test_a_list_of_numbered_moves_is_one_game(self):
        sheet = "\n".join(f"{n // 2 + 1}. {MOVES[n]} {MOVES[n + 1]}" for n in range(0, 60, 2))
        self.converse([(sheet, G)], code=0)

    def test_a_side_under_an_answered_board_must_agree(self):
        pos = f"{BOARD}\nWhite to move\na title"
        self.converse([(pos, P), (pos, P)], "--side=O", code=0)
        self.converse([(pos, P), (pos, P)], "--side=X", "--format=pos", code=0)
        self.converse([(BOARD, f"{BOARD} X"), ("White", "--format pos")], "--side=X", code=2)
        self.assert_records(pos, [P], "--side=X")


class Options(InputTest):
    def test_an_id_of_any_size_is_echoed(self):
        for given in [1 << 63, -(10**30), [1 << 64, 0.1, {"n": 1 << 65}], {"$integer": "x"}]:
            (shown,) = self.objects("show", self.write("j", json.dumps({"id": given, "board": P})))
            self.assertEqual(shown["id"], given)

    def test_tokens_in_a_member_of_that_name(self):
        self.assert_records(json.dumps({"tokens": [34, 40, 19]}), ["f5d6c3"], "--format=tokens")

    def test_bitboard_columns(self):
        black, white = bits(BOARD, "X"), bits(BOARD, "O")
        texts = [
            f"black,white,side\n{black},{white},1",
            f"side,white,black,moves\nO,{white:#x},{black:x},53",
            json.dumps({"black": black, "white": white, "side": 1}),
        ]
        self.assert_all(texts, [P], "--format=hex", to="obf")
        for row, cause in [
            (f"1.6E+19,{white},1", "all its digits"),
            ("810000000,1008000000,0", "0x|both"),
        ]:
            self.assert_records(f"black,white,side\n{row}", [(2, cause)], "--format=hex")

    def test_columns(self):
        table = self.write("t.csv", f"obf,count,alpha,beta\n{P};,9,-2,4\n")
        self.refused("solve", table, saying="not read: count, alpha, beta", code=0)
        line = self.write("j", json.dumps({"b": P, "alpha": -2, "beta": 4, "board": 1}))
        for source, more in [(table, ""), (line, ",board=b")]:
            (answer,) = self.objects("solve", source, f"--columns=lower=alpha,upper=beta{more}")
            self.assertEqual((answer["status"], answer["upper"]), ("bound", 64))
        self.refused("solve", table, "--columns=lower=a", saying="t.csv:1: .*'a'.*alpha, beta")
        self.refused("solve", line, "--columns=board=b,id=n", saying='no member "n"')
        self.refused("solve", self.write("p", P), "--columns=id=n", saying="no header")
        self.refused("solve", table, "--columns=colour=a", saying="--columns 'colour=a'")

    def test_side_is_only_for_records_that_give_none(self):
        text = "\n".join([BOARD, f"{BOARD} X", *ROWS, json.dumps({"board": BOARD})])
        self.assert_all([text], [P, f"{BOARD} X", P, P], "--side=O", to="obf")
        self.refused("solve", self.write("p", f"{BOARD} Z"), "--side=O", saying="'Z'")
        self.refused("solve", P, "--side=red", saying="--side 'red'")

    def test_games_are_chosen_by_number_or_player(self):
        games = [("Ann", "Bob", "f5"), ("Cy", "Anna", "c4"), ("Bob", "Cy", "d3")]
        text = "".join(f'[Black "{b}"]\n[White "{w}"]\n{moves} *\n' for b, w, moves in games)
        self.assert_all([text], ["c4"], "--game=2", to="moves")
        self.assert_all([text], ["c4", "d3"], "--game=2-9", to="moves")
        self.assert_all([text], ["c4", "d3"], "--game=2-", to="moves")
        self.assert_all([text], ["f5", "c4"], "--player=ann", to="moves")
        self.assertEqual([r["index"] for r in self.objects("show", "in.txt", "--game=3")], [3])
        for option in ("--game=4", "--game=4-", "--player=Di", "--game=3-2"):
            self.refused("show", "in.txt", option, saying=option.split("=")[0])

    def test_transforms(self):
        places = {
            "identity": lambda x, y: (x, y),
            "flip-horizontal": lambda x, y: (7 - x, y),
            "flip-vertical": lambda x, y: (x, 7 - y),
            "rotate-90": lambda x, y: (7 - y, x),
            "rotate-180": lambda x, y: (7 - x, 7 - y),
            "rotate-270": lambda x, y: (y, 7 - x),
            "transpose": lambda x, y: (y, x),
            "anti-transpose": lambda x, y: (7 - y, 7 - x),
        }
        canonical = set()
        for name, place in places.items():
            moved = {place(i % 8, i // 8)[::-1]: BOARD[i] for i in range(64)}
            x, y = place(7, 0)
            image = "".join(moved[key] for key in sorted(moved)) + f" O; {'ABCDEFGH'[x]}{y + 1}:+28"
            self.assert_all([f"{P}; h1:+28;"], [image], "--transform", name, to="obf")
            canonical.update(self.converted(image, "--transform=canonical", to="obf"))
            (game,) = self.converted(G, "--transform", name, to="moves")
            self.assert_all([game], [G], "--transform=canonical", to="moves")
        self.assertEqual(len(canonical), 1)

    def test_hex(self):
        mover, other = bits(BOARD, "O"), bits(BOARD, "X")
        self.assert_all([P], [f"{mover:#018x} {other:#018x} O"], to="hex")
        for order in ("hex", "hex-msb"):
            for position in (P, START):
                self.assert_all(
                    self.converted(position, to=order), [position], "--format", order, to="obf"
                )
        self.assert_all([f"({mover:#x}ULL, {other:X})"], [P], "--format=hex", "--side=O", to="obf")
        self.refused("solve", "0x3 0x6", "--format=hex", saying="both bitboards .* b1")


class OwnOutput(InputTest):
    def test_what_show_prints_reads_back(self):
        for text in [G, G[:116], "f5", P, f"{P};h1g1", START, referee.random_position(3, 20)]:
            for command, to in [(["show"], "moves"), (["show", "--json"], "obf")]:
                shown = self.outflank(*command, text).stdout
                self.assert_all([shown], self.converted(text, to=to), to=to)
        shown = self.outflank("show", "f5d6", "--every-board").stdout
        self.assert_all([shown], self.converted(f"{START}\nf5\nf5d6", to="obf"), to="obf")

    def test_the_board_of_gtp_reads_back(self):
        shown = self.outflank("engine", "gtp", stdin=f"outflank-setup {P}\nshowboard\n").stdout
        self.assert_all([shown], [P], to="obf")

    def test_a_frontier_and_an_export_read_with_no_note(self):
        for more in [{"predicted_nodes": 9, "empties": 7}, {"lower": 2, "lower_source": 1}]:
            line = self.write("j", json.dumps({"board": P, "window": [0, 2], **more}))
            done = self.outflank("solve", line, "--json")
            self.assertEqual((json.loads(done.stdout)["status"], done.stderr), ("bound", ""))

    def test_convert_keeps_the_scores_of_solve(self):
        solved = self.outflank("solve", P, "--json").stdout
        self.assert_all([solved], [f"{P}; H1:+28"], to="obf")
        (answer,) = self.objects("solve", P, "--all-moves")
        scores = "; ".join(f"{m['move'].upper()}:{m['score']:+}" for m in answer["moves"])
        self.assert_all([json.dumps(answer)], [f"{P}; {scores}"], to="obf")
        self.assert_all([json.dumps({"board": P, "score": -28})], [P], to="obf")
