"""Real mpirun jobs, on this machine alone.

On MPICH: MPIRUN=mpirun.mpich make test-mpi MPI_PACKAGE=mpich BUILD=build/mpich
"""

import contextlib
import json
import os
import random
import re
import signal
import subprocess
import unittest
from pathlib import Path

from support.counting import BUILD, ENDLESS, PATIENCE, SLOW, TOTALS, CountTest, unit_lines

PROGRAM = BUILD / "nq-count-mpi"
SIZE = 20 if SLOW else 18
KILLS = 5 if SLOW else 2
ENVIRONMENT = {
    "OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
    "OMPI_MCA_pml": "ob1", "OMPI_MCA_btl": "self,tcp", "OMPI_MCA_btl_tcp_if_include": "lo",
    "OMPI_MCA_oob_tcp_if_include": "lo", "OMPI_MCA_odls_base_sigkill_timeout": "0",
    "UCX_TLS": "self,sm",
}
MPIRUN = os.environ.get("MPIRUN", "mpirun")
IS_MPICH = "HYDRA" in subprocess.run([MPIRUN, "--version"], capture_output=True, text=True).stdout
LOCAL = "-launcher fork -hosts 127.0.0.1 -iface lo" if IS_MPICH else "--oversubscribe"
CPUS = os.sched_getaffinity(0)


def on(ranks, bind="none", **env):
    program = [MPIRUN, *LOCAL.split(), "--bind-to", bind, "-n", str(ranks), str(PROGRAM)]
    return {"program": program, "env": {**ENVIRONMENT, **env}}


def tasks_of(pid):
    return list(Path(f"/proc/{pid}/task").iterdir())


def children(pid):
    return sorted(int(child) for task in tasks_of(pid)
                  for child in (task / "children").read_text().split())


def rank_pids(mpirun):
    """MPICH starts the ranks through a proxy."""
    return children(children(mpirun.pid)[0] if IS_MPICH else mpirun.pid)


def cpus_of_worker(pid):
    """Of the thread that has run longest, once that is half a second."""
    def ticks(task):
        return int((task / "stat").read_text().rsplit(")", 1)[1].split()[11])

    task = max(tasks_of(pid), key=ticks)
    return os.sched_getaffinity(int(task.name)) if ticks(task) > 50 else None


class Ranks(CountTest):
    def test_counts_by_square_and_by_column(self):
        for words, more in (("17 --by-square", ""), ("16 --by-column", "--record q.rec")):
            self.assert_prints(f"{words} {more} -t 1", self.run_count(words)[0].strip(), **on(3))
        self.run_count("17 --by-square --shard 1/2 --record half.rec")
        self.run_count("--record half.rec --shard 2/2 -t 1", **on(2))
        self.assertEqual(self.run_count("merge half.rec"), self.run_count("17 --by-square"))

    def test_each_unit_is_recorded_once_on_any_number_of_ranks(self):
        for ranks in (1, 2, 5):
            answer = json.loads(self.run_count("17 -t 2 --json --record q.rec", **on(ranks))[0])
            self.assertEqual((answer["count"], answer["threads"]), (str(TOTALS[17]), 2 * ranks))
            units = sorted(unit for _, unit, _ in unit_lines(self.record))
            self.assertEqual(units, list(range(len(units))))
            self.assert_prints("merge q.rec", TOTALS[17])
            self.record.unlink()

    def test_the_counting_options_work(self):
        self.assert_prints("14 --plan backtrack-1", TOTALS[14], **on(2))
        self.assert_prints("1..5 --unique", "1 1\n2 0\n3 0\n4 1\n5 2", **on(5))
        self.assert_prints("13 --symmetry half-turn", 136, **on(2))
        self.assert_prints("4 --by-column --block 0,1 --kernel portable --bind cores",
                           "0 0\n1 0\n2 1\n3 0", **on(2))

    def test_ranks_divide_the_cpus_that_they_share(self):
        alone = json.loads(self.run_count("16 --json")[0])["threads"]
        shared = json.loads(self.run_count("16 --json", **on(2))[0])["threads"]
        self.assertLessEqual(shared, max(alone, 2))

    @unittest.skipIf(len(CPUS) < 2, "there is only one CPU")
    def test_they_do_so_also_where_openmp_pins_the_threads(self):
        process = self.start(f"{ENDLESS} --engine reference -t 1 --progress",
                             **on(2, OMP_PROC_BIND="true"))
        process.stderr.readline()
        self.wait_until(lambda: all(map(cpus_of_worker, rank_pids(process))))
        first, second = map(cpus_of_worker, rank_pids(process))
        self.assertFalse(first & second)

    @unittest.skipIf(len(CPUS) < 2 or CPUS != set(range(os.cpu_count())),
                     "mpirun may pin outside the CPUs that this test has")
    def test_cpus_that_pinning_leaves_idle_are_told_of(self):
        self.assertIn(f"leaving {len(CPUS) - 1} of", self.run_count("8", **on(1, "hwthread"))[1])
        self.assertNotIn("idle", self.run_count("8", **on(1, OMP_PROC_BIND="true"))[1])

    def test_ranks_divide_the_memory_of_their_machine(self):
        alone, shared = (int(re.search(r"give --memory (\d+)M", self.assert_fails(
            "17 -t 1 --memory 1M", 4, **on(ranks)))[1]) for ranks in (1, 2))
        self.assertIn(shared, (2 * alone - 1, 2 * alone))
        self.assert_fails(f"17 -t 1 --memory {alone}M", 4, f"needs {shared} MiB", **on(2))
        self.assert_prints(f"17 -t 1 --memory {shared}M", TOTALS[17], **on(2))

    def test_a_mistake_is_told_once(self):
        self.assertEqual(self.assert_fails("-n 15x", 2, **on(2)).count("15x"), 1)

    def test_either_program_resumes_the_other(self):
        self.run_count("16 --record q.rec --shard 1/3")
        self.assertEqual(self.run_count("16 --record q.rec --shard 2/3", **on(2))[0], "")
        self.assert_fails("merge q.rec", 3, ": 3/3\n")
        self.assert_prints("16 --record q.rec", TOTALS[16])

    def test_a_rank_whose_units_are_in_another_order_is_refused(self):
        # A shell picks each rank's program, as Open MPI 5.0.7 crashes on "PROGRAM : PROGRAM".
        by_rank = 'shift "${OMPI_COMM_WORLD_RANK:-$PMI_RANK}"; exec "$1" 13 --plan split-1'
        options = on(2)
        options["program"][-1:] = ["sh", "-c", by_rank, "sh", str(PROGRAM),
                                   str(BUILD / "tests/reordered/nq-count-mpi")]
        self.assert_fails("", 1, "rank 1 has other units", "signature", **options)

    def test_a_time_limit_reaches_ranks_within_a_unit(self):
        self.assert_fails(f"{ENDLESS} --engine reference --time-limit 0.2", 3, "time limit",
                          **on(2))

    def test_a_signal_to_mpirun_or_to_one_rank_saves_and_stops(self):
        cases = [(True, signal.SIGUSR1), (False, signal.SIGUSR1)]
        if IS_MPICH:  # Open MPI kills the ranks on this one
            cases.append((True, signal.SIGTERM))
        for to_mpirun, number in cases:
            process = self.start("21 --engine backtrack -t 1 --record q.rec", **on(2))
            self.wait_for_growth(process)
            os.kill(process.pid if to_mpirun else rank_pids(process)[-1], number)
            errors = self.finish(process, 3)[1]
            self.assertIn(f"with {len(unit_lines(self.record))} of", errors)

    def kill_a_rank(self, process, chance):
        """Returns the total that the job printed: nothing, unless it had finished already."""
        self.wait_for_growth(process)
        pids = []
        with contextlib.suppress(OSError, IndexError):
            pids = rank_pids(process)
            os.kill(chance.choice(pids), signal.SIGKILL)
        output = process.communicate(timeout=PATIENCE)[0]
        output = "".join(re.findall(r"^\d+\n", output, re.M))  # MPICH prints there too
        self.wait_until(lambda: not any(holds_files(pid) for pid in pids))
        self.assertTrue(output or pids, "the job ended by itself, without a total")
        return output

    def test_a_count_resumes_after_ranks_are_killed(self):
        chance = random.Random(SIZE)
        words = f"{SIZE} --record q.rec"
        kills = 0
        while kills < KILLS:
            process = self.start(f"{words} -t 1 --kernel portable", **on(chance.choice((2, 3))))
            output = self.kill_a_rank(process, chance)
            if output:
                self.assertEqual(output, f"{TOTALS[SIZE]}\n")
                self.record.unlink()
            else:
                kills += 1
        self.assert_prints(words, TOTALS[SIZE], **on(2))


def holds_files(pid):
    """Whether a rank may still have the record locked: mpirun can end before its ranks do."""
    try:
        return bool(os.listdir(f"/proc/{pid}/fd"))
    except OSError:
        return False


if __name__ == "__main__":
    unittest.main()
