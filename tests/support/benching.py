"""What the tests of nq-count bench share."""

import csv
import io
import os
import signal
from pathlib import Path

from support.counting import BUILD, CountTest

FAULTY = (str(BUILD / "tests/faulty/nq-count"),)
CPUS = sorted(os.sched_getaffinity(0))


def on_cpus(cpus, program):
    return ("taskset", "-c", ",".join(map(str, cpus)), *program)


def faulty(machine="core:2 pu:1", **faults):
    """Options to run on a made-up machine, with faults that tests/faulty/count.c describes."""
    settings = {name.upper(): str(value) for name, value in faults.items()}
    return {"program": FAULTY, "env": {"HWLOC_SYNTHETIC": machine, **settings}}


def csv_rows(text):
    return list(csv.DictReader(io.StringIO(text), strict=True))


def cpu_seconds(process):
    fields = Path(f"/proc/{process.pid}/stat").read_text().rsplit(")", 1)[1].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


class BenchTest(CountTest):
    def stop(self, process, after=0.1, by=signal.SIGINT, code=3):
        """Sends the signal once the process has had so many seconds of CPU time."""
        self.wait_until(lambda: process.poll() is not None or cpu_seconds(process) >= after)
        process.send_signal(by)
        return self.finish(process, code)
