"""What the tests of nq-count and nq-count-mpi share."""

import os
import subprocess
import tempfile
import time
import unittest
import zlib
from pathlib import Path

BUILD = Path(os.environ.get("BUILD", "build")).resolve()
COUNT = str(BUILD / "nq-count")
PATIENCE = 600  # seconds before a test calls something hung
ENDLESS = 27  # a size that no test will see finished
TOTALS = {8: 92, 10: 724, 12: 14200, 13: 73712, 14: 365596, 15: 2279184, 16: 14772512,
          17: 95815104, 18: 666090624, 19: 4968057848, 20: 39029188884, 21: 314666222712}
SLOW = bool(os.environ.get("NQ_SLOW_TESTS"))
SANITIZED = any(name in Path(COUNT).read_bytes() for name in (b"__asan_init", b"__tsan_init"))
LLVM_OPENMP = b"__kmpc_fork_call" in Path(COUNT).read_bytes()
# Run by a small process, since a child's peak includes what its parent held.
PEAK_KIB = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def environment(**extra):
    kept = {name: value for name, value in os.environ.items() if not name.startswith("OMP_")}
    return {**kept, **extra}


def seal(body, header=""):
    """A line with its checksum, as docs/internals/record-format.md defines it."""
    return f"{body} {zlib.crc32((header + body).encode()):08x}\n"


def body_of(line):
    return line.rsplit(" ", 1)[0]


def unit_lines(path):
    """The record's finished unit lines as (line number, unit, value)."""
    lines = path.read_text(errors="replace").split("\n")[:-1] if path.exists() else []
    return [(number, *map(int, line.split()[1:3])) for number, line in enumerate(lines, 1)
            if line.startswith("unit ") and not line.endswith("(torn)")]


def plant(path, error, index=2, place=0):
    """Adds to one unit's value, or from place 1 on to a square sum, under a valid checksum.

    Returns its line and number.
    """
    number, unit, _ = unit_lines(path)[index]
    lines = path.read_text().splitlines(keepends=True)
    words = body_of(lines[number - 1]).split()
    words[2 + place] = str(int(words[2 + place]) + error)
    lines[number - 1] = seal(" ".join(words), body_of(lines[0]))
    path.write_text("".join(lines))
    return number, unit


def size_of(path):
    return path.stat().st_size if path.exists() else 0


class CountTest(unittest.TestCase):
    """Runs each test's commands in a directory of its own."""

    def setUp(self):
        directory = tempfile.TemporaryDirectory()
        self.addCleanup(directory.cleanup)
        self.directory = Path(directory.name)
        self.record = self.directory / "q.rec"

    def start(self, words, program=(COUNT,), env=None, **options):
        streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE,
                   "stderr": subprocess.PIPE}
        process = subprocess.Popen([*program, *words.split()], cwd=self.directory, text=True,
                                   env=environment(**(env or {})), **{**streams, **options})
        self.addCleanup(self.end, process)
        return process

    @staticmethod
    def end(process):
        with process:
            process.terminate()

    def finish(self, process, code=0):
        """Waits for the process, checks its exit status, and returns its output and errors."""
        output, errors = process.communicate(timeout=PATIENCE)
        self.assertEqual(process.returncode, code, f"{process.args}: {errors}")
        return output, errors

    def run_count(self, words, code=0, **options):
        return self.finish(self.start(words, **options), code)

    def assert_prints(self, words, expected, **options):
        self.assertEqual(self.run_count(words, **options)[0], f"{expected}\n")

    def assert_fails(self, words, code, *causes, **options):
        output, errors = self.run_count(words, code, **options)
        self.assertEqual(output, "")
        for cause in causes:
            self.assertIn(cause, errors)
        return errors

    def wait_until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not condition():
            self.assertLess(time.monotonic(), deadline)
            time.sleep(0.002)

    def wait_for_growth(self, process):
        """Returns once the process has recorded more units, or has ended."""
        before = len(unit_lines(self.record))
        self.wait_until(
            lambda: process.poll() is not None or len(unit_lines(self.record)) > before)
