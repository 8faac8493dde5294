"""A recorded count, killed at seeded random moments, must end on the right total."""

import random
import re
import time
import unittest

from support.counting import SANITIZED, SLOW, TOTALS, CountTest, size_of

SIZE = 15 if SANITIZED else 20 if SLOW else 18
KILLS = 100 if SLOW else 15


class Killing(CountTest):
    def wait_for_a_moment(self, process, chance):
        """Start-up and creation, or some time after the next write."""
        before = size_of(self.record)
        if chance.random() < 0.3:
            time.sleep(chance.uniform(0, 0.005))
        else:
            self.wait_until(lambda: process.poll() is not None or size_of(self.record) > before)
            time.sleep(chance.uniform(0, 0.12))

    def test_the_total_survives(self):
        chance = random.Random(SIZE)
        kernels = re.search(r"^kernels +(.*)", self.run_count("info")[0], re.M)[1].split()
        words = f"{SIZE} --record q.rec"
        kills = 0
        while kills < KILLS:
            process = self.start(
                f"{words} -t {chance.randint(1, 5)} --kernel {chance.choice(kernels)}")
            self.wait_for_a_moment(process, chance)
            process.kill()
            output, errors = process.communicate()
            if process.returncode < 0:
                self.assertEqual(process.returncode, -9, errors)
                kills += 1
            else:  # it finished first, so the remaining kills fall on a new count
                self.assertEqual((process.returncode, output), (0, f"{TOTALS[SIZE]}\n"), errors)
                self.record.unlink()
        self.assert_prints(words, TOTALS[SIZE])
        self.assert_prints("merge q.rec", TOTALS[SIZE])


if __name__ == "__main__":
    unittest.main()
