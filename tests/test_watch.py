"""nq-board watch, in a real terminal: a tmux server that each test starts for itself."""

import os
import re
import shlex
import signal
import subprocess
import unittest

from support.counting import ENDLESS
from support.viewing import BOARD, BoardTest, solutions, tool

# Runs the viewer, then reports its exit status and whether the terminal's modes are as before.
SESSION = """trap : INT; before=$(stty -g)
{feed} env {settings} sh -c 'echo $$ > pid; exec "$@"' sh {program} watch {words}
echo "status $? $([ "$before" = "$(stty -g)" ] && echo restored) end"; read -r _"""
SLOW = "--delay 60000"


class Watch(BoardTest):
    def tmux(self, *words):
        command = [tool("tmux"), "-u", "-f", os.devnull, "-S", "socket", *words]
        return subprocess.run(command, cwd=self.directory, check=True, encoding="utf-8",
                              stdout=subprocess.PIPE).stdout

    def watch(self, words, settings="", feed=""):
        script = SESSION.format(feed=feed, program=shlex.quote(BOARD), words=words,
                                settings=f"NO_COLOR= LC_ALL=C.UTF-8 TERM=screen {settings}")
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", script)
        self.addCleanup(self.tmux, "kill-server")

    def screen(self, *flags):
        return self.tmux("capture-pane", "-p", *flags)

    def expect(self, pattern, after=()):
        if after:
            self.tmux("send-keys", *after)
        self.wait_until(lambda: re.search(pattern, self.screen(), re.S))

    def expect_board(self, columns, queen="♛"):
        def shown():
            places = [line.index(queen) for line in self.screen().splitlines() if queen in line]
            return tuple(sorted(places).index(place) for place in reversed(places))
        self.wait_until(lambda: shown() == columns)

    def expect_end(self, status, after=()):
        self.expect(" end", after)
        self.assertIn(f"status {status} restored", self.screen())
        self.assertEqual(self.tmux("display", "-p", "#{alternate_on} #{cursor_flag}"), "0 1\n")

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
