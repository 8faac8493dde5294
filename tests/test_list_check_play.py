"""nq-board's line-by-line commands, and the command-line rules that all programs share."""

import json
import os
import pty
import random
import re
import signal
import subprocess
import unittest
from resource import RLIMIT_DATA, setrlimit

from support.counting import ENDLESS, PATIENCE, SANITIZED
from support.viewing import BoardTest, caught_signals, solutions

MISTAKES = [
    ("", "missing argument 'COMMAND'"),
    ("lsit", "not 'lsit'"),
    ("list --limt 1", "unknown option '--limt'; see 'nq-board list --help'"),
    ("list -n", "-n needs a value"),
    ("list -n 15x", "size '15x'"),
    ("list -n -1", "size '-1'"),
    ("list -n 0", "expected 1 to 64"),
    ("list 65", "expected 1 to 64"),
    ("list 4..6", "not a range"),
    ("list 4 5", "unexpected argument '5'"),
    ("list -n 4 5", "two sizes"),
    ("list -n 4 -n 5", "--size is given twice"),
    ("list --limit 0", "--limit '0'"),
    ("list --limit 99999999999999999999", "--limit '9999"),
    ("list --format col", "expected columns|grid|json"),
    ("list --unique=yes", "takes no value"),
    ("list --unique --place 0,0", "cannot be combined with --place"),
    ("list --place 8,0", "--place 8,0 is off the board"),
    ("list --block 1", "--block '1'"),
    ("list --block 1,4294967296", "--block '1,4294967296'"),
    ("list --place i1", "--place i1 is off the board"),
    ("list --place c0", "--place 'c0'"),
    ("list --legend X=queen", "--legend needs --board"),
    ("list --board two.txt --legend X=rook", "--legend 'X=rook': expected a symbol"),
    ("list --first-diagonals 2", "--first-diagonals needs --board"),
    ("check two.txt --first-diagonals 2", "needs a CSPLib file"),
    ("check two.txt -n 3", "two.txt has size 2"),
    ("list --board absent.txt", "absent.txt: No such file"),
    ("list --board .", ".: Is a directory"),
    ("list --board broken.txt", "broken.txt: line 2: expected a grid square"),
    ("list --board two.txt -n 3", "two.txt has size 2"),
    ("list --board big.txt", "size 65 is past the limit of 64"),
    ("check", "nothing to check"),
    ("check -", "standard input: no board"),
    ("check two.txt --board two.txt", "two boards"),
    ("play --board -", "name a file"),
    ("watch --delay 1s", "--delay '1s'"),
    ("draw", "draw needs -o"),
    ("draw -o a.png", "ends in .svg or .html"),
    ("draw -o a.svg --board big.txt", "--position"),
    ("draw -o a.svg --search", "FILE.html"),
    ("draw -o a.html --search --unique", "cannot be combined"),
    ("draw -o a.html --search -n 65", "expected 1 to 64"),
    ("draw -o a.svg --position --limit 1", "cannot be combined"),
]

CHECKS = [
    ("1 3 0 2", 0, "solved\n4 queens on a board of size 4\n"),
    ("1 -1 -1 -1", 0, "valid\n1 queen on a board of size 4\n"),
    ("0 2 0", 1, "invalid\n3 queens on a board of size 3\n"
     "the queens at 0,0 and 2,0 attack each other along a column\n"),
    (".Q.\n...\nQ.Q", 1, "invalid\n3 queens on a board of size 3\n"
     "the queens at 0,0 and 0,2 attack each other along a row\n"),
    ("1 0", 1, "invalid\n2 queens on a board of size 2\n"
     "the queens at 0,1 and 1,0 attack each other along a diagonal\n"),
]

GAME = [
    ("completions", "2"),
    ("undo", "no: there is no move to undo"),
    ("place 0 1", "placed 0,1"),
    ("PLACE 1,3  # a comment", "placed 1,3"),
    ("can 2 3", "no: 2,3 is attacked by 0,1 1,3"),
    ("place 2 2", "no: 2,2 is attacked by 1,3"),
    ("place 0 1", "no: 0,1 has a queen already"),
    ("can 3 3", "no: 3,3 is blocked"),
    ("can 2 0", "yes"),
    ("queens", "2"),
    ("column 1", "3"),
    ("row 1", "0"),
    ("row 0", "none"),
    ("completions", "1"),
    ("force 1 1", "placed 1,1"),
    ("column 1", "several"),
    ("check", "invalid"),
    ("completions", "0"),
    ("remove 1 3", "removed 1,3"),
    ("remove 1 3", "no: 1,3 has no queen"),
    ("undo", "placed 1,3"),
    ("undo", "removed 1,1"),
    ("place 2 0", "placed 2,0"),
    ("place 3 2", "placed 3,2\nsolved"),
    ("show", "3 | - - Q x\n2 | Q - - -\n1 | - - - Q\n0 | - Q - -\n  +--------\n    0 1 2 3"),
]


LESSON = [
    ("clear", "no: there is no queen to remove"),
    ("hint", "place 0,1"),
    ("place c1", "placed 0,2"),
    ("place 1 0", "placed 1,0"),
    ("force 1 3", "placed 1,3"),
    ("arrays", "index:                   0  1  2  3\n"
               "column of row:           2  * -1 -1\n"
               "row of column:           1 -1  0  1\n"
               "diagonals row - column: -2  1\n"
               "diagonals row + column:  1  2  4"),
    ("hint", "no: no solution keeps these queens; remove 1,3"),
    ("undo", "removed 1,3"),
    ("hint", "place 2,3"),
    ("solve", "placed 2,3\nplaced 3,1\nsolved"),
    ("hint", "solved"),
    ("undo", "removed 3,1\nremoved 2,3"),
    ("clear", "removed 0,2\nremoved 1,0"),
    ("undo", "placed 1,0\nplaced 0,2"),
    ("force a4", "placed 3,0"),
    ("force d4", "placed 3,3"),
    ("solve", "no: no solution keeps these queens"),
    ("queens", "4"),
]


def as_lines(boards):
    return "".join(" ".join(map(str, board)) + "\n" for board in boards)


def images(board):
    for _ in range(4):
        board = tuple(len(board) - 1 - board.index(row) for row in range(len(board)))
        yield from (board, board[::-1])


def random_problem(seed):
    """The options of a problem, and its solutions."""
    pick = random.Random(seed)
    n = pick.randint(4, 11)
    squares = [(row, column) for row in range(n) for column in range(n)]
    blocked, placed = pick.sample(squares, n * n // 4), pick.sample(squares, pick.randint(0, 1))
    words = [f"--block {row},{column}" for row, column in blocked]
    words += [f"--place {row},{column}" for row, column in placed]
    return f"-n {n} {' '.join(words)}", list(solutions(
        n, lambda row, column: (row, column) not in blocked
        and dict(placed).get(row, column) == column))


class CommandLines(BoardTest):
    def test_mistakes_get_one_line_that_names_the_cause(self):
        files = {"broken.txt": "..\n.?\n", "two.txt": "..\n..\n", "big.txt": "n = 65"}
        for name, text in files.items():
            (self.directory / name).write_text(text)
        for words, cause in MISTAKES:
            with self.subTest(words):
                self.assertRegex(self.assert_fails(words, 2, cause), r"\Anq-board: .*\n\Z")
        self.assertEqual({path.name for path in self.directory.iterdir()}, set(files))

    def test_every_command_has_help_and_version(self):
        for command in "", "list", "watch", "draw", "check", "play":
            text = self.run_board(f"{command} --nonsense -h")[0]
            self.assertRegex(text, rf"(?s)\AUsage: nq-board {command}.*\nExamples:\n  \S")
            self.assertRegex(self.run_board(f"{command} --version")[0], r"\Anq-board \d+\.\d+")

    def test_a_file_name_cannot_steer_the_terminal(self):
        self.assertIn("a?[1m?1mé:", self.run_board("check a\x1b[1m\x9b1mé", code=2)[1])

    def test_a_failed_write_is_exit_4(self):
        for words in "list 4", "list 12", "check --place 0,0", "--help":
            with open("/dev/full", "w") as full:
                self.assertIn("No space left", self.finish(self.start(words, stdout=full), 4)[1])


class List(BoardTest):
    def test_it_ends_with_the_number_found(self):
        self.assertEqual(self.run_board("list"), (as_lines(solutions(8)), "92 solutions\n"))
        self.assertEqual(self.run_board("list 1"), ("0\n", "1 solution\n"))
        self.assertEqual(self.run_board("list 3"), ("", "0 solutions\n"))
        self.assertEqual(self.run_board("list --size=6 --limit 2"),
                         (as_lines(list(solutions(6))[:2]), "2 solutions\n"))

    def test_attacking_queens_are_an_answer_with_a_note(self):
        output, errors = self.run_board("list --place 0,0 --place 5,5")
        self.assertEqual(output, "")
        self.assertRegex(errors, r"0,0 and 5,5 attack each other.*\n0 solutions\n")

    def test_unique_gives_the_first_of_each_class(self):
        for n in range(1, 10):
            firsts = sorted({min(images(board)) for board in solutions(n)})
            self.assertEqual(self.run_board(f"list {n} --unique")[0], as_lines(firsts))

    def test_every_format_is_right_and_reads_back(self):
        read_back = 0
        for seed in range(20):
            problem, expected = random_problem(seed)
            columns, grid, arrays = (self.run_board(f"list {problem} --format {form}")[0]
                                     for form in ("columns", "grid", "json"))
            self.assertEqual(columns, as_lines(expected))
            self.assertEqual([tuple(json.loads(line)) for line in arrays.splitlines()], expected)
            for texts in columns.splitlines(), grid.split("\n\n"), arrays.splitlines():
                for text, board in list(zip(texts, expected))[-2:]:
                    self.assertEqual(self.run_board("list --board -", text)[0], as_lines([board]))
                    read_back += 1
        self.assertGreater(read_back, 30)

    def test_chess_notation_and_a_part_of_the_diagonals(self):
        def listed(words, given=""):
            return self.run_board(f"list {words}", given)[0]
        expected = as_lines(board for board in solutions(7) if board[0] == 2 and board[3] != 1)
        self.assertEqual(listed("7 --place c1 --block B4"), expected)
        self.assertEqual(listed("7 --board - --block 3,1", "Qc1"), expected)
        self.assertEqual(listed("--board - --first-diagonals 1", "n=7 diags=[[3,1],[6,0]]"),
                         as_lines(solutions(7, lambda row, column: row + column != 3)))

    def test_closing_the_pipe_ends_it_even_with_nothing_to_write(self):
        for n in 20, 64:
            process = self.start(f"list {n}")
            process.stdout.close()
            self.assertEqual(process.wait(PATIENCE), -signal.SIGPIPE)


class Check(BoardTest):
    def test_verdicts(self):
        for board, code, expected in CHECKS:
            self.assertEqual(self.run_board("check -", board, code)[0], expected)

    def test_a_queen_on_a_blocked_square(self):
        output = self.run_board("check - --block 1,3", "1 3 0 2", 1)[0]
        self.assertRegex(output, r"(?s)\Ainvalid\n.*1,3 stands on a blocked square")

    def test_many_boards_get_a_line_each(self):
        boards = "1 3 0 2\n\n3 1 -1 -1\n0 -1 -1 -1"
        self.assertEqual(self.run_board("check - --block d1", boards, 1), (
            "solved\ninvalid (board 2, line 3): the queen at 0,3 stands on a blocked square\n"
            "valid\n", "3 boards: 1 solved, 1 valid, 1 invalid\n"))
        output, errors = self.run_board("check -", "0\t-1\n-1 0\n0 ?\n", 2)
        self.assertEqual(output, "valid\nvalid\n")
        self.assertIn("line 3: expected a whole number", errors)

    def test_it_reads_back_whatever_list_prints(self):
        for form in "columns", "grid", "json":
            for problem in "4", "10", "11 --block a1 --place c2":
                listed, total = self.run_board(f"list {problem} --format {form}")
                self.assertEqual(self.run_board("check -", listed + total)[0],
                                 "solved\n" * int(total.split()[0]))

    @unittest.skipIf(SANITIZED, "the sanitizers reserve more memory than the limit")
    def test_many_boards_take_no_more_memory_than_one(self):
        limit = 48 << 20
        board = f"1 3 0 2 #{'-' * 1000}\n"
        count = 2 * limit // len(board)
        process = self.start("check -", stdin=subprocess.PIPE,
                             preexec_fn=lambda: setrlimit(RLIMIT_DATA, (limit, limit)))
        self.assertEqual(process.communicate(board * count, PATIENCE)[0], "solved\n" * count)

    def test_a_doubt_is_a_note_and_a_legend_settles_it(self):
        output, errors = self.run_board("check -", "X.\n.X")
        self.assertRegex(output + errors, r"\Avalid\n0 queens.*\n.*--legend 'X=queen'\n\Z")
        self.assertEqual(self.run_board("check - --legend X=queen", "X.\n.X", 1)[1], "")

    def test_the_largest_board(self):
        board = [*range(1, 4096, 2), *range(0, 4096, 2)]
        self.assertTrue(self.run_board("check -", as_lines([board]))[0].startswith("solved\n"))


class CheckAll(BoardTest):
    SIX = list(solutions(6))

    def check(self, boards, code, words=""):
        return self.run_board(f"check --all - {words}", as_lines(boards), code)[1]

    def test_every_solution_once_in_any_order_and_form(self):
        self.assertIn("0 repeated\n0 missing\n", self.check(self.SIX[::-1], 0))
        self.check([[0]], 0)
        self.run_board("check --all -", self.run_board("list 7 --format grid")[0])

    def test_repeated_and_missing_are_counted_and_shown(self):
        first, second, third, _ = self.SIX
        errors = self.check([second, first, second, second], 1)
        self.assertIn(f"2 repeated, such as {as_lines([second]).strip()}\n", errors)
        self.assertIn(f"2 missing, such as {as_lines([third]).strip()}\n", errors)
        self.assertIn("1 missing", self.check(self.SIX[:-1], 1))

    def test_a_board_that_is_no_solution_fails_it(self):
        self.check([*self.SIX, range(6)], 1)
        self.check([*self.SIX, [1, -1, -1, -1, -1, -1]], 1)

    def test_no_boards_need_a_size(self):
        self.assertIn("no board", self.check([], 2))
        self.check([], 0, "-n 3")
        self.assertIn("2 missing, such as 1 3 0 2", self.check([], 1, "-n 4"))

    def test_it_takes_one_open_board(self):
        self.assertIn("line 5: a board of another size", self.check([*self.SIX, [0]], 2))
        self.assertIn("blocked", self.run_board("check --all -", "Qx\n..", 2)[1])
        self.assertIn("--block", self.check(self.SIX, 2, "--block 0,0"))


class Play(BoardTest):
    def test_a_game(self):
        script = "".join(f"{command}\r\n" for command, _ in GAME) + "quit\nshow\n"
        self.assertEqual(self.run_board("play -n 4 --block 3,3", script),
                         ("".join(f"{answer}\n" for _, answer in GAME), ""))

    def test_attacked_squares_are_dots_in_a_grid_that_is_still_a_board_file(self):
        grid = self.run_board("play -n 4 --place b1 --block b4", "attacked")[0]
        self.assertEqual(grid.splitlines()[:4],
                         ["3 | - x - -", "2 | - . - .", "1 | . . . -", "0 | . Q . ."])
        self.assertEqual(self.run_board("list --board -", grid)[0], "1 3 0 2\n")

    def test_a_lesson(self):
        self.assertEqual(self.run_board("play -n 4", "\n".join(command for command, _ in LESSON)),
                         ("".join(f"{answer}\n" for _, answer in LESSON), ""))

    def test_solve_keeps_the_constraints_or_proves_that_it_cannot(self):
        outcomes = set()
        for seed in range(20):
            problem, expected = random_problem(seed)
            output = self.run_board(f"play {problem}", "solve\narrays")[0]
            outcomes.add(bool(expected))
            if expected:
                columns = re.search("column of row:(.*)", output)[1]
                self.assertIn(tuple(map(int, columns.split())), expected)
            else:
                self.assertTrue(output.startswith("no: "), output)
        self.assertEqual(outcomes, {False, True})

    def test_mistakes_explain_themselves_and_lose_nothing(self):
        script = "place 0 0\nplaec 1 2\nplace 1\nplace 1 8\nremove a b\nundo 1\n\ncolumn 0"
        script += "\nplace i1"
        output, errors = self.run_board("play", script, 2)
        self.assertEqual(output, "placed 0,0\n0\n")
        self.assertRegex(errors, r"line 2: unknown command 'plaec'.*\n.*takes ROW COLUMN\n"
                                 r".*'8' is not.*0 to 7\n.*'a' is not.*\n.*line 6: undo takes"
                                 r".*\n.*'i1' is off the board")

    def test_a_board_too_large_to_count(self):
        output = self.run_board("play 4096", "place 4095 4095\ncompletions\nhint\nrow 4095")[0]
        self.assertRegex(output, r"\nunknown: counts reach size 32.*\nunknown: .*64\n4095\n")

    def test_an_interrupt_ends_the_count_but_not_the_game(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        process = self.start(f"play {ENDLESS}", stdin=terminal)
        os.write(keyboard, b"oops\nplace 0 0\ncompletions\nqueens\nquit\n")
        self.assertEqual(process.stdout.readline(), "placed 0,0\n")
        self.wait_until(lambda: signal.SIGINT in caught_signals(process.pid))
        process.send_signal(signal.SIGINT)
        self.assertEqual(self.finish(process)[0], "unknown: interrupted\n1\n")


if __name__ == "__main__":
    unittest.main()
