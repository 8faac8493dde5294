"""What the tests of nq-board share."""

import subprocess

from support.counting import BUILD, PATIENCE, CountTest

BOARD = str(BUILD / "nq-board")


def solutions(n, allows=lambda row, column: True, columns=()):
    """Every solution in lexicographic order, by a search that shares nothing with the program."""
    row = len(columns)
    if row == n:
        yield columns
        return
    for column in range(n):
        if allows(row, column) and all(abs(column - other) not in (0, row - other_row)
                                       for other_row, other in enumerate(columns)):
            yield from solutions(n, allows, (*columns, column))


def caught_signals(pid):
    with open(f"/proc/{pid}/status") as status:
        mask = next(int(line.split()[1], 16) for line in status if line.startswith("SigCgt:"))
    return {number for number in range(1, 32) if mask >> number - 1 & 1}


class BoardTest(CountTest):
    def start(self, words, program=(BOARD,), **options):
        return super().start(words, program, **options)

    def run_board(self, words, given="", code=0):
        """Runs nq-board with this standard input, and returns its output and errors."""
        process = self.start(words, stdin=subprocess.PIPE)
        output, errors = process.communicate(given, timeout=PATIENCE)
        self.assertEqual(process.returncode, code, f"{words}: {errors}")
        return output, errors
