"""nq-count without records: a table of command lines, then threads, limits and stopping."""

import json
import os
import pty
import re
import resource
import select
import signal
import unittest

from support.counting import ENDLESS, LLVM_OPENMP, PATIENCE, SANITIZED, TOTALS, CountTest

COLUMNS_8 = [4, 8, 16, 18, 18, 16, 8, 4]
# The odd columns and then the even ones solve a board of size 40. One row is left to fill.
STAIRS_40 = " ".join(f"--place {row},{(2 * row + 1) % 40 - row // 20}" for row in range(39))

RESULTS = [
    ("", "92"),
    ("-n 15 -t 16", "2279184"),
    ("1", "1"),
    ("--size=3", "0"),
    ("4..6", "4 2\n5 10\n6 4"),
    ("-n 6..6", "6 4"),
    ("-n10 -t7 --bind cores", "724"),
    ("10 -t 5 --bind threads", "724"),
    ("12 -t 300 --bind none --no-progress", "14200"),
    ("9 --engine reference", "352"),
    ("9 --engine constrained", "352"),
    ("11 --engine backtrack --kernel portable", "2680"),
    ("11 --engine split --kernel auto", "2680"),
    ("11 --plan split-1", "2680"),
    ("11 --memory 1g", "2680"),
    ("11 --memory=512MiB --unique", "341"),
    ("11 --memory 1000T", "2680"),
    ("9 --plan constrained-1 --engine constrained", "352"),
    ("11 --engine auto --time-limit 1e6", "2680"),
    ("1..8 --unique", "1 1\n2 0\n3 0\n4 1\n5 2\n6 1\n7 6\n8 12"),
    ("13 --unique", "9233"),
    ("1..8 --symmetry half-turn", "1 1\n2 0\n3 0\n4 2\n5 2\n6 4\n7 8\n8 4"),
    ("17 --symmetry half-turn -t 3", "8152"),
    ("11..13 --symmetry quarter-turn", "11 0\n12 8\n13 8"),
    ("--by-column", "\n".join(f"{column} {count}" for column, count in enumerate(COLUMNS_8))),
    ("7 --by-column", "0 4\n1 7\n2 6\n3 6\n4 6\n5 7\n6 4"),
    ("4 --by-column --block 0,1", "0 0\n1 0\n2 1\n3 0"),
    ("4 --by-square", "0 1 1 0\n1 0 0 1\n1 0 0 1\n0 1 1 0"),
    ("4 --by-square --block 0,2", "0 1 0 0\n0 0 0 1\n1 0 0 0\n0 0 1 0"),
    ("1..2 --by-square", "1 1\n2 0 0\n2 0 0"),
    ("1..2 --by-column", "1 0 1\n2 0 0\n2 1 0"),
    ("--place 0,3", "18"),
    ("--block 0,3 --block 0,4", "56"),
    ("--place 0,0 --place 1,1", "0"),
    ("4 --light-rows 1,3", "0"),
    ("4 --light-rows 1,2", "1"),
    ("1 --light-rows=", "0"),
    (f"40 {STAIRS_40}", "1"),
]

MISTAKES = [
    ("-n 15x", "15x"), ("-n -1", "-1"), ("0", "'0'"), ("33", "33"), ("66 --place 0,0", "65 rows"),
    ("6..4", "6..4"), ("8 9", "9"), ("-n", "-n"), ("verfy", "verfy"), ("--fast", "--fast"),
    ("-t 0", "'0'"), ("-t 4097", "4097"), ("--bind sockets", "sockets"),
    ("--engine quick", "quick"), ("--kernel sse", "sse"),
    ("40 --place 0,0 --engine backtrack", "40"), ("40 --place 0,0 --plan split-1", "40"),
    ("--plan split-0", "split-1|backtrack-1"), ("--plan half-turn-1", "half-turn-1"),
    ("--plan split-1 --engine reference", "split engine"),
    ("--place 8,0", "8,0"), ("4..9 --block 5,5", "5,5"), ("--board absent.txt", "absent.txt"),
    ("--light-rows 1,8", "8"), ("--light-rows 1,1", "twice"), ("--light-rows 1,", "1,"),
    ("--light-rows ,1", ",1"), ("--light-rows 1;2", "1;2"),
    ("--unique --by-column", "--by-column"), ("--unique --place 0,0", "--place"),
    ("--unique --light-rows 0", "--light-rows"), ("--unique --shard 1/2 --record r", "--shard"),
    ("--symmetry mirror", "half-turn|quarter-turn"), ("33 --symmetry half-turn", "33"),
    ("--symmetry half-turn --place 0,0", "--place"), ("--symmetry half-turn --unique", "--unique"),
    ("--symmetry half-turn --record r", "--record"),
    ("--symmetry half-turn --engine split", "--engine"),
    ("--by-square --unique", "--by-square"), ("--by-square --by-column", "--by-square"),
    ("--progress --no-progress", "--no-progress"),
    ("--memory 0", "'0'"), ("--memory 1.5G", "1.5G"), ("--memory 8X", "8X"), ("--memory G", "'G'"),
    ("--memory -1M", "-1M"), ("--memory 1Gx", "1Gx"), ("--memory 99999999T", "99999999T"),
    ("--time-limit soon", "soon"), ("--time-limit -1", "-1"),
    ("--shard 1/2", "--record"), ("--record r --shard 5/4", "5/4"),
    ("--record r --shard 0/4", "0/4"), ("--record r --shard 1/4294967296", "4294967296"),
    ("--record r 4..5", "4..5"),
    ("--record absent/r", "absent/r"), ("--record .", "directory"),
    ("verify --max 33", "33"), ("verify 0", "'0'"), ("verify 9 --max 8", "two sizes"),
    ("info -n 8", "-n"), ("estimate -n 33", "33"),
    ("merge", "FILE"), ("merge absent.rec", "absent.rec"), ("audit r --sample 0", "'0'"),
    ("--skip r", "--record"), ("8 --record r --skip absent.rec", "absent.rec"), ("status", "FILE"),
    ("audit r --unit x", "'x'"), ("audit r --unit 1 --sample 2", "--sample"),
    ("audit absent.rec --record r", "absent.rec"), ("merge absent.rec -o r", "absent.rec"),
]


class CommandLines(CountTest):
    def test_results(self):
        for words, expected in RESULTS:
            with self.subTest(words):
                self.assert_prints(words, expected)

    def test_mistakes_get_one_line_and_leave_no_file(self):
        for words, cause in MISTAKES:
            with self.subTest(words):
                self.assertRegex(self.assert_fails(words, 2, cause), r"\Anq-count: .*\n\Z")
                self.assertEqual(list(self.directory.iterdir()), [])

    def test_every_command_has_help_and_version(self):
        for command in ("", "verify", "info", "estimate", "status", "merge", "audit"):
            self.assertIn(f"Examples:\n  nq-count {command}", self.run_count(f"{command} -h")[0])
            self.assertRegex(self.run_count(f"{command} --version")[0], r"^nq-count \d+\.")

    def test_help_opens_with_the_three_uses_and_the_threads(self):
        text = self.run_count("--help")[0]
        self.assertEqual(re.findall(r"^  nq-count (\S+)", text, re.M)[:3],
                         ["-n", "verify", "bench"])
        self.assertLess(text.index("Examples:"), text.index("Commands"))
        self.assertEqual(re.findall(r"^  (?:-., |    )(--\S+)", text, re.M)[:2],
                         ["--size", "--threads"])

    def test_a_kernel_runs_if_info_lists_it_and_is_refused_if_not(self):
        here = re.search(r"^kernels +(.*)", self.run_count("info")[0], re.M)[1].split()
        for kernel in ("portable", "avx2", "avx512", "avx512_vbmi2", "neon"):
            if kernel in here:
                self.assertIn(kernel, self.run_count(f"12 --time --kernel {kernel}")[1])
            else:
                self.assert_fails(f"--kernel {kernel}", 2, kernel)

    def test_a_board_comes_from_standard_input(self):
        (self.directory / "board").write_text("3 -1 -1 -1 -1 -1 -1 -1\n")
        with open(self.directory / "board") as board:
            self.assert_prints("--board -", 18, stdin=board)

    def test_json(self):
        words = "7..8 --json --by-column --engine backtrack --kernel portable -t 1"
        first, second = map(json.loads, self.run_count(words)[0].splitlines())
        self.assertEqual(first["count"], "40")
        self.assertGreater(second.pop("seconds"), 0)
        self.assertIn(second.pop("version"), self.run_count("--version")[0].split())
        self.assertEqual(second, {
            "n": 8, "count": "92", "engine": "backtrack", "kernel": "portable", "threads": 1,
            "known": "match", "standing": "published", "columns": list(map(str, COLUMNS_8))})
        placed = json.loads(self.run_count("--json --place 0,0")[0])
        self.assertEqual((placed["known"], placed["standing"]), (None, "unknown"))

    def test_json_says_what_was_counted(self):
        (self.directory / "board").write_text("..x.\n....\n....\n.Q..\n")
        for words, expected in (
                ("8", {}), ("--place 2,5 --place a1", {"placed": [[0, 0], [2, 5]]}),
                ("--block 1,1", {"blocked": [[1, 1]]}),
                ("--board board --block 1,0", {"placed": [[0, 1]], "blocked": [[1, 0], [3, 2]]}),
                ("--unique", {"unique": True}), ("--symmetry half-turn", {"symmetry": "half-turn"}),
                ("--light-rows 0,3", {"light_rows": [0, 3]})):
            answer = json.loads(self.run_count(f"--json {words}")[0])
            told = answer.keys() & {"placed", "blocked", "unique", "symmetry", "light_rows"}
            self.assertEqual({key: answer[key] for key in told}, expected)

    def test_squares_in_json(self):
        answer = json.loads(self.run_count("--json --by-square")[0])
        rows = [line.split() for line in self.run_count("--by-square")[0].splitlines()]
        self.assertEqual((answer["count"], answer["squares"]), ("92", rows))
        self.assertEqual(rows[0], list(map(str, COLUMNS_8)))

    def test_a_symmetric_count_is_compared_with_its_own_sequence(self):
        answer = json.loads(self.run_count("28 --symmetry quarter-turn --json")[0])
        self.assertEqual([answer[key] for key in ("count", "engine", "known", "standing")],
                         ["32896", "quarter-turn", "match", "published"])

    def test_verify(self):
        table = self.run_count("verify -n 12")[0]
        self.assertEqual(self.run_count("verify 12")[0], table)
        lines = table.splitlines()
        self.assertEqual(lines[12].split()[:6], ["12", "14200", "1787", "80", "8", "ok"])
        self.assertIn("reference", lines[8])

    @unittest.skipIf(SANITIZED, "the portable kernel would be slow")
    def test_verify_reaches_18_by_default(self):
        report = json.loads(self.run_count("verify --json")[0])
        self.assertEqual(report["sizes"][-1], {
            "n": 18, "total": "666090624", "unique": "83263591", "half_turn": "18104",
            "quarter_turn": "0", "checked": len(report["kernels"]) + 3, "wrong": 0})
        self.assertEqual((report["checked"], report["wrong"]),
                         (sum(size["checked"] for size in report["sizes"]), 0))

    def test_estimate(self):
        estimate = json.loads(self.run_count("estimate -n 20 -t 1 --json --sample-time 0.02")[0])
        self.assertTrue(0 < estimate["sampled"] < estimate["units"])
        self.assertTrue(0.02 < estimate["core_seconds"] <= estimate["seconds"] * 1.01)
        self.assertGreater(estimate["memory_bytes"], 1 << 20)
        self.assertIn("10 of 10 units", self.run_count("estimate 10 --plan reference-1")[0])
        self.assertRegex(self.run_count("estimate 12")[0], r"sample +(\d+) of \1 units")

    def test_an_estimate_by_column_is_of_the_plans_that_the_count_uses(self):
        def units(words):
            return json.loads(self.run_count(f"estimate 10 --json {words}")[0])["units"]

        self.assertEqual(units("--by-column"), units("--by-square"))
        self.assertEqual(units("--by-column --block 4,4"),
                         sum(units(f"--block 4,4 --place 0,{column}") for column in range(10)))
        self.assert_fails("estimate --by-column --by-square", 2, "by-square")

    def test_an_estimate_from_one_unit_has_no_margin(self):
        words = "estimate 20 -t 1 --sample-time 0.000001"
        estimate = json.loads(self.run_count(f"{words} --json")[0])
        self.assertEqual((estimate["sampled"], estimate["margin"]), (1, None))
        self.assertRegex(self.run_count(words)[0], r"time +[^%]* the sample is too small")
        self.assertRegex(self.run_count("estimate 12")[0], r"time .* \+/- 22% on \d+ threads?\n")

    def test_an_estimate_that_is_stopped_gives_what_it_has(self):
        output, errors = self.run_count("estimate 19 --engine backtrack --sample-time 500 --json "
                                        "--kernel portable -t 1 --time-limit 1")
        self.assertGreater(json.loads(output)["core_seconds"], 10)
        self.assertIn("time limit", errors)
        self.assert_fails(f"estimate {ENDLESS} --engine reference --time-limit 0.05", 3,
                          "before any unit")

    def test_a_failed_write_is_an_error(self):
        with open("/dev/full", "w") as full:
            self.assertIn("standard output", self.run_count("8", 4, stdout=full)[1])


def limit(kind, amount):
    return lambda: resource.setrlimit(kind, (amount, amount))


def one_cpu():
    os.sched_setaffinity(0, [max(os.sched_getaffinity(0))])


class Threads(CountTest):
    def threads(self, words="", **options):
        answer = json.loads(self.run_count(f"13 --engine backtrack --json {words}", **options)[0])
        self.assertEqual(answer["count"], str(TOTALS[13]))
        return answer["threads"]

    def test_the_environment_sets_the_default(self):
        self.assertEqual(self.threads(preexec_fn=one_cpu), 1)
        self.assertEqual(self.threads("--bind threads", preexec_fn=one_cpu), 1)
        self.assertEqual(self.threads(env={"OMP_NUM_THREADS": "5,2"}), 5)
        self.assertEqual(self.threads(env={"OMP_NUM_THREADS": "5\t"}), 5)
        self.assertEqual(self.threads("-t 3", env={"OMP_NUM_THREADS": "5"}), 3)
        self.assert_fails("8", 2, "OMP_NUM_THREADS", env={"OMP_NUM_THREADS": "5000"})

    def test_threads_share_a_unit_but_a_short_count_starts_few(self):
        self.assertEqual(json.loads(self.run_count("8 -t 64 --json")[0])["threads"], 1)
        self.assertIn("3 threads", self.run_count("19 --shard 1/99 --record a -t 3 --time")[1])

    def test_placement_by_openmp_does_not_hide_the_other_cpus(self):
        self.assertEqual(self.threads(env={"OMP_PROC_BIND": "true"}), self.threads())
        self.assertIn("OpenMP places",
                      self.run_count("--bind cores", env={"OMP_PROC_BIND": "true"})[1])

    def test_a_short_team_counts_everything(self):
        self.assertEqual(self.threads("-t 8", env={"OMP_THREAD_LIMIT": "3"}), 3)
        self.assertEqual(self.threads("-t 8", env={"OMP_MAX_ACTIVE_LEVELS": "0"}), 1)
        self.assertLessEqual(self.threads("-t 8", env={"OMP_DYNAMIC": "true"}), 8)

    def test_synthetic_topologies(self):
        env = {"HWLOC_SYNTHETIC": "package:2 core:3 pu:2"}
        self.assertIn("6 cores, 12 hardware threads", self.run_count("info", env=env)[0])
        self.assertEqual(self.threads("-t 7 --bind cores", env=env), 7)

    @unittest.skipIf(SANITIZED, "the sanitizers make frames larger")
    def test_small_stacks_are_refused_and_the_least_will_do(self):
        self.assert_fails("16 -t 2", 4, "OMP_STACKSIZE to 48K", env={"OMP_STACKSIZE": "16K"})
        least = {"OMP_STACKSIZE": "48K"}
        self.assert_prints("16 -t 2", TOTALS[16], env=least)
        self.run_count("15 -t 8 --by-square", env=least)
        self.assert_prints("10 -t 2 --engine reference", TOTALS[10], env=least)
        self.run_count("64 -t 2 --place 0,1 --time-limit 0.2", 3, env=least)

    @unittest.skipIf(SANITIZED or LLVM_OPENMP, "only libgomp ignores this spelling")
    def test_a_stack_size_that_the_runtime_ignores_takes_no_room(self):
        self.assert_prints("14 -t 4", TOTALS[14], env={"OMP_STACKSIZE": "128MB"},
                           preexec_fn=limit(resource.RLIMIT_AS, 200 << 20))

    @unittest.skipIf(SANITIZED, "the sanitizers reserve terabytes")
    def test_too_little_memory_is_a_message_and_never_a_crash(self):
        codes = set()
        variable = "KMP_STACKSIZE" if LLVM_OPENMP else "OMP_STACKSIZE"
        for mebibytes in (*range(24, 100, 3), 200, 2000):
            process = self.start("14 -t 4", env={variable: "20 M"},
                                 preexec_fn=limit(resource.RLIMIT_AS, mebibytes << 20))
            output, errors = process.communicate(timeout=PATIENCE)
            codes.add(process.returncode)
            self.assertEqual(output, "" if process.returncode else f"{TOTALS[14]}\n")
            self.assertEqual(errors.startswith("nq-count: "), process.returncode != 0, errors)
        self.assertEqual(codes, {0, 4})


class Memory(CountTest):
    def needed(self, words):
        return int(re.search(r"give --memory (\d+)M", self.assert_fails(words, 4, "memory"))[1])

    def test_too_little_is_refused_and_what_is_advised_will_do(self):
        self.run_count("17 --record q.rec --shard 1/50")
        for words in ("17 -t 3", "17 -t 3 --record q.rec", "estimate 17 -t 3",
                      "audit q.rec -t 3 --sample 3", "8 --engine reference"):
            with self.subTest(words):
                needed = self.needed(f"{words} --memory 1M")
                self.assert_fails(f"{words} --memory {needed - 1}M", 4, f"needs {needed} MiB")
                self.run_count(f"{words} --memory {needed}M")

    def test_without_t_fewer_threads_are_used(self):
        needed = self.needed("18 -t 2 --memory 1M")
        output, _ = self.run_count(f"18 --json --memory {needed}M", env={"OMP_NUM_THREADS": "8"})
        answer = json.loads(output)
        self.assertEqual(answer["count"], str(TOTALS[18]))
        self.assertIn(answer["threads"], range(2, 8))

    @unittest.skipIf(SANITIZED, "the sanitizers reserve terabytes")
    def test_ulimit_bounds_the_default_and_the_option(self):
        small = {"preexec_fn": limit(resource.RLIMIT_AS, 400 << 20)}
        shown = self.run_count("info", **small)[0]
        self.assertIn("ulimit -v leaves", shown)
        self.assertLess(int(re.search(r"default memory +(\d+) MiB", shown)[1]), 300)
        self.assert_fails(f"{ENDLESS} -t 64 --memory 100G", 4, "raise the limits", **small)


class Stopping(CountTest):
    def test_a_time_limit_prints_no_total(self):
        self.assert_fails(f"{ENDLESS} --time-limit 0.1", 3, "time limit", "--record")

    def test_a_signal_stops_every_engine_within_a_unit(self):
        for engine in ("split", "backtrack", "reference", "constrained"):
            process = self.start(f"32 --progress --engine {engine}")
            self.assertIn("0.0%", process.stderr.readline())
            process.send_signal(signal.SIGINT)
            output, errors = self.finish(process, 3)
            self.assertEqual(output, "")
            self.assertIn("SIGINT", errors)

    def test_progress_rises_to_the_end(self):
        errors = self.run_count("12 --by-column --progress")[1]
        figures = [float(figure) for figure in re.findall(r"([\d.]+)%", errors)]
        self.assertEqual(figures, sorted(set(figures)))
        self.assertEqual((figures[0], figures[-1]), (0, 100))

    def test_a_terminal_gets_a_bar_unasked(self):
        terminal, stream = pty.openpty()
        self.addCleanup(os.close, terminal)
        self.addCleanup(os.close, stream)
        self.start(str(ENDLESS), stderr=stream)
        self.assertTrue(select.select([terminal], [], [], PATIENCE)[0])
        self.assertRegex(os.read(terminal, 1000).decode(), r"^\r\[-+\] +\d+\.\d%")


if __name__ == "__main__":
    unittest.main()
