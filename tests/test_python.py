"""The module nqueens, as built in $BUILD/python."""

import ast
import copy
import ctypes
import doctest
import errno
import fcntl
import importlib.util
import inspect
import itertools
import json
import locale
import os
import pickle
import re
import shlex
import signal
import subprocess
import sys
import threading
import unittest
from pathlib import Path
from unittest import mock
from xml.etree import ElementTree

from support.counting import (BUILD, ENDLESS, PATIENCE, SANITIZED, TOTALS, CountTest, plant,
                              unit_lines)

if SANITIZED:
    print("Skipped: Python cannot load a library that is built with sanitizers")
    sys.exit()
sys.path.insert(0, str(BUILD / "python"))

import nqueens  # noqa: E402
from nqueens import _abi  # noqa: E402

ROOT = Path(__file__).resolve().parent.parent

# All but two queens on one colour, which they would crowd; but no search can prove that in time.
HOPELESS = 42, [], [(row, column) for row in range(42) for column in range(42)
                    if (row + column) % 2 != (row < 2)]


def by_permutations(n, placed=(), blocked=()):
    return [columns for columns in itertools.permutations(range(n))
            if len({row + column for row, column in enumerate(columns)}) == n
            and len({row - column for row, column in enumerate(columns)}) == n
            and all(columns[row] == column for row, column in placed)
            and all(columns[row] != column for row, column in blocked)]


class Binding(CountTest):
    def test_the_structs_and_constants_are_the_headers(self):
        claims = [f"NQ_{status.name} == {status.value}" for status in _abi.Status]
        claims += [f"NQ_{kind}_{name.upper().replace(' ', '_')} == {number}"
                   for kind, names in (("BIND", _abi.BINDS), ("SEQUENCE", _abi.SEQUENCES),
                                       ("SHARD", _abi.SHARD_STATES))
                   for number, name in enumerate(names)]
        claims += [f"NQ_{name} == {value}" for name, value in vars(_abi).items()
                   if isinstance(value, int)]
        for struct in ctypes.Structure.__subclasses__():
            if struct.__module__ != _abi.__name__:
                continue
            name = struct.__name__
            claims.append(f"sizeof({name}) == {ctypes.sizeof(struct)}")
            for field, kind in struct._fields_:
                claims += [f"offsetof({name}, {field}) == {getattr(struct, field).offset}",
                           f"sizeof((({name} *)0)->{field}) == {ctypes.sizeof(kind)}"]
        self.assertIn("offsetof(nq_options, threads) == 8", claims)
        source = "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims)
        subprocess.run([*shlex.split(os.environ.get("CC", "cc")), "-fsyntax-only", "-include",
                        ROOT / "src/nqueens.h", "-xc", "-"], input=source, text=True, check=True)

    def test_every_function_is_bound_with_its_number_of_parameters(self):
        declared = re.findall(r"NQ_API [^(]*\b(nq_\w+)\(([^)]*)\)",
                              (ROOT / "src/nqueens.h").read_text())
        expected = {name: 0 if parameters == "void" else parameters.count(",") + 1
                    for name, parameters in declared if name != "nq_decimal"}
        self.assertEqual({name: len(types) - 1 for name, types in _abi.PROTOTYPES.items()},
                         expected)

    def test_the_examples_of_its_help(self):
        results = [doctest.testmod(module) for name, module in list(sys.modules.items())
                   if name.startswith("nqueens.")]
        self.assertEqual(sum(result.failed for result in results), 0)
        self.assertGreater(sum(result.attempted for result in results), 0)

    def test_the_examples_of_the_manual(self):
        page = (ROOT / "docs/python.md").read_text()
        session = "\n".join(re.findall(r"^```pycon\n(.*?)^```", page, re.M | re.S))
        examples = doctest.DocTestParser().get_doctest(session, {}, "python.md", None, 0)
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.directory)
        result = doctest.DocTestRunner().run(examples)
        self.assertEqual((result.failed, result.attempted), (0, page.count("\n>>> ")))

    def test_the_calls_in_the_manuals_table_fit_their_signatures(self):
        rows = re.findall(r"^\| (.*?) \|", (ROOT / "docs/python.md").read_text(), re.M)
        calls = [ast.parse(text, mode="eval").body
                 for text in re.findall(r"`(\w+\(.*?\))`", "".join(rows))]
        self.assertGreater(len(calls), 10)
        for call in calls:
            inspect.signature(getattr(nqueens, call.func.id)).bind(
                *call.args, **{keyword.arg: None for keyword in call.keywords})

    def test_the_manuals_heat_map(self):
        script, = re.findall(r"^```python\n(.*?)^```", (ROOT / "docs/python.md").read_text(),
                             re.M | re.S)
        # Debian's packages are for its own interpreter, which need not be the one in use.
        python = sys.executable if importlib.util.find_spec("matplotlib") else "/usr/bin/python3"
        self.run_count("", program=[python, "-B", "-c", script],
                       env={"PYTHONPATH": str(BUILD / "python"), "MPLBACKEND": "agg"})
        self.assertEqual((self.directory / "squares.png").read_bytes()[:4], b"\x89PNG")

    def test_counts_pass_64_bits(self):
        self.assertEqual(nqueens.published(29), (28898919943828158328, "one report"))
        self.assertIsNone(nqueens.published(30))
        self.assertEqual(nqueens.published(30, "half_turn").standing, "published")


class Counting(CountTest):
    def test_totals_with_every_option(self):
        self.assertEqual(nqueens.count(15), TOTALS[15])
        self.assertEqual(nqueens.count(12, threads=3, memory=200 << 20, bind="cores",
                                       engine="backtrack", kernel="portable"), TOTALS[12])
        self.assertEqual(nqueens.count(12, unique=True), nqueens.published(12, "unique").value)
        self.assertEqual(nqueens.count(8, placed=iter([[0, 3]]), blocked={(1, 1)}),
                         len(by_permutations(8, [(0, 3)], [(1, 1)])))

    def test_counts_by_square(self):
        board = 7, [(2, 3)], [(0, 0)]
        self.assertEqual(nqueens.by_square(*board),
                         [[sum(columns[row] == column for columns in by_permutations(*board))
                           for column in range(7)] for row in range(7)])

    def test_an_estimate(self):
        cost = nqueens.estimate(13, threads=1, memory=1 << 30)
        self.assertEqual((cost.sampled, cost.threads), (cost.units, 1))
        self.assertTrue(cost.core_seconds > 0 and 0 < cost.memory <= 1 << 30)
        self.assertRaisesRegex(ValueError, "-1 seconds", nqueens.estimate, seconds=-1)

    def test_symmetric_counts_in_either_spelling(self):
        for name, expected in (("half-turn", 80), ("half_turn", 80), ("quarter-turn", 8),
                               ("quarter_turn", 8)):
            self.assertEqual(nqueens.count(12, symmetry=name), expected)
            self.assertEqual(nqueens.published(12, name).value, expected)

    def test_a_board_stands_for_the_size_and_the_queens(self):
        queens, blocked = [(0, 3)], [(1, 1)]
        board, expected = nqueens.Board(8, queens), by_permutations(8, queens, blocked)
        record = self.directory / "board.rec"
        self.assertEqual(nqueens.count(board, blocked=blocked), len(expected))
        self.assertEqual(nqueens.count_recorded(board, blocked=blocked, record=record),
                         len(expected))
        nqueens.count_shard(board, blocked=blocked, record=record, shard=1, shards=1)
        self.assertEqual(list(nqueens.solutions(board, blocked=blocked)), expected)
        self.assertIn(nqueens.solve(board, blocked=blocked), expected)
        self.assertIn(nqueens.sample(board, blocked=blocked)[0], expected)
        self.assertEqual(nqueens.by_square(board), nqueens.by_square(8, queens))
        self.assertEqual(nqueens.estimate(board).units, nqueens.estimate(8, queens).units)
        self.assertEqual(nqueens.approximate(board, rounds=1, seed=1),
                         nqueens.approximate(8, queens, rounds=1, seed=1))
        self.assertEqual(nqueens.count(nqueens.Board(8, [(0, 0), (0, 5)])), 0)
        self.assertRaisesRegex(TypeError, "blocked=", nqueens.count, board, blocked)

    def test_an_approximation_is_the_programs(self):
        found = nqueens.approximate(30, [(0, 0)], rounds=3, seed=5)
        told = json.loads(self.run_count("approximate 30 --place a1 --rounds 3 --seed 5 --json")[0])
        for key, value in found._asdict().items():
            self.assertAlmostEqual(value, told[key])

    def test_a_failure_is_an_exception_that_names_the_cause(self):
        for kind, cause, arguments in (
                (ValueError, "size 33", {"n": 33}),
                (ValueError, "out of range", {"n": 2**32 + 8}),
                (ValueError, "out of range", {"placed": [(2**32, 0)]}),
                (ValueError, "out of range", {"memory": -1}),
                (ValueError, "8,0 is off the board", {"blocked": [(8, 0)]}),
                (ValueError, "-1 threads", {"threads": -1}),
                (ValueError, "'quick'", {"engine": "quick"}),
                (ValueError, "null", {"engine": "split\0"}),
                (ValueError, "none, cores, threads", {"bind": "all"}),
                (ValueError, "half-turn or quarter-turn", {"symmetry": "total"}),
                (ValueError, "one of them", {"symmetry": "half-turn", "unique": True}),
                (ValueError, "no squares", {"symmetry": "half-turn", "placed": [(0, 1)]}),
                (ValueError, "engine", {"symmetry": "half-turn", "engine": "split"}),
                (TypeError, "float", {"n": 8.0}),
                (MemoryError, "needs", {"n": 16, "memory": 1000})):
            with self.subTest(arguments), self.assertRaisesRegex(kind, cause):
                nqueens.count(**arguments)

    def test_progress_runs_on_the_callers_thread_and_ends_at_one(self):
        seen = []
        nqueens.count(14, progress=lambda done: seen.append((done, threading.get_ident())))
        self.assertEqual(seen, sorted(seen))
        self.assertEqual(seen[-1], (1, threading.get_ident()))


class Stopping(CountTest):
    ENDLESS_CALLS = (
        lambda: nqueens.count(ENDLESS),
        lambda: nqueens.by_square(ENDLESS),
        lambda: nqueens.estimate(ENDLESS, seconds=PATIENCE),
        lambda: nqueens.approximate(1000, seconds=PATIENCE),
        lambda: nqueens.sample(1000, k=10**9),
        lambda: nqueens.solve(*HOPELESS),
        lambda: next(nqueens.solutions(64, [(0, 0)])),
    )

    def test_ctrl_c_stops_every_long_call_and_the_next_works(self):
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for number, call in enumerate(self.ENDLESS_CALLS):
            timer = threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT))
            self.addCleanup(timer.cancel)
            with self.assertRaises(KeyboardInterrupt, msg=f"call {number}"):
                timer.start()
                call()
            self.wait_until(lambda: threading.active_count() == 1)
            self.assertEqual(nqueens.count(8), 92)

    def test_a_time_limit(self):
        self.assertRaises(TimeoutError, nqueens.solve, *HOPELESS, time_limit=0.1)
        record, shard = self.directory / "endless.rec", self.directory / "shard.rec"
        for call, *arguments, more in (
                (nqueens.count, ENDLESS, {}), (nqueens.by_square, ENDLESS, {}),
                (nqueens.count, 32, {"symmetry": "half-turn"}), (nqueens.estimate, ENDLESS, {}),
                (nqueens.count_recorded, ENDLESS, {"record": record}),
                (nqueens.count_shard, ENDLESS, {"record": shard, "shard": 1, "shards": 2}),
                (nqueens.resume, record, {}),
                (nqueens.approximate, 1000, {}), (nqueens.sample, 1000, {"k": 10**9})):
            with self.subTest(call.__name__), self.assertRaises(TimeoutError):
                call(*arguments, time_limit=0.05, **more)
        self.assertEqual(nqueens.count(8, time_limit=PATIENCE), 92)

    def test_an_exception_from_progress_is_the_callers(self):
        with self.assertRaises(ZeroDivisionError):
            nqueens.count(ENDLESS, progress=lambda done: 1 / 0)


class Solutions(CountTest):
    def test_they_are_all_there_and_in_order_across_batches(self):
        for board in (1,), (3,), (8,), (8, [(4, 2)], [(0, 0), (7, 3)]), (8, [(0, 0), (1, 1)]):
            self.assertEqual(list(nqueens.solutions(*board)), by_permutations(*board))
        found = list(nqueens.solutions(12))
        self.assertEqual((len(found), found), (TOTALS[12], sorted(set(found))))

    def test_they_are_lazy_and_leave_nothing_running(self):
        one, other = nqueens.solutions(20), nqueens.solutions(20)
        first = list(itertools.islice(one, 30))
        self.assertEqual(next(other), first[0])
        self.assertTrue(all(nqueens.Board(20, enumerate(columns)).is_solved for columns in first))
        self.wait_until(lambda: threading.active_count() == 1)

    def test_one_solution_of_a_large_board_and_its_completions(self):
        columns = nqueens.solve(1000, placed=[(7, 11)], blocked=[(0, 0)])
        self.assertTrue(columns[7] == 11 and nqueens.Board(1000, enumerate(columns)).is_solved)
        self.assertEqual(nqueens.count(1000, list(enumerate(columns))[1:]), 1)
        self.assertIsNone(nqueens.solve(1000, placed=[(0, 0), (5, 5)]))

    def test_samples_follow_their_seed(self):
        self.assertEqual(set(nqueens.sample(6, k=200, seed=1)), set(by_permutations(6)))
        self.assertEqual(nqueens.sample(24, k=5, seed=2, threads=1),
                         nqueens.sample(24, k=5, seed=2, threads=3))
        self.assertNotEqual(nqueens.sample(24, k=5), nqueens.sample(24, k=5))
        self.assertEqual(nqueens.sample(3), [])

    def test_a_bad_size(self):
        for size in -1, 10**9:
            self.assertRaisesRegex(ValueError, f"size {size}", nqueens.solve, size)
        with self.assertRaisesRegex(ValueError, "size 0"):
            next(nqueens.solutions(0))


class Records(CountTest):
    def setUp(self):
        super().setUp()
        self.parts = [self.directory / f"{shard}.rec" for shard in (1, 2, 3)]

    def test_a_stopped_count_is_resumed_by_either_the_module_or_the_program(self):
        def stop_once_saved(done):
            if unit_lines(self.record):
                raise KeyboardInterrupt
        with self.assertRaises(KeyboardInterrupt):
            nqueens.count_recorded(21, record=self.record, threads=1, progress=stop_once_saved)
        stopped = nqueens.status(self.record)
        self.assertEqual((stopped.done, stopped.shards[0].state),
                         (len(unit_lines(self.record)), "stopped"))
        nqueens.count_shard(14, record=self.parts[0], shard=1, shards=2, plan="split-1")
        self.assert_prints("14 --record 1.rec", TOTALS[14])
        self.run_count("14 --record 2.rec --shard 1/2")
        with self.assertWarnsRegex(UserWarning, "shard 1/2"):
            self.assertEqual(nqueens.count_recorded(14, record=self.parts[1]), TOTALS[14])

    def test_a_campaign(self):
        board = 15, [(0, 3)], [(5, 5)]
        for shard in 1, 2:
            nqueens.count_shard(*board, record=self.parts[shard - 1], shard=shard, shards=3)
        campaign = nqueens.status(self.parts[:2])
        self.assertEqual([(shard.state, shard.host) for shard in campaign.shards],
                         [("finished", os.uname().nodename)] * 2 + [("not begun", None)])
        told = json.loads(self.run_count("status 1.rec 2.rec --json")[0])
        for key in set(campaign._fields) - {"shards"}:
            self.assertAlmostEqual(getattr(campaign, key), told[key], 3, key)

        self.assertIsNone(nqueens.merge(self.parts[:2], output=self.record))
        total = nqueens.count(*board)
        self.assertEqual(nqueens.count_recorded(*board, record=self.parts[2], skip=self.record),
                         total)
        self.assertEqual(len(unit_lines(self.parts[2])), campaign.shards[2].units)
        self.assertEqual(nqueens.merge(self.directory.glob("*.rec")), total)

    def test_counts_by_square_and_a_record_alone(self):
        self.run_count("13 --by-square --shard 1/2 --record 1.rec")
        self.parts[0].write_text("".join(self.parts[0].read_text().splitlines(True)[:4]))
        self.assertIsNone(nqueens.resume(self.parts[0]))
        self.assertIsNone(nqueens.merge_by_square(self.directory))
        nqueens.count_shard(13, record=self.parts[1], shard=2, shards=2, by_square=True)
        self.assertEqual(nqueens.merge_by_square(self.directory, output=self.record),
                         nqueens.by_square(13))
        self.assertEqual(nqueens.resume(self.record), TOTALS[13])
        self.assertRaises(FileNotFoundError, nqueens.resume, self.parts[2])
        nqueens.count_recorded(8, record=self.parts[2])
        self.assertRaisesRegex(ValueError, "a total", nqueens.merge_by_square, self.parts[2])

    def test_a_child_forked_during_a_count_keeps_no_lock(self):
        children = []

        def fork_and_stop(done):
            if self.record.exists():
                children.append(os.fork())
                while not children[0]:
                    signal.pause()
                self.addCleanup(os.waitpid, children[0], 0)
                self.addCleanup(os.kill, children[0], signal.SIGKILL)
                raise KeyboardInterrupt
        with self.assertRaises(KeyboardInterrupt):
            nqueens.count_recorded(ENDLESS, record=self.record, threads=1, progress=fork_and_stop)
        self.assert_fails("--record q.rec -t 1 --time-limit 0.1", 3, "time limit")

    def test_the_directory_may_change_during_a_count(self):
        def leave(done):
            if self.record.exists():
                os.chdir("/")
                places.append(done)
        places = []
        self.addCleanup(os.chdir, os.getcwd())
        os.chdir(self.directory)
        self.assertEqual(nqueens.count_recorded(18, record="q.rec", threads=1, progress=leave,
                                                kernel="portable"), TOTALS[18])
        self.assertLess(places[0], 1)
        self.assert_prints("merge q.rec", TOTALS[18])

    def test_faults_are_exceptions(self):
        nqueens.count_recorded(10, record=self.record)
        with self.assertRaisesRegex(ValueError, "another problem"):
            nqueens.count_recorded(11, record=self.record)
        with self.assertRaisesRegex(ValueError, "shard 0 of 2"):
            nqueens.count_shard(10, record=self.record, shard=0, shards=2)
        with self.assertRaisesRegex(ValueError, "no plan named"):
            nqueens.count_recorded(10, record=self.record, plan="split-0")
        self.assertRaisesRegex(ValueError, "no record", nqueens.merge, [])
        self.assertRaises(FileNotFoundError, nqueens.status, self.parts)
        with open(self.record) as held:
            fcntl.lockf(held, fcntl.LOCK_SH)
            self.assertRaises(BlockingIOError, nqueens.count_recorded, 10, record=self.record)
        self.parts[0].touch()
        with self.assertWarnsRegex(UserWarning, "no header yet") as caught:
            self.assertEqual(nqueens.merge([self.parts[0], self.record]), TOTALS[10])
        self.assertEqual(caught.filename, __file__)
        self.record.write_text(self.record.read_text().replace("\nunit ", "\nunit 1", 1))
        with self.assertRaisesRegex(nqueens.CheckError, r"q.rec: line \d is damaged"):
            nqueens.merge(self.record)
        self.assertEqual(nqueens.status(self.record).damaged, 1)

    def test_a_total_that_contradicts_the_published_one_is_no_result(self):
        nqueens.count_recorded(10, record=self.record, plan="split-2")
        plant(self.record, 96)
        for call in (nqueens.merge, nqueens.resume,
                     lambda record: nqueens.count_recorded(10, record=record)):
            self.assertRaisesRegex(nqueens.CheckError, "732 .* 724", call, self.record)

    def test_a_run_that_was_caught_out(self):
        total = nqueens.count_recorded(10, [(1, 2)], record=self.record)
        nqueens.count_shard(10, [(1, 2)], record=self.parts[0], shard=1, shards=2)
        standing = nqueens.status([self.record, self.parts[0]])
        self.assertEqual(([shard.confirmed for shard in standing.shards], standing.suspect,
                          standing.confirmed_elsewhere), ([standing.shards[0].units, 0], 0, 0))
        plant(self.record, 96, 0)
        self.run_count("audit q.rec --sample all --repair")
        self.assertEqual(nqueens.status(self.record).suspect, standing.units)
        self.assertIsNone(nqueens.merge(self.record))
        with self.assertWarnsRegex(UserWarning, "is suspect"):
            self.assertEqual(nqueens.resume(self.record), total)


class Boards(CountTest):
    def read(self, content, *arguments, **options):
        path = self.directory / "bôard.txt"
        path.write_text(content)
        return nqueens.read_position(path, *arguments, **options)

    def test_board_files(self):
        self.assertEqual(self.read("..x\n...\n.Q.\n"), (3, [(0, 1)], [(2, 2)]))
        self.assertEqual(self.read("o*\nXo\n", legend={"X": "queen", "o": "empty", "*": "blocked"}),
                         (2, [(0, 0)], [(1, 1)]))
        self.assertEqual(self.read("c1 f2", 10), (10, [(0, 2), (1, 5)], []))
        self.assertEqual(self.read("n = 4 diags = [[1,1],[3,1]]", first_diagonals=1).blocked,
                         [(0, 1), (1, 0)])
        with self.assertWarnsRegex(UserWarning, "X=queen"):
            self.read(".X\n..\n")

    @unittest.skipUnless(Path("/usr/share/i18n/locales/tr_TR").exists(), "no Turkish locale")
    def test_letter_case_does_not_go_by_the_locale(self):
        subprocess.run(["localedef", "-i", "tr_TR", "-f", "UTF-8", self.directory / "tr_TR.UTF-8"],
                       check=True)
        self.addCleanup(locale.setlocale, locale.LC_ALL, locale.setlocale(locale.LC_ALL))
        with mock.patch.dict(os.environ, LOCPATH=str(self.directory)):
            locale.setlocale(locale.LC_ALL, "tr_TR.UTF-8")
        self.assertEqual(self.read("SIZE = 2 DIAGS = [[0,1]]"), (2, [], [(0, 0)]))
        self.assertEqual(self.read("N = 2.0 INIT = [[0,1]]"), (2, [(0, 1)], []))

    def test_bad_board_files(self):
        with self.assertRaisesRegex(ValueError, r"bôard.txt: line 2: .*'\*'.* option legend '"):
            self.read("..\n.*\n")
        with self.assertRaisesRegex(ValueError, "has size 4, not 5"):
            self.read("1 3 0 2", 5)
        with self.assertRaisesRegex(ValueError, "X=king"):
            self.read("1 3 0 2", legend={"X": "king"})
        for path, error in (self.directory / "absent", errno.ENOENT), ("/", errno.EISDIR):
            with self.assertRaises(OSError) as caught:
                nqueens.read_position(path)
            self.assertEqual(caught.exception.errno, error)

    def test_the_array_board(self):
        board = nqueens.Board(4)
        board.place(0, 1)
        before = board.copy()
        for move in (2, 1), (4, 0), (-1, 0):
            self.assertRaises(ValueError, board.place, *move)
        board.force(2, 1)
        self.assertRaisesRegex(ValueError, "several", board.row_of, 1)
        self.assertEqual((board.n, board.queens, board.is_valid, board.column_of(2),
                          board.column_of(1), board.has_queen(2, 1), board.row_has_queen(2),
                          board.column_has_queen(2)), (4, 2, False, 1, None, True, True, False))
        board.remove(2, 1)
        self.assertEqual(str(board), str(before))
        self.assertIn("0 | - Q - -", str(board))

    def test_boards_are_compared_copied_and_pickled(self):
        placed = [(0, 1), (0, 3), (2, 1)]
        board = nqueens.Board(4, placed)
        self.assertEqual(board, nqueens.Board(4, reversed(placed)))
        for other in nqueens.Board(5, placed), nqueens.Board(4, [(0, 0), *placed[1:]]), placed:
            self.assertNotEqual(board, other)
        for twin in copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board)):
            self.assertEqual(twin, board)
            twin.remove(0, 3)
            self.assertEqual(repr(twin), "Board(4, [(0, 1), (2, 1)])")
            self.assertTrue(board.has_queen(0, 3))

    def test_a_board_has_a_picture_with_row_0_at_the_bottom(self):
        picture = ElementTree.fromstring(nqueens.Board(5, [(0, 1), (3, 4)])._repr_svg_())
        self.assertEqual([(int(float(queen.get("x"))), int(float(queen.get("y"))))
                          for queen in picture.findall("{*}text")], [(1, 4), (4, 1)])


if __name__ == "__main__":
    unittest.main()
