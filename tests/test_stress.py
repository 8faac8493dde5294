"""nq-count bench --stress: its verdicts, and which CPU it blames. No test here judges a speed."""

import json
import re
import signal
import unittest

from support.benching import CPUS, FAULTY, BenchTest, csv_rows, faulty, on_cpus
from support.counting import COUNT, SANITIZED, SLOW

MEBIBYTE = 1 << 20
WARM_UP_SIZE = 18


class Stress(BenchTest):
    def run_to_a_verdict(self, words, **options):
        """Gives a busy machine more and more time, until the test has checked every CPU."""
        for seconds in 1, 4, 16, 64:
            process = self.start(f"bench --stress --seconds {seconds} {words}", **options)
            if process.wait() != 3:
                break
        return process

    def assert_blames(self, cpu, words, **options):
        output, errors = self.run_count(f"bench --stress {words} --json", 1, **options)
        report = json.loads(output)
        self.assertEqual((report["verdict"], report.get("wrong_cpu")), ("failed", cpu))
        self.assertGreaterEqual(report["wrong"], 1)
        self.assertEqual(re.findall(r"on CPU (\d+),", errors), [] if cpu is None else [str(cpu)])
        return errors

    def test_a_sound_machine_passes_with_units_checked_on_every_cpu(self):
        process = self.run_to_a_verdict("--json", program=on_cpus(CPUS[:2], [COUNT]),
                                        env={"OMP_PROC_BIND": "master", "OMP_NUM_THREADS": "1"})
        report = json.loads(self.finish(process)[0])
        self.assertEqual((report["verdict"], report["wrong"], report["threads"]),
                         ("passed", 0, len(CPUS[:2])))
        self.assertGreater(report["units_checked"], 0)
        self.assertEqual(report["checked"], 2 * report["units_checked"])
        self.assertEqual({cpu["cpu"]: cpu["units_checked"] for cpu in report["cpus"]},
                         dict.fromkeys(CPUS[:2], report["units_checked"]))
        self.assertGreaterEqual(report["seconds"], 1)
        self.assertGreater(report["peak_memory_bytes"], 4 * MEBIBYTE)

    def test_one_cpu_passes_with_a_caution(self):
        output, errors = self.finish(
            self.run_to_a_verdict("-t 2", program=on_cpus(CPUS[:1], [COUNT])))
        self.assertIn("2 threads are more than the 1 CPU", errors)
        self.assertRegex(output, r"load +2 threads on 1 CPU, .*\nmemory .*\n"
                                 r"units +[1-9]\d* checked, all on one CPU.*\nverdict +passed: ")

    def test_it_does_not_pass_if_nothing_was_checked(self):
        output, errors = self.run_count("bench --stress --seconds 0.001 --csv", 3)
        row, = csv_rows(output)
        self.assertEqual((row["verdict"], row["units_checked"]), ("incomplete", "0"))
        self.assertEqual(list(row)[-2:], ["host", "date"])
        self.assertIn("give more --seconds", errors)

    def test_nor_if_one_cpu_was_not(self):
        output, errors = self.run_count("bench --stress -t 3 --seconds 0.6 --json", 3,
                                        **faulty("core:3 pu:1", stuck_cpu=2))
        self.assertEqual(json.loads(output)["cpus"][2], {"cpu": 2, "units_checked": 0})
        self.assertRegex(errors, "no unit checked on [13] of 3 CPUs")

    def test_of_two_real_cpus_the_one_whose_fault_repeats_is_named(self):
        for cpu in CPUS[:2]:
            self.assert_blames(cpu, "", program=on_cpus(CPUS[:2], FAULTY),
                               env={"FAULTY_CPU": str(cpu)})

    def test_a_single_slip_is_named(self):
        for cpu in 0, 1:
            self.assert_blames(cpu, "-t 2", **faulty(faulty_cpu=cpu, faulty_call=2))

    def test_a_fault_that_only_larger_boards_show_is_named(self):
        """A busy machine gets no larger board in a short test, and so passes that."""
        for seconds in 1, 4, 16, 64:
            process = self.start(f"bench --stress -t 2 --seconds {seconds}",
                                 **faulty(faulty_cpu=1, faulty_size=WARM_UP_SIZE + 1))
            if process.wait() not in (0, 3):
                break
        self.assertRegex(self.finish(process, 1)[0], r"verdict +failed: .*; CPU 1 is at fault\n$")

    def test_the_number_of_threads_does_not_hide_a_fault(self):
        for threads in 1, 5:
            self.assert_blames(1, f"-t {threads}", **faulty(faulty_cpu=1))
        self.assert_blames(1, "-t 2", **faulty("core:1 pu:2", faulty_cpu=1))

    def test_a_lone_cpu_is_named_whether_or_not_its_fault_repeats(self):
        self.assertIn("and then to",
                      self.assert_blames(0, "-t 1", **faulty("core:1 pu:1", faulty_call=2)))
        self.assertIn("not the published one", self.assert_blames(
            0, "-t 1 --seconds 0.001", **faulty("core:1 pu:1", faulty_cpu=0)))

    def test_a_fault_that_spoils_the_second_method_never_blames_the_sound_cpu(self):
        for cpu in 0, 1:
            self.assert_blames(cpu, "-t 2", **faulty(faulty_cpu=cpu, faulty_recount=24))
        self.assertIn("does not tell which",
                      self.assert_blames(None, "-t 2", **faulty(faulty_cpu=0, faulty_recount=12)))

    def test_a_third_core_decides_where_the_second_method_could_not(self):
        for machine, cpu in ("core:3 pu:1", 0), ("core:3 pu:2", 2):
            self.assert_blames(cpu, "-t 2", **faulty(machine, faulty_cpu=cpu, faulty_recount=12))

    def test_threads_that_are_not_where_they_were_pinned_are_refused(self):
        elsewhere = {"HWLOC_SYNTHETIC": "core:2 pu:1(indexes=9000,9001)"}
        self.assert_fails("bench --stress -t 2 --json", 4, "did not stay on the CPU", env=elsewhere)

    def test_too_little_memory_is_refused_at_the_start_and_what_it_asks_for_holds(self):
        errors = self.assert_fails("bench --stress -t 2 --memory 20M", 4, "too little memory")
        least = int(re.search(r"give --memory (\d+)M", errors)[1])
        process = self.start(f"bench --stress -t 2 --memory {least}M --json")
        report = json.loads(self.stop(process, after=5, by=signal.SIGTERM)[0])
        self.assertEqual((report["verdict"], report["wrong"]), ("incomplete", 0))
        if not SANITIZED:
            self.assertRegex(report["workload"], "N = (2[5-9]|30) ")
            self.assertLessEqual(report["peak_memory_bytes"], least * MEBIBYTE)

    @unittest.skipUnless(SLOW and not SANITIZED, "takes two minutes")
    def test_a_minute_fills_the_memory_of_a_count_but_keeps_to_a_limit(self):
        for option, least, most in ("", 600, 8192), ("--memory 400M", 200, 400):
            output, _ = self.run_count(f"bench --stress --seconds 60 -t 2 {option} --json")
            report = json.loads(output)
            self.assertTrue(least < report["peak_memory_bytes"] / MEBIBYTE <= most, report)

    def test_a_signal_in_the_warm_up_still_gives_a_report(self):
        output, errors = self.stop(self.start("bench --stress -t 2 --csv"))
        self.assertEqual([row["verdict"] for row in csv_rows(output)], ["incomplete"])
        self.assertIn("stopped by SIGINT", errors)


if __name__ == "__main__":
    unittest.main()
