"""scripts/slurm-array.sh and the manual's srun line, on a real Slurm."""

import json
import os
import re
import tempfile
import time
import unittest
from pathlib import Path

from support.counting import BUILD, COUNT, ENDLESS, PATIENCE, TOTALS, CountTest, unit_lines
from support.slurm import isolate, start_cluster
from support.tools import skip, tool

ROOT = Path(__file__).resolve().parent.parent
SCRIPT = str(ROOT / "scripts/slurm-array.sh")
MANUAL = (ROOT / "docs/long-runs.md").read_text()
ENDED = ("COMPLETED", "FAILED", "CANCELLED", "TIMEOUT")

# Notes each count's arguments, and sleeps in place of those whose record has a .hold file.
WRAPPER = f"""#!/bin/bash
if [[ $* =~ --record\\ ([^ ]*) ]]; then
  echo "$*" >>arguments
  if rm "${{BASH_REMATCH[1]}}.hold" 2>/dev/null; then exec sleep {PATIENCE}; fi
fi
exec "{COUNT}" "$@"
"""


class Slurm(CountTest):
    @classmethod
    def setUpClass(cls):
        if NOT_ISOLATED:
            skip(NOT_ISOLATED)
        for program in ("ip", "munged", "slurmctld", "slurmd", "sbatch"):
            tool(program)
        home = tempfile.TemporaryDirectory()
        cls.addClassCleanup(home.cleanup)
        cls.cluster = start_cluster(Path(home.name))

    def setUp(self):
        super().setUp()
        wrapper = self.directory / "nq-count"
        wrapper.write_text(WRAPPER)
        wrapper.chmod(0o755)

    def slurm(self, line, **variables):
        path = f"{self.directory}:{BUILD}:{os.environ['PATH']}"
        words = [SCRIPT if word == "SCRIPT" else word for word in line.split()]
        return self.run_count("", program=words, env={**self.cluster, "PATH": path, **variables})[0]

    def submit(self, words, **variables):
        return self.slurm(f"sbatch --parsable {words}", **variables).strip()

    def outcome(self, task):
        """Waits for the task's end, and returns its state, exit status and number of requeues."""
        deadline = time.monotonic() + PATIENCE
        while True:
            job = dict(re.findall(r"(\w+)=(\S*)", self.slurm(f"scontrol show job {task}")))
            if job["JobState"] in ENDED:
                return job["JobState"], int(job["ExitCode"].split(":")[0]), int(job["Restarts"])
            self.assertLess(time.monotonic(), deadline, job)
            time.sleep(0.2)

    def log(self, task):
        return (self.directory / f"slurm-{task}.out").read_text()

    def counts_started(self):
        arguments = self.directory / "arguments"
        return arguments.read_text().splitlines() if arguments.exists() else []

    def records(self):
        return sorted(path.name for path in self.directory.glob("*.rec"))

    def assert_completes(self, array, *tasks):
        for task in tasks:
            self.assertEqual(self.outcome(f"{array}_{task}"), ("COMPLETED", 0, 0))

    def test_released_lines_count_the_same_shards_into_the_same_files(self):
        self.assert_completes(self.submit("--array=1-2 SCRIPT 13 3"), 1, 2)
        self.assert_completes(self.submit("--array=1 SCRIPT 13 3", SHARD_OFFSET="02"), 1)
        self.assertEqual(self.records(), [f"q13-{shard}-of-3.rec" for shard in (1, 2, 3)])
        for shard in (1, 2, 3):
            self.assertIn(f"--shard {shard}/3 --record q13-{shard}-of-3.rec",
                          "\n".join(self.counts_started()))
        self.assert_prints(f"merge {' '.join(self.records())}", TOTALS[13])

    def test_counts_by_square(self):
        self.assert_completes(self.submit("--array=1-2 -c 1 SCRIPT 13 2 --by-square"), 1, 2)
        self.assertEqual(self.run_count("merge .")[0], self.run_count("13 --by-square")[0])

    def test_ten_thousand_shards_fit_the_default_limits(self):
        array = self.submit("--hold --array=1-1000 SCRIPT 13 10000", SHARDS_PER_TASK="10")
        self.slurm(f"scontrol release {array}_1000")
        self.assert_completes(array, 1000)
        self.slurm(f"scancel {array}")
        self.assertEqual(set(self.records()),
                         {f"q13-{shard}-of-10000.rec" for shard in range(9991, 10001)})

    def test_a_count_keeps_to_the_cpus_and_memory_of_its_job(self):
        cases = [("-c 3", "", "3 threads", "6300M"), ("-c 2 --hold", "", "2 threads", "300M"),
                 ("", "-t 1 --memory 90M", "1 thread", "90M")]
        arrays = [self.submit(f"--array={shard} {job} SCRIPT 13 3 --engine backtrack {options}")
                  for shard, (job, options, _, _) in enumerate(cases, 1)]
        # This stands for --mem, which Slurm 22 refuses beside the script's --mem-per-cpu.
        self.slurm(f"scontrol update JobId={arrays[1]} MinMemoryNode=400")
        self.slurm(f"scontrol release {arrays[1]}")
        for shard, (array, (_, _, threads, memory)) in enumerate(zip(arrays, cases), 1):
            self.assert_completes(array, shard)
            self.assertIn(threads, self.log(f"{array}_{shard}"))
            self.assertRegex("\n".join(self.counts_started()), f"{shard}/3 .*--memory {memory}")

    def test_the_memory_of_an_enclosing_job_is_not_taken_for_its_own(self):
        line = "salloc --mem=16G sbatch --parsable --array=1 -c 1 --mem-per-cpu=400M SCRIPT 13 1"
        self.assert_completes(self.slurm(line).strip(), 1)
        self.assertIn("--memory 300M", self.counts_started()[0])

    def test_the_manuals_way_to_ask_for_memory(self):
        option, = re.findall(r"`(--mem-per-cpu=2G)`", MANUAL)
        self.assert_completes(self.submit(f"--array=1 -c 2 {option} SCRIPT 13 1"), 1)
        self.assertIn("--memory 3072M", self.counts_started()[0])

    def test_the_manuals_lines_where_no_variables_are_exported(self):
        options, = re.findall(r"^SHARDS_PER_TASK=\d+ sbatch (.*)--array", MANUAL, re.M)
        variables = {"SBATCH_EXPORT": "NONE", "SHARDS_PER_TASK": "3", "SHARD_OFFSET": "4"}
        lost = self.submit("--array=1-2 -c 1 SCRIPT 13 10", **variables)
        self.assertEqual([self.outcome(f"{lost}_{task}") for task in (1, 2)],
                         [("FAILED", 2, 0)] * 2)
        self.assertIn("--export=ALL", self.log(f"{lost}_1"))
        self.assert_completes(self.submit(f"{options} --array=1-2 -c 1 SCRIPT 13 10", **variables),
                              1, 2)
        self.assertEqual(set(self.records()), {f"q13-{shard}-of-10.rec" for shard in range(5, 11)})

    def test_a_task_for_each_shard_needs_no_variables(self):
        self.assert_completes(self.submit(f"--export=NQ_COUNT={COUNT} --array=2 SCRIPT 13 2"), 2)

    def test_under_a_strictly_posix_shell(self):
        array = self.submit("--array=1 SCRIPT 13 2", SHARDS_PER_TASK="2", POSIXLY_CORRECT="1")
        self.assert_completes(array, 1)
        self.assertEqual(len(self.records()), 2)

    def test_the_ranges_of_status_go_to_sbatch(self):
        for shard in (1, 2, 5):
            self.run_count(f"14 --shard {shard}/7 --record q14-{shard}-of-7.rec")
        (self.directory / "again").mkdir()
        self.run_count("14 --shard 1/7 --record again/q14-1-of-7.rec")
        for key, folder, per_task, tasks in (("unfinished", ".", 1, (3, 4, 6, 7)),
                                             ("unconfirmed", "again", 3, (1, 2, 3))):
            report = self.run_count(f"status . again --shards-per-task {per_task}")[0]
            ranges = re.search(rf"^{key} +(\S+)$", report, re.M)[1]
            array = self.submit(f"--array={ranges} -c 1 --chdir={folder} SCRIPT 14 7",
                                SHARDS_PER_TASK=str(per_task), NQ_COUNT=COUNT)
            self.assert_completes(array, *tasks)
            self.assertEqual(json.loads(self.run_count("status . again --json")[0])[key], "")

    def test_a_failure_is_not_requeued(self):
        (self.directory / "q13-2-of-2.rec").write_text("Not a record\n")
        arrays = {"q13-2-of-2.rec": self.submit("--array=1 SCRIPT 13 2", SHARDS_PER_TASK="2"),
                  "SHARDS_PER_TASK": self.submit("--array=1 SCRIPT 13 2", SHARDS_PER_TASK="ten"),
                  "shard 3": self.submit("--array=1 SCRIPT 13 2", SHARD_OFFSET="2")}
        for cause, array in arrays.items():
            self.assertEqual(self.outcome(f"{array}_1"), ("FAILED", 2, 0))
            self.assertIn(cause, self.log(f"{array}_1"))

    def test_a_run_that_saves_nothing_is_not_requeued(self):
        task = self.submit(f"--array=1 -c 1 SCRIPT {ENDLESS} 1 --engine reference") + "_1"
        self.wait_until(self.records)
        self.slurm(f"scancel --batch --signal=USR1 {task}")
        self.assertEqual(self.outcome(task), ("FAILED", 3, 0))
        self.assertIn("saved nothing", self.log(task))

    def test_a_shard_that_is_stopped_midway_goes_on(self):
        self.record = self.directory / "q22-1-of-1.rec"
        task = self.submit("--array=1 -c 1 SCRIPT 22 1") + "_1"
        self.wait_until(lambda: unit_lines(self.record))
        self.slurm(f"scancel --batch --signal=USR1 {task}")
        self.wait_until(lambda: len(self.counts_started()) == 2)
        saved = len(unit_lines(self.record))
        self.wait_until(lambda: len(unit_lines(self.record)) > saved)
        self.slurm(f"scancel {task}")
        state, _, requeues = self.outcome(task)
        self.assertEqual((state, requeues), ("CANCELLED", 1))

    @unittest.skipUnless((BUILD / "nq-count-mpi").exists(), "built without MPI")
    def test_the_manuals_srun_line(self):
        line, = re.findall(r"^srun [^#\n]*", MANUAL, re.M)
        self.assertIn(" -n 2 ", line)
        self.assertEqual(self.slurm(line), f"{TOTALS[16]}\n")

    # Last by name, since Slurm first looks at time limits half a minute after its start.
    def test_through_a_time_limit_and_a_cancellation_to_the_total(self):
        holds = [self.directory / f"q17-{shard}-of-8.rec.hold" for shard in (5, 8)]
        for hold in holds:
            hold.touch()
        line = "--array=1-3 -c 1 SCRIPT 17 8"
        array = self.submit(line, SHARDS_PER_TASK="3")
        self.wait_until(lambda: not any(hold.exists() for hold in holds))
        self.slurm(f"scancel {array}_2")
        self.slurm(f"scontrol update JobId={array}_3 TimeLimit=1")
        self.assertEqual(self.outcome(f"{array}_3"), ("COMPLETED", 0, 1))
        state, _, requeues = self.outcome(f"{array}_2")
        self.assertEqual((state, requeues), ("CANCELLED", 0))
        self.assert_completes(array, 1)
        self.assert_fails(f"merge {' '.join(self.records())}", 3)

        self.assert_completes(self.submit(line, SHARDS_PER_TASK="3"), 1, 2, 3)
        self.assertEqual(len(self.records()), 8)
        self.assert_prints(f"merge {' '.join(self.records())}", TOTALS[17])


if __name__ == "__main__":
    os.environ["PATH"] += ":/usr/sbin"
    NOT_ISOLATED = isolate()
    unittest.main()
