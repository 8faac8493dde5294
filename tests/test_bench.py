"""nq-count bench and nq-bench: their output, checks and messages. No test here judges a speed."""

import json
import re
import signal
import socket
import time
import unittest
from datetime import datetime
from pathlib import Path

from support.benching import CPUS, FAULTY, BenchTest, csv_rows, faulty, on_cpus
from support.counting import BUILD, COUNT, PATIENCE

SUITE = BUILD / "nq-bench"
MACHINE_COLUMNS = "cpu,kernel,compiler,version,workload,packages,numa_nodes,cores,hardware_threads"
SAVED = {"cpu": "One", "kernel": "avx2", "compiler": "GCC 12", "version": "1.1.0",
         "workload": "N = 18 on split-2",
         "runs": [{"threads": 1, "score": 100}, {"threads": 4, "score": 380.0}]}


class Bench(BenchTest):
    def test_json_has_a_run_for_each_thread_count(self):
        report = json.loads(self.run_count("bench -t 1,3 --seconds 0.01 --json")[0])
        self.assertEqual([run["threads"] for run in report["runs"]], [1, 3])
        one, three = report["runs"]
        self.assertEqual((one["speed_up"], one["efficiency"]), (1, 1))
        self.assertAlmostEqual(three["efficiency"], three["score"] / one["score"] / 3, 3)
        self.assertGreaterEqual(one["units_checked"], 6 * 45)
        self.assertEqual((report["verdict"], report["checked"], report["wrong"]),
                         ("passed", one["units_checked"] + three["units_checked"], 0))
        for run in one, three:
            self.assertEqual(len(run["cpus"]), min(run["threads"], len(CPUS)))
            self.assertLessEqual({cpu["cpu"] for cpu in run["cpus"]}, set(CPUS))
            self.assertAlmostEqual(sum(cpu["score"] for cpu in run["cpus"]) / run["score"], 1, 3)
        self.assertEqual(report["workload"], "N = 18 on split-2")
        self.assertGreaterEqual(report["topology"]["cores"], 1)
        (self.directory / "a.json").write_text(json.dumps(report))
        self.assertRegex(self.run_count("bench --compare a.json a.json")[0], r"best .* 1\.00\n")

    def test_csv_names_the_machine_on_every_line(self):
        output, errors = self.run_count("bench -t 2 --seconds 0.01 --csv")
        rows = csv_rows(output)
        self.assertEqual([(row["threads"], row["workload"]) for row in rows],
                         [("2", "N = 18 on split-2")])
        self.assertGreater(float(rows[0]["score"]), 0)
        self.assertRegex(errors, r"passed: [1-9]\d+ results checked, 0 wrong\n$")
        self.assertEqual(",".join(rows[0]),
                         f"threads,score,speed_up,efficiency,spread,{MACHINE_COLUMNS},host,date")
        self.assert_here_and_now(rows[0])

    def test_the_slowest_and_the_fastest_cpu_are_named(self):
        output, _ = self.run_count("bench -t 3 --seconds 0.01", **faulty("core:3 pu:1", slow_cpu=1))
        slowest, fastest = re.search(
            r"with 3 threads, slowest CPU 1 scores (\d+), fastest CPU [02] scores (\d+)\n"
            r"verdict +passed: [1-9]\d+ results checked, 0 wrong\n$", output).groups()
        self.assertLess(int(slowest), int(fastest))

    def test_more_threads_than_cpus_get_a_warning(self):
        alone = {"program": on_cpus(CPUS[:1], [COUNT])}
        self.assertIn("warning: 3 threads are more than the 1 CPU ",
                      self.run_count("bench -n 8 -t 3,1", **alone)[1])
        self.assertEqual(self.run_count("bench -n 8", **alone)[1], "")

    def test_whole_counts_are_timed_at_each_thread_count(self):
        report = json.loads(self.run_count("bench -n 12 -t 2,3 --engine backtrack --json")[0])
        self.assertEqual((report["count"], report["workload"], report["measures"]),
                         ("14200", "N = 12 on backtrack-1", "whole counts"))
        two, three = report["runs"]
        self.assertEqual((two["threads"], two["speed_up"], two["efficiency"]), (2, 2, 1))
        self.assertAlmostEqual(three["efficiency"] / (2 * two["seconds"] / three["seconds"] / 3),
                               1, 3)
        row, = csv_rows(self.run_count("bench -n 8 -t 64 --csv")[0])
        self.assertEqual(",".join(row), "threads,seconds,speed_up,efficiency,threads_used,"
                                        f"{MACHINE_COLUMNS},spread,repeats,host,date")
        self.assertEqual(row["threads"], "64")
        self.assertLess(int(row["threads_used"]), 64)
        self.assertGreater(float(row["seconds"]), 0)
        self.assertIn("threads    seconds  speed-up", self.run_count("bench -n 8")[0])

    def test_a_wrong_whole_count_fails_it(self):
        output, errors = self.run_count("bench -n 15 -t 1,1 --json", 1, program=FAULTY,
                                        env={"FAULTY_CALL": "20"})
        self.assertIn("2279185", errors)
        report = json.loads(output)
        self.assertEqual((report["verdict"], report["wrong"], report["runs"]), ("failed", 1, []))
        self.assertNotIn("wrong_cpu", report)

    def test_whole_counts_are_repeated(self):
        for option, repeats in ("", 5), ("--repeat 1", 1), ("--repeat 8", 8):
            report = json.loads(self.run_count(f"bench -n 12 -t 1,1 {option} --json")[0])
            self.assertEqual((report["verdict"], report["checked"]), ("passed", 2 * repeats))
            for run in report["runs"]:
                self.assertEqual((run["repeats"], run["spread"] > 0), (repeats, repeats > 1))

    def test_by_default_a_long_count_is_repeated_less(self):
        """The first count is held up for a while. That is its time, but not the median."""
        output, _ = self.run_count("bench -n 15 -t 1 --json", **faulty(delay_ms=2100))
        run, = json.loads(output)["runs"]
        self.assertLess(run["repeats"], 5)
        if run["repeats"] > 2:
            self.assertGreater(run["spread"] * run["seconds"], 1)

    def test_a_stopped_run_reports_the_thread_count_that_it_was_in(self):
        process = self.start("bench -t 1,2 --seconds 10 --json")
        self.assertIn("1 thread, after", process.stderr.readline())
        report = json.loads(self.stop(process, by=signal.SIGTERM)[0])
        run, = report["runs"]
        self.assertEqual((report["verdict"], report["wrong"], run["threads"], run["stopped"]),
                         ("incomplete", 0, 1, True))
        self.assertGreater(run["score"], 0)
        self.assertGreaterEqual(report["checked"], 45)

    def test_stopped_whole_counts_report_those_that_were_finished(self):
        output, errors = self.stop(self.start("bench -n 16 -t 1,2 --repeat 1000 --csv"), after=0.5)
        row, = csv_rows(output)
        self.assertIn(f"incomplete: {row['repeats']} results checked, 0 wrong", errors)
        report = json.loads(self.stop(self.start("bench -n 26 --json"))[0])
        self.assertEqual((report["verdict"], report["checked"], report["runs"]),
                         ("incomplete", 0, []))

    def test_a_stopped_run_has_shown_its_heading(self):
        process = self.start("bench --seconds 9999")
        heading = [line.split()[0] for line in iter(process.stdout.readline, "\n")]
        self.assertEqual([word for word in heading if word != "core"],
                         ["cpu", "kernel", "compiler", "version", "workload", "topology", "score"])
        process.send_signal(signal.SIGINT)
        self.assertIn("verdict   incomplete", process.stdout.read())
        self.assertIn("stopped by SIGINT", self.finish(process, 3)[1])

    def test_a_wrong_unit_is_named_with_its_cpu_whenever_it_comes(self):
        cpu = CPUS[-1]
        for call, unit in ("2", 1), ("60", 14):
            with self.subTest(call):
                output, errors = self.run_count("bench -t 1 --seconds 9999 --json", 1,
                                                env={"FAULTY_CALL": call},
                                                program=on_cpus([cpu], FAULTY))
                self.assertIn(f"on CPU {cpu}, unit {unit} came to", errors)
                report = json.loads(output)
                self.assertEqual((report["verdict"], report["wrong"], report["wrong_cpu"]),
                                 ("failed", 1, cpu))

    def test_a_recount_that_is_wrong_too_blames_no_cpu(self):
        output, errors = self.run_count("bench -t 2", 1, **faulty(faulty_cpu=1, faulty_recount=24))
        self.assertIn("the recount that would name its CPU failed too", errors)
        self.assertRegex(output, r"verdict +failed: \d+ results checked, 1 wrong\n$")

    def test_the_score_is_shown_as_time_goes_on(self):
        output, errors = self.run_count("bench -t 1 --seconds 2.5 --json")
        intervals = json.loads(output)["runs"][0]["over_time"]
        self.assertGreaterEqual(len(intervals), 2)
        self.assertGreater(intervals[1]["seconds"], intervals[0]["seconds"])
        shown = re.findall(r"1 thread, after \d+ s: score (\d+),", errors)
        self.assertEqual(len(shown), len(intervals))
        self.assertAlmostEqual(int(shown[-1]), intervals[-1]["score"], delta=1)

    def test_json_says_where_and_when(self):
        self.assert_here_and_now(json.loads(self.run_count("bench -n 8 -t 1 --json")[0]))

    def assert_here_and_now(self, report):
        self.assertEqual(report["host"], socket.gethostname())
        date = datetime.strptime(report["date"], "%Y-%m-%dT%H:%M:%S%z")
        self.assertAlmostEqual(date.timestamp(), time.time(), delta=PATIENCE)

    def test_kinds_of_core_are_shown_if_there_are_several(self):
        hybrid = {"HWLOC_XMLFILE": str(Path(__file__).resolve().parent / "support/hybrid-cpu.xml")}
        for words in "info", "bench -n 8 -t 1":
            self.assertEqual(
                re.findall(r"^core kind +(.*)", self.run_count(words, env=hybrid)[0], re.M),
                ["2 cores, 2 hardware threads, IntelAtom",
                 "1 core, 2 hardware threads, IntelCore, up to 5000 MHz"])
        report = json.loads(self.run_count("bench -n 8 -t 1 --json", env=hybrid)[0])
        self.assertEqual(report["topology"]["core_kinds"][1], {
            "cores": 1, "hardware_threads": 2, "type": "IntelCore", "megahertz": 5000})
        uniform = {"HWLOC_SYNTHETIC": "core:2 pu:2"}
        self.assertNotIn("core kind", self.run_count("info", env=uniform)[0])

    def test_verify_counts_what_is_wrong(self):
        for call, words in ("1", "but 1 is published"), ("2", "failed its own check"):
            output, errors = self.run_count("verify 3 --json", 1, **faulty(faulty_call=call))
            self.assertIn(words, errors)
            report = json.loads(output)
            self.assertEqual([part["wrong"] for part in (report, *report["sizes"])], [1, 1, 0, 0])
        self.assertIn("Some counts are WRONG",
                      self.run_count("verify 3", 1, **faulty(faulty_call=2))[0])

    def compare(self, other, code=0):
        (self.directory / "a.json").write_text(json.dumps(SAVED))
        (self.directory / "b.json").write_text(other if isinstance(other, str) else
                                               json.dumps({**SAVED, **other}, indent=1))
        return self.run_count("bench --compare a.json b.json", code)

    def test_comparing_lines_up_thread_counts(self):
        runs = [{"threads": 8, "score": 760}, {"threads": 1, "score": 150}]
        out, err = self.compare({"cpu": "Two\x1b[2J", "runs": runs})
        self.assertEqual(err, "")
        self.assertIn("Two?[2J", out)
        self.assertEqual([line.split() for line in out.splitlines()[-4:]],
                         [["1", "100", "150", "1.50"], ["4", "380", "-"], ["8", "-", "760"],
                          ["best", "380", "760", "2.00"]])

    def test_comparing_warns_of_other_versions_and_workloads(self):
        for key in "version", "workload":
            self.assertIn(f"the {key}s differ", self.compare({key: "other"})[1])
        self.assertIn("the run in b.json failed", self.compare({"wrong": 1})[1])

    def test_comparing_names_what_is_wrong_with_a_file(self):
        for other, words in (("threads,score\n", "b.json:1"), ("[]", "no result"),
                             ({"measures": "stress"}, "from --stress"),
                             ({"runs": []}, '"runs"'), ({"runs": [{"threads": 1}]}, '"score"')):
            self.assertIn(words, self.compare(other, 2)[1])

    def test_seconds_may_be_given_in_other_units(self):
        for text, seconds in ("90s", 90), ("30m", 1800), ("12h", 43200), ("2d", 172800), \
                             ("1.5h", 5400), ("1e2", 100):
            process = self.start(f"bench -t 1 --seconds {text} --json")
            self.assertEqual(json.loads(self.stop(process)[0])["seconds"], seconds)
        for text in "m", "0d", "-1h", "1h30m", "5ms", "2D", "1w", "0x1d", "infd", "1e308d", "1e":
            self.assert_fails(f"bench --seconds {text}", 2, f"'{text}'", "90s, 30m, 12h or 2d")

    def test_every_option_of_seconds_takes_units_and_says_so(self):
        self.run_count("8 --record q.rec")
        for program, words in (("nq-count", "--time-limit 2d"),
                               ("nq-count", "estimate 8 --sample-time 30m"),
                               ("nq-count", "approximate 8 --seconds 0.01s"),
                               ("nq-count", "status q.rec --stalled-after 12h"),
                               ("nq-board", "solve --time-limit 90s")):
            with self.subTest(words):
                run = {"program": (str(BUILD / program),)}
                self.run_count(words, **run)
                self.assertRegex(self.run_count(f"{words} --help", **run)[0],
                                 rf"{words.split()[-2]} SECONDS(.*\n {{26}})+.*90s, 30m, 12h or 2d")

    def test_bad_usage(self):
        for words in ("-t 0", "-t 1,,2", "-t 1,", "-t 2x", "-t 4097", "--json --csv", "18",
                      "-n 0", "-n 33", "-n 8 --seconds 1", "--engine split", "--compare a b -n 8",
                      "--compare a.json", "--compare a.json b.json", "--compare a b -t 1",
                      "--repeat 2", "-n 8 --repeat 0", "-n 8 --repeat 1001", "--memory 1G",
                      "--stress -n 8", "--stress -t 1,2", "--stress --compare a b"):
            with self.subTest(words):
                self.assert_fails(f"bench {words}", 2)

    @unittest.skipUnless(SUITE.exists(), "nq-bench was left out")
    def test_unlike_cases_of_the_suite_share_one_json_and_one_csv(self):
        cases = "kernel/frontier/portable|engine/.*/12|job/(solve|list)"
        words = f"--benchmark_filter={cases} --benchmark_min_time=0.001"
        out, _ = self.run_count(f"{words} --benchmark_format=csv --benchmark_out=b.json",
                                program=(str(SUITE),))
        saved = json.loads((self.directory / "b.json").read_text())["benchmarks"]
        self.assertEqual([row["name"] for row in csv_rows(out)], [case["name"] for case in saved])
        self.assertGreaterEqual(len(saved), 8)

    @unittest.skipUnless(SUITE.exists(), "nq-bench was left out")
    def test_the_small_calls_are_checked_and_timed(self):
        out, _ = self.run_count("--benchmark_filter=call/ --benchmark_min_time=0.01",
                                program=(str(SUITE),))
        self.assertRegex(out, r"(?s)call/count/8/.*call/complete/12/")


if __name__ == "__main__":
    unittest.main()
