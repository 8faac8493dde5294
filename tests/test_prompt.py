"""nq-board play, in a real terminal."""

import signal
import unittest

from support.counting import ENDLESS
from support.terminal import TerminalTest
from support.viewing import caught_signals

WAITING = r"\n>\s*\Z"


class Prompt(TerminalTest):
    def enter(self, keys, pattern):
        self.expect(pattern + WAITING, [*keys, "Enter"])

    def play(self, words):
        self.open_terminal(f"play {words}")
        self.expect(WAITING)

    def test_lines_are_recalled_and_edited(self):
        self.play("-n 4")
        self.enter(["can 0 1"], "yes")
        self.enter(["Up", "BSpace", "2", "C-a", "Right", "Right", "Right", "C-w", "place"],
                   "> place 0 2\nplaced 0,2\n.*")
        self.enter(["Up", "Up"], "> can 0 1\nno: 0,1 is attacked by 0,2")
        self.expect_end(0, ["C-d"])

    def test_the_board_follows_each_move_and_nothing_else(self):
        self.play("-n 2")
        self.enter(["place b1"], r"placed 0,1\n1 \| \. \.\n0 \| \. Q\n.*0 1")
        self.enter(["queens"], "> queens\n1")
        self.enter(["place a1"], "attacked by 0,1")
        self.enter(["undo"], r"removed 0,1\n1 \| - -\n0 \| - -\n.*0 1")

    def test_a_board_wider_than_the_window_is_not_shown(self):
        self.play("-n 30")
        self.enter(["place a1"], "placed 0,0")

    def test_ctrl_c_ends_a_search_and_then_the_program(self):
        self.play(f"-n {2 * ENDLESS}")
        self.expect("> hint\n", ["hint", "Enter"])
        self.wait_until(self.is_searching)
        self.expect("unknown: interrupted" + WAITING, ["C-c"])
        self.expect_end(128 + signal.SIGINT, ["C-c"])

    def is_searching(self):
        """The prompt catches several signals, and a search only SIGINT."""
        caught = caught_signals(int((self.directory / "pid").read_text()))
        return signal.SIGINT in caught and not caught & {signal.SIGTERM, signal.SIGWINCH}


if __name__ == "__main__":
    unittest.main()
