"""The command as it is built where there is no SQLite. OUTFLANK names it."""

from harness import CliTest

B3_WINS = "---OOOOO--OOOOOO--OOOOXOOOOOOOOOOXOOXXOOOOOXOOOOOOOOXOXO-XXXXXXX X"


class NoSqlite(CliTest):
    def test_it_solves_and_certifies(self):
        (answer,) = self.objects("solve", B3_WINS, "--certificate=proof")
        self.assertEqual(answer["score"], 2)
        self.outflank("verify", "proof")

    def test_a_checkpoint_is_refused_with_the_remedy(self):
        self.refused("solve", B3_WINS, "--checkpoint=c.db", saying="install libsqlite3-dev")
        self.assertEqual(list(self.folder.iterdir()), [])
