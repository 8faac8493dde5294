"""How many threads a call creates, which files it reads, and how it fares under tight limits."""

import os
import re
import resource
import shutil
import sys
import unittest
from pathlib import Path

from support.counting import BUILD, COUNT, LLVM_OPENMP, SANITIZED, TOTALS, CountTest
from support.tools import skip, tool

CALLS = """import ctypes, sys
library = ctypes.CDLL(sys.argv[1])
count = (ctypes.c_uint64 * 2)()
print("begun", flush=True)
for n in sys.argv[2:]:
    print(library.nq_count(int(n), None, count), count[1], flush=True)
"""
SYSTEM_ERROR, MEMORY_ERROR = 6, 5


@unittest.skipIf(SANITIZED, "the sanitizers start threads and reserve memory of their own")
class Threads(CountTest):
    def trace(self, calls, *command, **options):
        """Returns the command's output, and its system calls of these kinds."""
        program = [tool("strace"), "-f", "-qq", "-o", "trace", "-e", f"trace={calls}", *command]
        output = self.run_count("", program=program, **options)[0]
        return output, (self.directory / "trace").read_text()

    def threads_created(self, words, **options):
        trace = self.trace("clone,clone3", COUNT, *words.split(), **options)[1]
        return len(re.findall(r"clone3?\(.*CLONE_THREAD", trace))

    def test_a_call_creates_each_thread_once(self):
        columns = self.run_count("solve 1000", program=[str(BUILD / "nq-board")])[0].split()
        columns[::40] = ["-1"] * 25
        columns[1] = "-1"
        (self.directory / "board").write_text(" ".join(columns))
        for words in ("18", "18 --unique", "--board board", "approximate 40 --rounds 20"):
            with self.subTest(words):
                self.assertIn(self.threads_created(f"{words} -t 16"), range(1, 17))

    def test_near_a_limit_they_are_tried_first(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (2**36, 2**36))

        self.assertEqual(self.threads_created("18 -t 4 --unique", preexec_fn=limit), 4 + 3)

    def test_a_tiny_count_starts_no_thread_and_reads_no_file(self):
        output, trace = self.trace("clone,clone3,open,openat,write", sys.executable, "-c", CALLS,
                                   BUILD / "libnqueens.so", "8", "10")
        self.assertEqual(output, "begun\n0 92\n0 724\n")
        self.assertNotRegex(trace.split("begun")[1], "clone|open")

    def run_calls(self, sizes, limits, threads, **options):
        """Calls the library on LLVM's runtime, whichever one it was built for."""
        runtime = next(Path("/usr/lib").glob("*/libomp.so.5"), None) or skip("there is no libomp")
        self.directory.chmod(0o755)
        shutil.copy(BUILD / "libnqueens.so", self.directory)
        if not LLVM_OPENMP:
            shutil.copy(runtime, self.directory / "libgomp.so.1")
        program = [tool("prlimit"), *limits, "/usr/bin/python3", "-c", CALLS, "./libnqueens.so"]
        env = {"LD_LIBRARY_PATH": str(self.directory), "OMP_NUM_THREADS": str(threads)}
        output = self.run_count(sizes, program=program, env=env, **options)[0]
        return [tuple(map(int, line.split())) for line in output.splitlines()[1:]]

    @unittest.skipUnless(os.geteuid() == 0, "it needs a user who has no other processes")
    def test_on_llvms_runtime_a_second_call_needs_no_more_threads(self):
        self.assertEqual(self.run_calls("18 18 18", ["--nproc=14"], 8, user=61234),
                         [(0, TOTALS[18])] * 3)
        self.assertEqual(self.run_calls("18", ["--nproc=5"], 8, user=61234)[0][0], SYSTEM_ERROR)

    def test_the_size_of_its_stacks_is_asked_of_the_runtime_that_is_loaded(self):
        (status, count), = self.run_calls("18", ["--stack=unlimited", f"--data={300 << 20}"], 8)
        self.assertIn((status, count), ((0, TOTALS[18]), (SYSTEM_ERROR, 0), (MEMORY_ERROR, 0)))


if __name__ == "__main__":
    unittest.main()
