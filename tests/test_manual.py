"""The library example, and the commands shown in the pages on counting, work as shown."""

import os
import re
import shlex
import subprocess
import unittest
from pathlib import Path

from support.counting import BUILD, SANITIZED, CountTest

ROOT = Path(__file__).resolve().parent.parent


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text()
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.M | re.S)


class Manual(CountTest):
    @unittest.skipIf(SANITIZED, "the example would need the sanitizers' flags")
    def test_the_library_example_as_c_and_as_cpp(self):
        source = self.directory / "example.c"
        source.write_text(blocks("library.md", "c")[0])
        for compiler in (f"{os.environ.get('CC', 'cc')} -std=c99",
                         f"{os.environ.get('CXX', 'c++')} -std=c++11 -x c++"):
            subprocess.run([*shlex.split(compiler), "-Wall", "-Wextra", "-Wpedantic", "-Werror",
                            f"-I{ROOT / 'src'}", source, f"-L{BUILD}", "-lnqueens", "-o",
                            self.directory / "example"], check=True)
            output, _ = self.run_count("", program=["./example"],
                                       env={"LD_LIBRARY_PATH": str(BUILD)})
            self.assertEqual(output, blocks("library.md", "text")[0])

    def test_the_commands(self):
        for page in ("counting.md", "long-runs.md"):
            shown = "".join(blocks(page, "console"))
            steps = re.findall(r"^\$ nq-count (.*)\n([^$]*)", shown, re.M)
            self.assertTrue(steps)
            for words, expected in steps:
                self.assertEqual(self.run_count(words)[0], expected, words)

    def test_the_example_record(self):
        self.record.write_text(blocks("internals/record-format.md", "record")[0])
        self.assert_prints("merge q.rec", 2)


if __name__ == "__main__":
    unittest.main()
