"""Every question gets the same answer, or the same cause of failure, from the programs, from C and
from Python. Only the way that a cause names an option differs."""

import json
import os
import platform
import subprocess
import sys
import unittest

from support.counting import BUILD, SANITIZED, CountTest, environment, plant

if not SANITIZED:  # Python cannot load such a library
    sys.path.insert(0, str(BUILD / "python"))
    import nqueens

FOREIGN_KERNEL = "avx2" if platform.machine() == "aarch64" else "neon"
STAIRS = " ".join(str((2 * row + 1) % 100 - row // 50) for row in range(100)).split()
FILES = {"puzzle": "..x.....\n" + "........\n" * 6 + "...Q....\n",
         "large": " ".join(STAIRS[:90] + ["-1"] * 10),
         "too-large": " ".join(STAIRS[:30] + ["-1"] * 70),
         "forty": " ".join(["0"] + ["-1"] * 39),
         "bad": "..\n.*\n", "notes": "no record\n"}

# The words of each question for the programs, and the keys of its answer if that is JSON.
COMMANDS = {"count": ("nq-count --json", "count"),
            "unique": ("nq-count --json --unique", "count"),
            "by_square": ("nq-count --json --by-square", "squares"),
            "half_turn": ("nq-count --json --symmetry half-turn", "count"),
            "quarter_turn": ("nq-count --json --symmetry quarter-turn", "count"),
            "shard": ("nq-count --shard 1/2", ""),
            "merge": ("nq-count merge --json", "count"),
            "status": ("nq-count status --json", "n units done"),
            "estimate": ("nq-count estimate --json", "memory_bytes units sampled threads"),
            "estimate_by_square": ("nq-count estimate --json --by-square",
                                   "memory_bytes units sampled threads"),
            "approximate": ("nq-count approximate --json --rounds 2",
                            "log10 relative_error rounds"),
            "list": ("nq-board list", ""),
            "solve": ("nq-board solve", ""),
            "sample": ("nq-board sample --limit 3", "")}


class Failure(Exception):
    pass


def words_of(value):
    if isinstance(value, (list, tuple)):
        return [word for part in value for word in words_of(part)]
    return [] if value is None else [f"{value:.6f}" if isinstance(value, float) else str(value)]


def run(*words):
    done = subprocess.run([BUILD / words[0], *map(str, words[1:])], capture_output=True, text=True,
                          env=environment(LD_LIBRARY_PATH=str(BUILD)))
    if done.returncode:
        raise Failure(done.stderr.splitlines()[-1].removeprefix(f"{words[0]}: "))
    return done.stdout


# Each front end gives the answer as words, and the engine, kernel and threads if it tells them.

def by_program(question, n, options):
    command, keys = COMMANDS[question]
    flags = [f"--{name}={value}" for name, value in options.items()]
    output = run(*command.split(), *([n, *flags] if n else [options["record"]]))
    if not keys:
        return output.split(), None
    told = json.loads(output)
    ran = [told["engine"], told["kernel"], told["threads"]] if "engine" in told else None
    return words_of([told[key] for key in keys.split()]), ran and words_of(ran)


def by_c(question, n, options):
    output = run("tests/client/ask", question, n, *words_of(list(options.items())))
    answer, ran = output.splitlines()
    return answer.split(), ran.split()


def by_python(question, n, options):
    reports = []
    asked = {**options, "report": reports.append}
    calls = {
        "count": lambda: (nqueens.count_recorded if "record" in asked else nqueens.count)(
            *board, **asked),
        "unique": lambda: nqueens.count(*board, unique=True, **asked),
        "by_square": lambda: nqueens.by_square(*board, **asked),
        "half_turn": lambda: nqueens.count(*board, symmetry="half-turn", **asked),
        "quarter_turn": lambda: nqueens.count(*board, symmetry="quarter_turn", **asked),
        "shard": lambda: nqueens.count_shard(*board, shard=1, shards=2, **asked),
        "merge": lambda: nqueens.merge(asked.pop("record"), **asked),
        "status": lambda: [(found := nqueens.status(asked["record"])).n, found.units, found.done],
        "estimate": lambda: [*(cost := nqueens.estimate(*board, **asked))[4:], cost.threads],
        "estimate_by_square": lambda: [
            *(cost := nqueens.estimate(*board, by_square=True, **asked))[4:], cost.threads],
        "approximate": lambda: nqueens.approximate(*board, rounds=2, **asked),
        "list": lambda: list(nqueens.solutions(*board)),
        "solve": lambda: nqueens.solve(*board, **asked),
        "sample": lambda: nqueens.sample(*board, k=3, **asked)}
    try:
        board = nqueens.read_position(asked.pop("board"), n) if "board" in asked else (n,)
        return words_of(calls[question]()), words_of([report[:3] for report in reports])
    except (ValueError, OSError, MemoryError, nqueens.CheckError) as error:
        raise Failure(error.args[-1]) from error


LIBRARIES = [by_c] if SANITIZED else [by_c, by_python]


class FrontEnds(CountTest):
    def setUp(self):
        super().setUp()
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.directory)
        for name, text in FILES.items():
            (self.directory / name).write_text(text)
        self.run_count("13 --record whole.rec -t 1")
        self.run_count("13 --record half.rec --shard 1/2")

    def assert_same(self, question, n=0, **options):
        """Returns the answer. A record named "new" is counted afresh by each front end."""
        with self.subTest(question, n=n, **options):
            answer, ran = by_program(question, n, options)
            for library in LIBRARIES:
                if options.get("record") == "new":
                    before = run("nq-count", "status", "--json", "new")
                    os.remove("new")
                theirs, their_run = library(question, n, options)
                self.assertEqual(theirs, answer, library.__name__)
                if ran:
                    self.assertEqual(their_run, ran, library.__name__)
                if options.get("record") == "new":
                    self.assertEqual(json.loads(run("nq-count", "status", "--json", "new"))["done"],
                                     json.loads(before)["done"])
            return answer

    def assert_same_cause(self, cause, question, n=0, libraries=LIBRARIES, **options):
        with self.subTest(cause):
            with self.assertRaisesRegex(Failure, cause) as program:
                by_program(question, n, options)
            for library in libraries:
                with self.assertRaises(Failure) as failure:
                    library(question, n, options)
                self.assertNotRegex(str(failure.exception), "--(engine|plan|kernel|memory)")
                # A program may go on to advise another command.
                self.assertEqual(str(failure.exception).replace("option ", "--"),
                                 str(program.exception).split("; try 'nq-")[0])

    def test_counts(self):
        self.assertEqual(self.assert_same("count", 15, threads=2), ["2279184"])
        self.assert_same("count", 10, engine="backtrack", kernel="portable", threads=3)
        self.assert_same("count", 8, board="puzzle")
        self.assertNotEqual(self.assert_same("count", 100, board="large", threads=1), ["0"])
        self.assert_same("unique", 12)
        self.assertEqual(self.assert_same("half_turn", 13), ["136"])
        self.assertEqual(self.assert_same("quarter_turn", 13, threads=1), ["8"])
        self.assert_same("by_square", 9)
        self.assert_same("by_square", 8, board="puzzle")

    def test_an_estimate(self):
        self.assert_same("estimate", 18, threads=2)
        self.assert_same("estimate", 8, board="puzzle", seed=3, threads=1)
        self.assert_same("estimate_by_square", 15, threads=2)
        self.assert_same("estimate_by_square", 8, board="puzzle", threads=1)

    def test_records(self):
        self.assert_same("count", 13, record="new", plan="split-1")
        os.remove("new")
        self.assert_same("shard", 14, record="new")
        self.assertEqual(self.assert_same("merge", record="whole.rec"), ["73712"])
        self.assert_same("status", record="half.rec")

    def test_solutions_and_chance(self):
        self.assert_same("list", 7)
        self.assert_same("list", 8, board="puzzle")
        self.assert_same("solve", 100)
        for question in "solve", "sample", "approximate":
            self.assertNotEqual(self.assert_same(question, 30, seed=1),
                                self.assert_same(question, 30, seed=2))
            self.assert_same(question, 8, board="puzzle", seed=5)

    def test_causes_in_the_options(self):
        for question in "count", "by_square", "estimate", "estimate_by_square":
            self.assert_same_cause("this CPU cannot", question, 8, kernel=FOREIGN_KERNEL)
            self.assert_same_cause("reaches size 32", question, 40, board="forty", engine="split")
        for question in "count", "unique", "estimate", "solve", "sample", "approximate":
            self.assert_same_cause("give --memory", question, 16, memory=1000, threads=1)
        self.assert_same_cause("70 rows left", "count", 100, board="too-large")
        # Python has no call that takes both, and gives None for the last.
        self.assert_same_cause("belongs to", "count", 8, [by_c], plan="split-1", engine="reference")
        self.assert_same_cause("no solution", "solve", 3, [by_c])

    def test_causes_in_files(self):
        self.assert_same_cause("bad: line 2", "count", 2, board="bad")
        self.assert_same_cause("has size 8, not 9", "solve", 9, board="puzzle")
        self.assert_same_cause("absent: No such", "list", 8, board="absent")
        self.assert_same_cause("another problem", "count", 12, record="whole.rec")
        self.assert_same_cause("drop --plan", "shard", 13, record="half.rec", plan="split-1")
        self.assert_same_cause("not a record", "status", record="notes")
        self.assert_same_cause("units are missing", "merge", 0, [by_c], record="half.rec")
        plant(self.directory / "whole.rec", 1, 0)
        self.assert_same_cause("does not divide", "merge", record="whole.rec")
        half = self.directory / "half.rec"
        half.write_text(half.read_text().replace("\nunit ", "\nunit 1"))
        self.assert_same_cause("is damaged", "count", 13, record="half.rec")


if __name__ == "__main__":
    unittest.main()
