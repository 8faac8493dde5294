"""The users' pages: their examples work as shown, and their links hold."""

import os
import re
import shlex
import signal
import subprocess
import unittest
from pathlib import Path

from support.counting import BUILD, PATIENCE, SANITIZED, CountTest

ROOT = Path(__file__).resolve().parent.parent
DOCS = ROOT / "docs"
USERS_PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


class Manual(CountTest):
    def run_line(self, line, page):
        """Runs it in the page's own folder, and gives its exit status, output and messages."""
        folder = self.directory / page.stem
        if not folder.exists():
            folder.mkdir()
            (folder / "build").symlink_to(BUILD)
        process = self.start("", program=["sh", "-c", f"cd {page.stem} && {line}"],
                             env={"PATH": f"{BUILD}:{os.environ['PATH']}"})
        output, errors = process.communicate(timeout=PATIENCE)
        return process.returncode, output, errors

    def check_session(self, page, session):
        for line, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", session, re.M):
            with self.subTest(line):
                code, output, errors = self.run_line(line, page)
                pattern = re.compile(".*".join(map(re.escape, shown.split("..."))), re.S)
                self.assertTrue(pattern.fullmatch(output + errors) or
                                (code == 0 and pattern.fullmatch(output)), output + errors)

    def check_starts(self, page, script):
        """These may take hours. `watch` needs a terminal, and has tests of its own."""
        for line in re.findall(r"^(?:build/)?nq-(?:count|board) (?!watch).*", script, re.M):
            with self.subTest(line):
                code, _, errors = self.run_line(
                    f"timeout --foreground --preserve-status -s INT 0.3 {line}", page)
                self.assertIn(code, (0, 3, 128 + signal.SIGINT), errors)

    def test_the_commands(self):
        checks = {"console": self.check_session, "sh": self.check_starts}
        for page in USERS_PAGES:
            for language, block in re.findall(r"^```(console|sh)\n(.*?)^```", page.read_text(),
                                              re.M | re.S):
                checks[language](page, block)
        self.assertTrue((self.directory / "long-runs/published.rec").exists())

    @unittest.skipIf(SANITIZED, "the example would need the sanitizers' flags")
    def test_the_library_example_as_c_and_as_cpp(self):
        source = self.directory / "example.c"
        source.write_text(blocks(DOCS / "library.md", "c")[0])
        for compiler in (f"{os.environ.get('CC', 'cc')} -std=c99",
                         f"{os.environ.get('CXX', 'c++')} -std=c++11 -x c++"):
            subprocess.run([*shlex.split(compiler), "-Wall", "-Wextra", "-Wpedantic", "-Werror",
                            f"-I{ROOT / 'src'}", source, f"-L{BUILD}", "-lnqueens", "-o",
                            self.directory / "example"], check=True)
            output, _ = self.run_count("", program=["./example"],
                                       env={"LD_LIBRARY_PATH": str(BUILD)})
            self.assertEqual(output, blocks(DOCS / "library.md", "text")[0])

    def test_the_example_record(self):
        self.record.write_text(blocks(DOCS / "internals/record-format.md", "record")[0])
        self.assert_prints("merge q.rec", 2)

    def test_links(self):
        for page in ROOT / "README.md", ROOT / "CHANGELOG.md", *DOCS.rglob("*.md"):
            for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                with self.subTest(page=page.name, link=f"{path}#{anchor}"):
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))

    def test_a_tables_rows_are_as_wide_as_its_heading(self):
        for page in ROOT / "README.md", *DOCS.rglob("*.md"):
            for table in re.findall(r"^\|.*\n\|---.*\n(?:\|.*\n)+", page.read_text(), re.M):
                widths = {len(re.findall(r"(?<!\\)\|", row)) for row in table.splitlines()}
                self.assertEqual(len(widths), 1, f"{page.name}:\n{table}")


if __name__ == "__main__":
    unittest.main()
