"""What each release did, today's build must do. All that is in released/ was made by a release:
the records of split-1 by version 1.0.0, those of split-2 by 1.1.0, and those of split-3 by 3.0.0.

At each size, the records of split-2 and split-3 have cheap units of several classes of rows, from
those that are sliced to the most crowded. A few are of the usual cost. The slow form recounts them
all.
"""

import os
import re
import shutil
import unittest
from pathlib import Path

from support.counting import BUILD, SANITIZED, SLOW, CountTest, unit_lines

TESTS = Path(__file__).resolve().parent
RELEASED = TESTS / "released"


class Released(CountTest):
    def test_a_program_written_to_the_first_manual(self):
        output, _ = self.run_count("", program=[str(BUILD / "tests/released/client")],
                                   env={"LD_LIBRARY_PATH": str(BUILD)})
        self.assertEqual(output, (RELEASED / "client.txt").read_text())

    def assert_commands(self, name):
        shutil.copytree(TESTS / "fixtures", self.directory, dirs_exist_ok=True)
        shutil.copy(RELEASED / "score-1.1.0.json", self.directory)
        steps = re.findall(r"^\$ (.*)\n((?:>.*\n)*)((?:! .*\n)*)= (\d)\n",
                           text := (RELEASED / name).read_text(), re.M)
        self.assertEqual(len(steps), text.count("\n$ "))
        for command, shown, said, code in steps:
            with self.subTest(command):
                output, errors = self.run_count("", int(code), program=["sh", "-c", command],
                                                env={"PATH": f"{BUILD}:{os.environ['PATH']}"})
                # A count's JSON has since gained keys, which follow those that were released.
                output = re.sub(r'("standing": .*), "version": .*}', r"\1}", output)
                self.assertEqual(re.sub(r'"seconds": [^,]+', '"seconds": 0', output),
                                 re.sub(r"^> ?", "", shown, flags=re.M))
                for line in said.splitlines():
                    self.assertIn(line[2:], errors)

    def test_the_command_lines_of_1_0_0(self):
        self.assert_commands("commands-1.0.0.txt")

    def test_the_command_lines_of_1_1_0(self):
        self.assert_commands("commands-1.1.0.txt")
        if SLOW:
            self.assert_commands("commands-1.1.0-slow.txt")

    def test_the_command_lines_of_2_0_0(self):
        self.assert_commands("commands-2.0.0.txt")

    def assert_units_keep_their_values(self, plan, sizes, quick_milliseconds):
        """Quick is by the time that the record gives."""
        if SANITIZED:
            quick_milliseconds = 100
        for n in sizes:
            released = RELEASED / f"{plan}-{n}.rec"
            runs = re.findall(r" shard=(\S+) .*?^unit (\d+) (\d+) .*? milliseconds=(\d+)",
                              released.read_text(), re.M | re.S)
            self.assert_fails(f"merge {released}", 3, "units are missing")
            self.assertEqual(len(runs), len(unit_lines(released)))
            for shard, unit, value, milliseconds in runs:
                if int(milliseconds) > quick_milliseconds and not SLOW:
                    continue
                with self.subTest(n=n, unit=unit):
                    self.run_count(f"{n} --plan {plan} --shard {shard} --record {n}.rec")
                    self.assertEqual(unit_lines(self.directory / f"{n}.rec")[-1][1:],
                                     (int(unit), int(value)))

    def test_units_of_split_1(self):
        self.assert_units_keep_their_values("split-1", range(20, 29), 1000)

    def test_units_of_split_2(self):
        self.assert_units_keep_their_values("split-2", range(20, 31), 400)

    def test_units_of_split_3(self):
        self.assert_units_keep_their_values("split-3", range(22, 31), 400)


if __name__ == "__main__":
    unittest.main()
