"""nq-board draw: the pictures as XML, and the page in headless Chromium."""

import html
import json
import os
import re
import unittest
from itertools import product
from xml.etree import ElementTree

from support.tools import tool
from support.viewing import BoardTest, solutions

SVG = "{http://www.w3.org/2000/svg}"
HREF = "{http://www.w3.org/1999/xlink}href"
MARKUP = """</title></text><script>document.title='run'</script><b a="&amp;">"""

# Goes before the page's own scripts. Its timers then run only in wait(), however slowly it loads.
CLOCK = """<script>
const wait = (() => {
  const timers = new Map();
  let now = 0, lastId = 0;
  window.setTimeout = (action, delay) => (timers.set(++lastId, [now + delay, action]), lastId);
  window.clearTimeout = (id) => timers.delete(id);
  return (time) => {
    const end = now + time;
    while (timers.size) {
      const [id, [due, action]] = [...timers].sort((a, b) => a[1][0] - b[1][0])[0];
      if (due > end) break;
      timers.delete(id);
      now = due;
      action();
    }
    now = end;
  };
})();
</script>"""

# The drivers go after the page, and replace its body with what they saw.
DRIVER = """<script>(() => {
  const log = [];
  const press = (id) => document.getElementById(id).click();
  const look = (after) => {
    wait(after);
    const queens = [...document.querySelectorAll('svg use[*|href="#queen"]')];
    queens.sort((a, b) => b.getBoundingClientRect().y - a.getBoundingClientRect().y);
    log.push([document.getElementById("counter").textContent,
              queens.map((queen) => Number(queen.getAttribute("x")))]);
  };
  look(0);
  look(2500);
  press("play"); look(5000);
  press("step"); look(5000);
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key: "ArrowLeft", bubbles: true}));
  look(0);
  const speed = document.getElementById("speed");
  speed.value = 2; speed.dispatchEvent(new Event("input"));
  press("play"); look(1100);
  document.body.textContent = JSON.stringify([document.title, log]);
})()</script>"""


SEARCH_DRIVER = """<script>(() => {
  const press = (id) => document.getElementById(id).click();
  const look = () => [
    document.getElementById("counter").textContent,
    [...document.querySelectorAll("use.found")].map(
      (queen) => [SIZE - 1 - queen.getAttribute("y"), Number(queen.getAttribute("x"))])];
  const walk = (button) => Array.from({length: STEPS}, () => (press(button), look()));
  wait(1200);
  const played = look();
  walk("back");
  const forth = walk("step"), back = walk("back");
  press("skip"); wait(5000);
  const skipped = look();
  const speed = document.getElementById("speed");
  speed.value = speed.max; speed.dispatchEvent(new Event("input"));
  press("play"); wait(5000);
  document.body.textContent = JSON.stringify([played, forth, back, skipped, look()]);
})()</script>"""


def backtracking(n, given, blocked):
    """What the page should say at each step, and the queens that it has placed."""
    scenes, found = [["Start", []]], []

    def search(queens):
        rows = sorted(set(range(n)) - {row for row, _ in given + queens})
        if not rows:
            found.append(queens)
            scenes.append([f"Solution {len(found)}", queens])
        for row, column in product(rows[:1], range(n)):
            if [row, column] != blocked and all(
                    abs(column - at) not in (0, abs(row - other)) for other, at in given + queens):
                scenes.append([f"Place {row},{column}", queens + [[row, column]]])
                search(queens + [[row, column]])
                scenes.append([f"Take back {row},{column}", queens])
    search([])
    return scenes + [[f"Total: {len(found)} solutions", []]]


def pieces(board, piece, n):
    return sorted((n - 1 - int(use.get("y")), int(use.get("x")))
                  for use in board.iter(f"{SVG}use") if use.get(HREF) == f"#{piece}")


class Draw(BoardTest):
    def picture(self, words, given=""):
        """The heading, the boards and the messages."""
        errors = self.run_board(f"draw -o out.svg {words}", given)[1]
        root = ElementTree.parse(self.directory / "out.svg").getroot()
        return root.find(f"{SVG}title").text, root.findall(f"{SVG}g[@class='board']"), errors

    def test_a_sheet_holds_every_solution(self):
        heading, boards, errors = self.picture("-n 6")
        self.assertEqual((heading, errors), ("6 × 6, 4 solutions", ""))
        self.assertEqual([pieces(board, "queen", 6) for board in boards],
                         [list(enumerate(board)) for board in solutions(6)])

    def test_a1_is_dark(self):
        for n in 4, 5:
            board, = self.picture(f"-n {n} --position")[1]
            self.assertEqual(board.find(f"{SVG}rect").get("transform"), f"matrix(1 0 0 -1 0 {n})")
        ground, from_corner = ElementTree.parse(self.directory / "out.svg").find(f".//{SVG}pattern")
        self.assertRegex(from_corner.get("d"), "^M0 0h1v")
        self.assertLess(from_corner.get("fill"), ground.get("fill"))

    def test_the_limit_is_told_only_when_it_applies(self):
        heading, boards, errors = self.picture("-n 9")
        self.assertEqual((heading, len(boards)), ("9 × 9, the first 100 solutions", 100))
        self.assertIn("--limit", errors)
        heading, boards, errors = self.picture("--unique --limit 12")
        self.assertEqual((heading, len(boards), errors), ("8 × 8, 12 distinct solutions", 12, ""))

    def test_heat(self):
        heading, (board,), _ = self.picture("--heat -t 2 --block 0,2")
        found = list(solutions(8, lambda *square: square != (0, 2)))
        self.assertEqual(heading, f"8 × 8, {len(found)} solutions by square")
        shades = set()
        for square in board.iter(f"{SVG}rect"):
            row, column = 7 - int(square.get("y")), int(square.get("x"))
            count = sum(columns[row] == column for columns in found)
            self.assertEqual(square.find(f"{SVG}title").text, f"{row},{column}: {count}")
            shades.add((count, bytes.fromhex(square.get("fill")[1:])))
        counts, colours = zip(*sorted(shades))
        greens = [green for _, green, _ in colours[1:]]
        self.assertEqual((colours[0], greens), (b"\xdd\xdd\xdd", sorted(set(greens))))
        scale = ElementTree.parse(self.directory / "out.svg").find(f"{SVG}g[@class='scale']")
        self.assertEqual([int(label.text) for label in scale.iter(f"{SVG}text")],
                         [0, counts[1], counts[-1]])
        for words in "-n 1", "-n 3", "-n 4", "-n 4 --place 0,1":
            self.assertIn("by square", self.picture(f"--heat {words}")[0])

    def test_heat_refuses_and_stops(self):
        for words, cause in (("--heat -o out.html", ".svg"), ("--heat -n 33 -o out.svg", "32"),
                             ("--heat --limit 3 -o out.svg", "--limit"),
                             ("-t 2 -o out.svg", "--heat")):
            self.assert_fails(f"draw {words}", 2, cause)
        self.assert_fails("draw --heat -n 26 --time-limit 0.1 -o out.svg", 3, "time limit")
        self.assertEqual(list(self.directory.iterdir()), [])

    def test_a_board_as_given(self):
        for words, caption in ("--position", "invalid"), ("", "0 solutions"):
            heading, (board,), _ = self.picture(f"--board - {words}", "x..\n.Q.\nQ..")
            self.assertEqual(heading, f"3 × 3, {caption}")
            self.assertEqual(pieces(board, "queen", 3), [(0, 0), (1, 1)])
            self.assertEqual(pieces(board, "blocked", 3), [(2, 0)])
            self.assertEqual(board.find(f"{SVG}path").get("d"), "M0.5 2.5L1.5 1.5")

    def test_titles_and_file_names_stay_text(self):
        (self.directory / "t").write_bytes(MARKUP.encode() + b"\x01\xe9\xef\xbf\xbf\xc3\xa9\nQ")
        self.assertEqual(self.picture("--board t")[0],
                         MARKUP + "\ufffd" * 3 + "é: 1 × 1, 1 solution")
        (self.directory / "<a>&.txt").write_text("Q")
        self.assertEqual(self.picture("--board <a>&.txt")[0], "<a>&.txt: 1 × 1, 1 solution")

    def test_a_failed_write_is_exit_4(self):
        (self.directory / "full.svg").symlink_to("/dev/full")
        self.assert_fails("draw -n 1 -o full.svg", 4, "full.svg: No space left")
        self.assert_fails("draw -o absent/a.html", 4, "absent/a.html: No such")

    def browse(self, page, driver):
        page.write_text(page.read_text().replace("<script", CLOCK + "<script", 1) + driver)
        flags = ("--headless --disable-gpu --disable-quic --no-first-run --disable-sync "
                 "--disable-background-networking --disable-component-update "
                 "--disable-dev-shm-usage --user-data-dir=profile")
        if os.geteuid() == 0:
            flags += " --no-sandbox"
        browser = tool("chromium", "google-chrome")
        dom = self.finish(self.start(f"{flags} --dump-dom", program=(browser, page.as_uri())))[0]
        return json.loads(html.unescape(re.search("<body>(.*)</body>", dom, re.S)[1]))

    def test_the_page_plays_pauses_steps_and_changes_speed(self):
        self.run_board("draw --board - --place 0,2 -o page.html", MARKUP + "\n........" * 8)
        page = self.directory / "page.html"
        self.assertNotRegex(page.read_text(), r"https?:|src=")
        title, seen = self.browse(page, DRIVER)
        self.assertEqual(title, f"{MARKUP}: 8 × 8, 16 solutions")
        expected = [list(board) for board in solutions(8) if board[0] == 2]
        self.assertEqual(seen, [[f"Solution {number} of 16", expected[number - 1]]
                                for number in (1, 3, 3, 4, 3, 7)])

    def test_the_search_page_backtracks_in_both_directions(self):
        self.run_board("draw --search -n 7 --place 2,3 --block 0,0 -o page.html")
        scenes = backtracking(7, [[2, 3]], [0, 0])
        page = self.directory / "page.html"
        self.assertNotRegex(page.read_text(), r"https?:|src=")
        driver = SEARCH_DRIVER.replace("SIZE", "7").replace("STEPS", str(len(scenes)))
        played, forth, back, skipped, ended = self.browse(page, driver)
        self.assertEqual(played, scenes[2])
        self.assertEqual(forth, scenes[1:] + scenes[-1:])
        self.assertEqual(back, scenes[-2::-1] + scenes[:1])
        self.assertEqual(skipped, next(scene for scene in scenes if scene[0] == "Solution 1"))
        self.assertEqual(ended, scenes[-1])

    def test_queens_that_clash_leave_nothing_to_search(self):
        errors = self.run_board("draw --search --place a1 --place b2 -o page.html")[1]
        self.assertIn("attack each other", errors)
        self.assertIn("<h1>8 × 8, 0 solutions</h1>", (self.directory / "page.html").read_text())


if __name__ == "__main__":
    unittest.main()
