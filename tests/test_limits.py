"""Under ulimit -v and -d a count is refused at the start, or finishes. It keeps to --memory."""

import itertools
import re
import resource
import sys
import unittest

from support.counting import (COUNT, PATIENCE, PEAK_KIB, SANITIZED, SLOW, TOTALS, CountTest,
                              unit_lines)

LIMITS = {"-v": resource.RLIMIT_AS, "-d": resource.RLIMIT_DATA}
REFUSAL = r"too little memory: .* needs (\d+) MiB, and may use (\d+)"
ALL_MEMORY = "--memory 100G"  # leaves no margin under the limit
UNITS = {21: 291, 24: 2984, 26: 36136}


@unittest.skipIf(SANITIZED, "the sanitizers reserve terabytes")
class Limits(CountTest):
    def attempt(self, words, flag, mebibytes):
        """Returns the output of a count that finishes, or else its refusal."""
        self.record.unlink(missing_ok=True)
        size = int(mebibytes * 2**20)
        process = self.start(
            words, preexec_fn=lambda: resource.setrlimit(LIMITS[flag], (size, size)))
        output, errors = process.communicate(timeout=PATIENCE)
        refused = re.search(REFUSAL, errors)
        self.assertEqual(process.returncode, 4 if refused else 0,
                         f"ulimit {flag} {size >> 10}; {words}: {errors}")
        return errors if refused else output

    def at_the_least(self, words, flag):
        """Raises the limit until the count is let in. Returns that limit and the output."""
        mebibytes = 24
        while refused := re.search(REFUSAL, said := self.attempt(words, flag, mebibytes)):
            mebibytes += max(int(refused[1]) - int(refused[2]) - 1, 1)
        return mebibytes, said

    def sweep(self, n, kind, threads, flag, factors):
        """Counts a unit for each thread at the least limit, and others at multiples of it."""
        def words(shard):
            return (f"{n} {kind} -t {threads} {ALL_MEMORY} --record q.rec "
                    f"--shard {shard}/{UNITS[n] // threads}")

        shards = itertools.count(7 + 20 * threads + 10 * list(LIMITS).index(flag))
        least, _ = self.at_the_least(words(next(shards)), flag)
        self.assertTrue(unit_lines(self.record))
        for factor in factors:
            self.attempt(words(next(shards)), flag, least * factor)
            self.assertTrue(unit_lines(self.record))

    def test_small_counts_at_the_least_limit(self):
        for words in ("8", "17 -t 2", "17 -t 8", "16 -t 2 --bind cores", "16 -t 2 --by-square",
                      "15 -t 2 --by-column --block 3,3 --engine split", "14 --engine backtrack"):
            expected = self.run_count(words)[0]
            for flag in LIMITS:
                self.assertEqual(self.at_the_least(f"{words} {ALL_MEMORY}", flag)[1], expected)

    def test_an_audit_at_the_least_limit(self):
        self.run_count("17 --record whole.rec")
        for flag in LIMITS:
            output = self.at_the_least(f"audit whole.rec -t 2 --sample 4 {ALL_MEMORY}", flag)[1]
            self.assertIn("0 wrong", output)

    def test_resident_memory_keeps_to_the_option(self):
        for words, mebibytes in (("19 -t 2", 24), ("18 -t 2 --by-square", 24),
                                 ("21 -t 2 --shard 7/145 --record q.rec", 72),
                                 ("21 -t 1 --shard 1/36 --record huge-pages.rec", 72)):
            output = self.run_count(f"{words} --memory {mebibytes}M",
                                    program=(sys.executable, "-c", PEAK_KIB, COUNT))[0]
            self.assertLessEqual(int(output.split()[-1]), mebibytes << 10, words)

    def test_advice_works(self):
        for flag in LIMITS:
            least, _ = self.at_the_least(f"18 -t 2 {ALL_MEMORY}", flag)
            self.assertIn("raise the limits", self.attempt("18 -t 2", flag, least - 2))
            advice, = re.findall(r"give (--memory \w+)", self.attempt("18 -t 2", flag, least))
            self.assertEqual(self.attempt(f"18 -t 2 {advice}", flag, least), f"{TOTALS[18]}\n")

    def test_a_short_sweep(self):
        self.sweep(21, "", 2, "-v", [2])
        self.sweep(24, "", 1, "-d", [])

    @unittest.skipUnless(SLOW, "takes minutes")
    def test_a_long_sweep(self):
        for n, threads, flag in itertools.product(UNITS, (1, 2), LIMITS):
            with self.subTest(n=n, threads=threads, flag=flag):
                self.sweep(n, "", threads, flag, [1.5, 2.5, 5, 10 if n > 24 else 22])

    @unittest.skipUnless(SLOW, "takes minutes")
    def test_a_long_sweep_by_square(self):
        for n, (threads, flag) in itertools.product((21, 26), ((1, "-v"), (2, "-d"))):
            with self.subTest(n=n, threads=threads, flag=flag):
                self.sweep(n, "--by-square", threads, flag, [3, 22] if n == 21 else [])


if __name__ == "__main__":
    unittest.main()
