"""nq-board watch, in a real terminal."""

import os
import re
import signal
import subprocess
import unittest
from itertools import islice

from support.counting import ENDLESS
from support.terminal import TerminalTest
from support.tools import tool
from support.viewing import solutions

SLOW = "--delay 60000"


class Watch(TerminalTest):
    def watch(self, words, settings="", feed=""):
        self.open_terminal(f"watch {words}", settings, feed)

    def expect_board(self, columns, queen="♛"):
        def shown():
            places = [line.index(queen) for line in self.screen().splitlines() if queen in line]
            return tuple(sorted(places).index(place) for place in reversed(places))
        self.wait_until(lambda: shown() == columns)

    def test_keys_step_change_speed_pause_and_quit(self):
        first, second, *_ = solutions(6)
        self.watch(f"-n 6 {SLOW}")
        self.expect(r"Solution 1 \| 1 found \| 60000 ms")
        self.expect_board(first)
        self.assertRegex(self.screen("-e"), r"\[4[0-7]m")
        self.expect("30000 ms", ["+"])
        self.expect("60000 ms", ["-", "-"])
        self.expect(r"Solution 1 .* paused", ["Space"])
        self.expect(r"Solution 2 \| 2 found \| paused", ["n"])
        self.expect_board(second)
        self.expect("Total: 4 solutions", ["+"] * 14 + ["Space"])
        self.expect_end(0, ["q"])
        self.assertIn("4 solutions\n", self.screen())

    def test_it_steps_back_and_plays_on_from_there(self):
        boards = list(solutions(6))
        self.watch(f"-n 6 {SLOW}")
        self.expect("Solution 1")
        self.expect(r"Solution 1 .* paused", ["b"])
        self.expect("Solution 3", ["n", "n"])
        self.expect(r"Solution 2 \| 2 found", ["Left"])
        self.expect_board(boards[1])
        self.expect("Total: 4 solutions", ["+"] * 14 + ["Space"])
        self.expect("Solution 3", ["b", "b"])
        self.expect_board(boards[2])
        self.expect("Total: 4 solutions", ["n", "n", "n"])
        self.expect_end(0, ["q"])
        self.assertIn("4 solutions\n", self.screen())

    def test_it_steps_back_after_more_scenes_than_it_keeps(self):
        self.watch("-n 12 --delay 0")
        self.expect("Total: 14200")
        self.expect("Solution 14199 ", ["b", "b"])
        self.expect_board(tuple(11 - column for column in list(islice(solutions(12), 2))[1]))

    def test_labels_stand_beside_their_rows_and_below_their_columns(self):
        self.watch(f"-n 12 {SLOW}")
        self.expect_board(first := next(solutions(12)))
        lines = self.screen().splitlines()
        axis = next(line for line in lines if line.split() == [str(at) for at in range(12)])
        column_at = {label.start(): int(label[0]) for label in re.finditer(r"\d+", axis)}
        self.assertEqual({int(line.split()[0]): column_at[line.index("♛")]
                          for line in lines if "♛" in line}, dict(enumerate(first)))

    def test_a_direct_colour_terminal_gets_dark_queens_on_light_squares(self):
        if subprocess.run([tool("infocmp"), "xterm-direct"], capture_output=True).returncode:
            tool("ncurses-term")  # no program has the package's name, so this skips
        self.watch(f"-n 4 --place b1 {SLOW}", "TERM=xterm-direct")
        self.expect_board((1, 3, 0, 2))

        def brightness(layer):
            colours = set(re.findall(rf"\b{layer};2;(\d+);(\d+);(\d+)", self.screen("-e")))
            self.assertEqual(len(colours), 2)
            return [0.3 * int(red) + 0.6 * int(green) + 0.1 * int(blue)
                    for red, green, blue in colours]
        self.assertGreater(min(brightness(48)) - max(brightness(38)), 100)
        row_0 = next(line for line in reversed(self.screen("-e").splitlines()) if "♛" in line)
        a1, b1 = re.findall(r"\b48;2;(\d+)", row_0)[:2]
        self.assertLess(int(a1), int(b1))

    def test_it_asks_for_a_size_and_offers_8(self):
        self.watch("--delay 0")
        self.expect(r"Board size \[8\]")
        self.expect("Type a size from 1 to 64", ["9", "9", "Enter"])
        self.expect("Total: 92 solutions", ["7", "BSpace", "Enter"])

    def test_a_typed_size(self):
        self.watch("--delay 0 --search")
        self.expect("Board size")
        self.expect("Total: 10 solutions for N = 5", ["5", "Enter"])

    def test_the_search_places_and_takes_back(self):
        self.watch(f"-n 4 --search {SLOW}")
        self.expect("Place 0,0")
        self.expect("Place 1,2", ["n"])
        self.expect_board((0, 1))
        self.expect("Take back 1,2", ["Right"])
        self.expect_board((0,))
        self.expect("Place 1,2", ["Left"])
        self.expect_board((0, 1))

    def test_a_resize_and_a_small_window(self):
        self.watch(f"-n 8 {SLOW}")
        self.expect("Solution 1")
        self.tmux("resize-window", "-x", "50", "-y", "6")
        self.expect("too small.*0 4 7 5 2 6 1 3")
        self.tmux("resize-window", "-x", "2", "-y", "1")
        self.tmux("resize-window", "-x", "9", "-y", "10")
        self.expect_board(next(solutions(8)))

    def test_no_unicode_no_colour_and_a_board_on_standard_input(self):
        self.watch(f"--board - {SLOW}", "LC_ALL=C NO_COLOR=1", feed="echo 2 -1 -1 -1 |")
        self.expect_board((2, 0, 3, 1), "Q")
        self.assertTrue(self.screen().isascii())
        self.assertNotRegex(self.screen("-e"), r"\[[34][0-8]")
        self.expect_end(0, ["q"])

    def test_keys_work_while_no_solution_comes(self):
        self.watch("-n 64")
        self.expect("Searching")
        self.expect_end(0, ["q"])

    def test_ctrl_c_restores_the_terminal(self):
        self.watch(f"-n {ENDLESS} --delay 0 --search")
        self.expect("found")
        self.expect_end(128 + signal.SIGINT, ["C-c"])

    def test_termination_restores_the_terminal(self):
        self.watch(f"-n 8 {SLOW}")
        self.expect("Solution 1")
        os.kill(int((self.directory / "pid").read_text()), signal.SIGTERM)
        self.expect_end(128 + signal.SIGTERM)

    def test_it_needs_a_capable_terminal(self):
        self.assert_fails("watch -n 4", 2, "needs a terminal")
        self.watch("-n 4", "TERM=dumb")
        self.expect_end(2)
        self.assertIn("type 'dumb'", self.screen())


if __name__ == "__main__":
    unittest.main()
