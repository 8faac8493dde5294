"""solve, sample, approximate, and check and counts past the array board's size, as programs."""

import json
import math
import os
import random
import re
import signal
import subprocess
import sys
import unittest
from itertools import permutations

from support.counting import COUNT, PEAK_KIB, SANITIZED, SLOW
from support.viewing import BOARD, BoardTest, caught_signals, solutions

LARGE = 5003  # prime, so the queens at r, 2r mod LARGE are a solution
KNIGHTS = [2 * row % LARGE for row in range(LARGE)]


def is_solution(columns):
    n = len(columns)
    return sorted(columns) == list(range(n)) and all(
        len({column + slope * row for row, column in enumerate(columns)}) == n for slope in (1, -1))


def line(columns):
    return " ".join(map(str, columns)) + "\n"


def numbers(text):
    return [int(word) for word in text.split()]


def completion(n, queens):
    return f"letting n = {n}\nletting init = {[list(queen) for queen in queens]}\n"


class LargeBoardTest(BoardTest):
    def count(self, words, code=0):
        return self.run_count(words, code, program=(COUNT,))

    def interrupt(self, process):
        self.wait_until(lambda: signal.SIGINT in caught_signals(process.pid))
        process.send_signal(signal.SIGINT)
        output, errors = self.finish(process, 3)
        self.assertIn("SIGINT", errors)
        return output


class Solve(LargeBoardTest):
    def test_each_format_is_that_of_list(self):
        for name in "columns", "grid", "json":
            words = f"-n 12 --place 0,0 --place 1,2 --place 2,4 --block 3,9 --block 3,7 " \
                    f"--format {name}"
            listed = self.run_board(f"list {words}")[0]
            for command in "solve", "sample":
                found, errors = self.run_board(f"{command} {words}")
                self.assertTrue(found and found in listed and not errors, (command, name))

    def test_large_answers_are_solutions_and_read_back(self):
        found = self.run_board("solve -n 100000 --place 99999,5000 --block 0,0")[0]
        self.assertTrue(is_solution(numbers(found)) and found.endswith(" 5000\n"))
        for words in "-n 100000", "-n 5000 --format json", "-n 150 --format grid":
            verdict = self.run_board("check -", self.run_board(f"solve {words}")[0])[0]
            self.assertEqual(verdict.split()[:2], ["solved", words.split()[1]])

    def test_the_seed_alone_decides(self):
        first, same, other = (self.run_board(f"solve 500 {words}")[0]
                              for words in ("-t 1", "-t 3 --seed 0", "--seed 1"))
        self.assertTrue(first == same != other)

    def test_no_solution(self):
        for command in "solve", "sample":
            self.assert_fails(f"{command} -n 3", 1, "no solution")
            self.assert_fails(f"{command} -n 6 --place 0,0", 1, "no solution")
            self.assert_fails(f"{command} -n 900 --place 0,0 --place 5,5", 1, "0,0 and 5,5")

    def test_giving_up_is_not_a_proof(self):
        # Only light squares are left. No search here can see that their diagonals are too few.
        (self.directory / "light").write_text(("x." * 30 + "\n" + ".x" * 30 + "\n") * 30)
        self.assert_fails("solve --board light --time-limit 0.2", 3, "gave up", "time limit")
        self.assertEqual(self.interrupt(self.start("solve --board light")), "")

    def test_mistakes(self):
        for words, cause in (("solve 10000001", "10000000"), ("solve 5000 --format grid", "4096"),
                             ("solve --seed x", "--seed"), ("solve 9000 --place 0,9000", "off the"),
                             ("sample 2001", "2000"), ("sample --limit 0", "--limit")):
            self.assert_fails(words, 2, cause)

    def test_list_points_to_solve_when_it_is_slow(self):
        process = self.start("list -n 60 --limit 1")
        self.assertIn("nq-board solve", process.stderr.readline())
        self.assertEqual(self.run_board("list -n 8 --limit 1")[1], "1 solution\n")


class Check(LargeBoardTest):
    def test_conflicts_are_those_that_a_small_board_has(self):
        queens = [(9, 9), (0, 0), (0, 7), (0, 3), (4, 4), (4, 4), (9, 3), (6, 1), (20, 31)]
        words = "check - --block 6,1 --block 7,1"
        small, large = (self.run_board(words, completion(n, queens), 1)[0]
                        .replace(f"size {n}", "").splitlines() for n in (40, 10_000_000))
        self.assertEqual((small[:2], sorted(small)), (large[:2], sorted(large)))
        self.assertGreater(len(small), 8)

    def test_forms_and_many_boards(self):
        folded = "".join(line(KNIGHTS[row:row + 20]) for row in range(0, LARGE, 20))
        for text in (line(column + 1 for column in KNIGHTS), json.dumps({"queens": KNIGHTS}),
                     folded, line(KNIGHTS).replace(" ", "\n"),
                     completion(LARGE, enumerate(KNIGHTS))):
            self.assertEqual(self.run_board("check -", text)[0],
                             f"solved\n{LARGE} queens on a board of size {LARGE}\n")
        many = line(KNIGHTS) + line([-1] + KNIGHTS[1:]) + line([2] + KNIGHTS[1:])
        self.assertRegex(self.run_board("check -", many, 1)[0], r"\Asolved\nvalid\ninvalid .*\n\Z")

    def test_limits(self):
        for words, text, cause in (
                ("check -", "letting n = 10000001\n", "10000000"),
                ("check -", "letting n = 5000\nletting diags = [[9000, 1]]\n", "4096"),
                ("draw --board - -o out.svg", line(KNIGHTS), "4096")):
            self.assertIn(cause, self.run_board(words, text, 2)[1])

    @unittest.skipIf(SANITIZED, "the sanitizers need much address space")
    def test_memory_grows_with_the_size_alone(self):
        script = 'ulimit -v 200000; "$0" solve -n 1000000 -t 1 | "$0" check -'
        done = subprocess.run(["sh", "-c", script, BOARD],
                              capture_output=True, text=True, check=True)
        self.assertEqual(done.stdout.split()[:2], ["solved", "1000000"])


class Sample(LargeBoardTest):
    def test_every_solution_turns_up(self):
        drawn = self.run_board("sample -n 8 --limit 3000 --seed 1")[0].splitlines()
        self.assertEqual((len(drawn), {tuple(numbers(one)) for one in drawn}),
                         (3000, set(solutions(8))))

    def test_without_a_seed_each_run_differs(self):
        runs = [self.run_board(f"sample -n 30 --limit 4 {words}")[0]
                for words in ("", "", "--seed 5 -t 1", "--seed 5 -t 3")]
        self.assertEqual((len(set(runs)), runs[2]), (3, runs[3]))

    def test_what_is_drawn_before_a_stop_is_whole(self):
        process = self.start("sample -n 40 --limit 1000000000", stdin=subprocess.PIPE)
        first = process.stdout.buffer.raw.read(1).decode()
        for drawn in (first + self.interrupt(process)).splitlines():
            self.assertTrue(is_solution(numbers(drawn)) and len(numbers(drawn)) == 40)

    @unittest.skipUnless(SLOW, "it waits for the search to give up")
    def test_it_says_why_it_cannot_draw_and_points_to_solve(self):
        generator = random.Random(1)
        for name, n, blocked in ("sparse", 100, 0.75), ("large", 1000, 0.6):
            (self.directory / name).write_text("".join(
                "".join(".x"[generator.random() < blocked] for _ in range(n)) + "\n"
                for _ in range(n)))
        output, errors = self.run_board("sample --board sparse --seed 1", code=3)
        self.assertRegex(output + errors, r"gave up: .*too rare.*nq-board solve")
        self.assertTrue(is_solution(numbers(self.run_board("solve --board sparse")[0])))
        process = self.start("sample --board large -t 1")
        self.assertRegex(process.stderr.readline(), "no draw yet: .*nq-board solve")


class Approximate(LargeBoardTest):
    def test_the_text_says_what_the_json_does(self):
        for words in "8 --rounds 300", "27 --rounds 20", "200 --rounds 1":
            text = self.count(f"approximate {words} --seed 3 -t 1")[0]
            found = json.loads(self.count(f"approximate {words} --seed 3 -t 2 --json")[0])
            digits, power, percent = re.fullmatch(r"(\d\.\d\d+)e(\+\d\d+) \+/- (\d+\.\d+)%\n",
                                                  text).groups()
            self.assertAlmostEqual(math.log10(float(digits)) + int(power), found["log10"],
                                   delta=found["relative_error"] / 4)
            self.assertAlmostEqual(float(percent) / 100 / found["relative_error"], 1, delta=0.06)
            self.assertEqual((found["n"], found["seed"]), (int(words.split()[0]), 3))

    def test_a_timed_run_can_be_repeated(self):
        timed = json.loads(self.count("approximate 25 --seconds 0.1 --json")[0])
        words = f"approximate 25 --rounds {timed['rounds']} --seed {timed['seed']} --json"
        self.assertEqual(json.loads(self.count(words)[0])["log10"], timed["log10"])

    def test_ranges_and_boards_without_a_solution(self):
        output, errors = self.count("approximate 1..3 --rounds 1")
        self.assertRegex(output, r"\A1 1\.0+e\+00 \+/- 0\.0+%\n2 0\n3 0\n\Z")
        self.assertIn("no solution turned up", errors)
        output, errors = self.count("approximate 50 --place 0,0 --place 1,1 --json")
        self.assertEqual((json.loads(output)["log10"], "attack" in errors), (None, True))

    def test_stopping_and_mistakes(self):
        self.assertEqual(self.interrupt(self.start("approximate 30 --seconds 900", (COUNT,))), "")
        for words, cause in (("2001", "2000"), ("--seconds 1 --rounds 1", "--rounds"),
                             ("--rounds 0", "--rounds"), ("--seconds 0", "--seconds")):
            self.assertIn(cause, self.count(f"approximate {words}", 2)[1])

    def test_it_and_estimate_name_each_other(self):
        for command, other in ("approximate", "estimate"), ("estimate", "approximate"):
            self.assertIn(f"nq-count {other}", " ".join(self.count(f"{command} --help")[0].split()))


class Completions(LargeBoardTest):
    def test_a_count_past_the_array_board(self):
        # The rows 0 to 4 and the columns 0, 2, 4, 6 and 8 are left, with few diagonals taken.
        (self.directory / "board").write_text(completion(LARGE, list(enumerate(KNIGHTS))[5:]))
        expected = sum(is_solution([2 * column for column in order] + KNIGHTS[5:])
                       for order in permutations(range(5)))
        answer = json.loads(self.count("--board board --json")[0])
        self.assertEqual((answer["n"], answer["count"], answer["known"]),
                         (LARGE, str(expected), None))
        self.assertEqual(self.count("--board board --block 5,10"),
                         ("0\n", "nq-count: the queen at 5,10 stands on a blocked square, so there "
                                 "is no solution\n"))
        for words in "--record r", "--by-square", "--by-column", "--light-rows 1", "--engine split":
            self.assertIn(words.split()[0], self.count(f"--board board {words}", 2)[1])

    def test_the_time_limit_ends_the_wait_for_a_silent_pipe(self):
        os.mkfifo(self.directory / "pipe")
        self.assertIn("time limit", self.count("--board pipe --time-limit 0.05", 3)[1])
        self.addCleanup(os.close, os.open(self.directory / "pipe", os.O_RDWR))
        errors = self.run_board("solve --board pipe --time-limit 0.05", code=3)[1]
        self.assertIn("time limit", errors)

    @unittest.skipIf(SANITIZED, "the sanitizers take memory of their own")
    def test_a_count_keeps_to_the_memory_that_it_advises(self):
        n = 1000003  # prime
        (self.directory / "board").write_text(
            line([-1] * 9 + [2 * row % n for row in range(9, n)]))
        self.assertIn("reading board", self.count("--board board --memory 10M", 4)[1])
        advice = re.search(r"--memory (\d+)M", self.count("--board board -t 1 --memory 22M", 4)[1])
        peak = subprocess.check_output([sys.executable, "-c", PEAK_KIB, COUNT, "--board", "board",
                                        "-t", "1", *advice[0].split()], cwd=self.directory)
        self.assertLess(int(peak.split()[-1]), int(advice[1]) * 1024)


if __name__ == "__main__":
    unittest.main()
