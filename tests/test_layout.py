"""Includes point one way: up the table of docs/internals/layout.md, and never round in a circle."""

import graphlib
import re
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "src"
LAYOUT = (ROOT / "docs/internals/layout.md").read_text()
FOLDERS = re.findall(r"^\| `src/([\w.]+)` \|", LAYOUT, re.M)
INCLUDES = [(path.relative_to(SOURCE), Path(name)) for path in sorted(SOURCE.rglob("*.[ch]"))
            for name in re.findall(r'^#include "(.*\.h)"', path.read_text(), re.M)]


class Layout(unittest.TestCase):
    def test_the_table_has_every_folder(self):
        self.assertCountEqual(FOLDERS, [path.name for path in SOURCE.iterdir()])

    def test_a_folder_includes_only_those_above_it(self):
        self.assertEqual([f"{file} includes {header}" for file, header in INCLUDES
                          if FOLDERS.index(header.parts[0]) > FOLDERS.index(file.parts[0])], [])

    def test_there_is_no_circle(self):
        """A source file and its header count as one."""
        modules = graphlib.TopologicalSorter()
        for file, header in INCLUDES:
            if file.with_suffix(".h") != header:
                modules.add(str(file.with_suffix("")), str(header.with_suffix("")))
        modules.prepare()  # raises CycleError, which lists the circle


if __name__ == "__main__":
    unittest.main()
