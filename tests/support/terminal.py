"""Runs nq-board in a real terminal: a tmux server that each test starts for itself."""

import contextlib
import os
import re
import shlex
import signal
import subprocess

from support.tools import tool
from support.viewing import BOARD, BoardTest

# Runs a command, then reports its exit status and whether the terminal's modes are as before.
SESSION = """trap : INT; before=$(stty -g)
{feed} env {settings} sh -c 'echo $$ > pid; exec "$@"' sh {program} {words}
echo "status $? $([ "$before" = "$(stty -g)" ] && echo restored) end"; read -r _"""


class TerminalTest(BoardTest):
    def tmux(self, *words):
        command = [tool("tmux"), "-u", "-f", os.devnull, "-S", "socket", *words]
        return subprocess.run(command, cwd=self.directory, check=True, encoding="utf-8",
                              stdout=subprocess.PIPE).stdout

    def open_terminal(self, words, settings="", feed=""):
        script = SESSION.format(feed=feed, program=shlex.quote(BOARD), words=words,
                                settings=f"NO_COLOR= LC_ALL=C.UTF-8 TERM=screen {settings}")
        self.tmux("new-session", "-d", "-x", "80", "-y", "24", "sh", "-c", script)
        self.addCleanup(self.close_terminal)

    def close_terminal(self):
        # A hang-up that comes during LeakSanitizer's last check can leave the program spinning.
        if " end" not in self.screen():
            with contextlib.suppress(OSError, ValueError):
                os.kill(int((self.directory / "pid").read_text()), signal.SIGKILL)
        self.tmux("kill-server")

    def screen(self, *flags):
        return self.tmux("capture-pane", "-p", *flags)

    def expect(self, pattern, after=()):
        if after:
            self.tmux("send-keys", *after)
        self.wait_until(lambda: re.search(pattern, self.screen(), re.S))

    def expect_end(self, status, after=()):
        self.expect(" end", after)
        self.assertIn(f"status {status} restored", self.screen())
        self.assertEqual(self.tmux("display", "-p", "#{alternate_on} #{cursor_flag}"), "0 1\n")
