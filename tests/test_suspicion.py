"""The rules by which a run that was caught out is not believed."""

import re
import shlex
import shutil
import unittest
from pathlib import Path

from support.campaigns import CampaignTest, commands_in, faulty
from support.counting import body_of, plant, seal, unit_lines

FIXTURES = Path(__file__).resolve().parent / "fixtures"
BOARD = "16 --place 3,4 --plan split-2"  # No count is published, so nothing else can catch a fault.
TOTAL, UNITS = 925816, 16
ALWAYS_WRONG = faulty(96, range(UNITS))


class SuspicionTest(CampaignTest):
    def run_of(self, name):
        return re.search(r"run=(\w+)", self.path(name).read_text())[1]

    def replace(self, name, old, new):
        """Replaces text once, and so damages its line."""
        self.path(name).write_text(self.path(name).read_text().replace(old, new, 1))

    def assert_missing(self, names, count):
        self.assertEqual(self.status(names)["suspect"], count)
        return self.assert_fails(f"merge {names}", 3, f"{count} of them since they have only")


class CaughtCount(SuspicionTest):
    def setUp(self):
        super().setUp()
        self.run_count(f"{BOARD} --record q.rec", **ALWAYS_WRONG)
        shutil.copy(self.record, self.path("copy.rec"))
        self.repair = self.run_count("audit q.rec --unit 3 --repair")[1]

    def test_the_repair_names_the_run_and_what_it_touches(self):
        self.assertRegex(self.repair, rf"run {self.run_of('q.rec')} on \S+ is suspect, since its "
                                      rf"value for unit 3 was withdrawn; that touches {UNITS} ")

    def test_merge_names_the_command_that_counts_all_its_units_again(self):
        before = self.record.read_bytes()
        self.assertEqual(commands_in(self.assert_missing("q.rec", UNITS))[-1], "--record q.rec")
        self.assertIn(f"suspect    {UNITS} units", self.run_count("status q.rec")[0])
        self.assert_prints("--record q.rec", TOTAL)
        self.assertTrue(self.record.read_bytes().startswith(before))
        self.assertEqual(self.units_in("q.rec"), sorted(2 * list(range(UNITS))))
        self.assert_prints("merge q.rec copy.rec", TOTAL)

    def test_a_command_names_an_awkward_file_as_a_shell_needs_it(self):
        name = "q (1) $x;*.rec"
        self.record.rename(self.path(name))
        for command in commands_in(self.assert_missing(".", UNITS)):
            self.assertIn(f"./{name}", shlex.split(command))

    def test_a_suspect_value_neither_confirms_nor_disputes(self):
        self.run_count(f"{BOARD} --record again.rec")
        self.assert_prints("merge q.rec again.rec", TOTAL)
        self.run_count(f"{BOARD} --record alike.rec", **faulty(96, (0, 1)))
        standing = self.status("q.rec alike.rec")
        self.assertEqual([standing[key] for key in ("confirmed", "disputed", "suspect")], [0, 0, 0])

    def test_a_run_that_repeats_the_fault_stops_at_once(self):
        self.assert_fails("--record q.rec", 1, "repeats the value", "unit 3", **ALWAYS_WRONG)
        self.assertEqual(len(self.units_in("q.rec")), UNITS + 1)
        self.assert_prints("--record q.rec", TOTAL)

    def test_so_it_does_in_another_shard_and_after_the_unit_was_replaced(self):
        self.assert_fails("--record q.rec --shard 1/2", 1, "repeats the value", **ALWAYS_WRONG)
        self.run_count("--record q.rec --shard 2/2")
        self.assert_fails(f"{BOARD} --record q.rec", 1, "repeats the value", **ALWAYS_WRONG)
        self.assert_prints(f"{BOARD} --record q.rec", TOTAL)

    def test_a_second_pass_that_repeats_the_fault_is_suspect(self):
        self.run_count(f"{BOARD} --record again.rec", **ALWAYS_WRONG)
        self.assertIn("withdrawn from another run", self.assert_missing("again.rec q.rec", UNITS))

    def test_it_survives_an_unrepaired_copy_and_merging(self):
        self.assert_missing("copy.rec q.rec", UNITS)
        self.assert_fails("merge copy.rec q.rec -o all.rec", 3)
        self.assert_missing("copy.rec all.rec", UNITS)
        self.assert_prints("--record all.rec", TOTAL)
        self.assert_prints("merge all.rec -o final.rec", TOTAL)
        self.assert_prints("merge copy.rec final.rec", TOTAL)

    def test_a_merge_does_not_replace_a_withdrawal(self):
        self.assert_fails("merge copy.rec -o q.rec", 2, "has a withdrawal for unit 3")

    def test_its_units_are_not_skipped(self):
        self.run_count("--record copy.rec --shard 1/4 --skip q.rec")
        self.run_count(f"{BOARD} --skip q.rec --skip copy.rec --record rest.rec")
        self.assertEqual(len(self.units_in("rest.rec")), UNITS - UNITS // 4)
        self.assert_prints("merge q.rec copy.rec rest.rec", TOTAL)

    def test_an_audit_that_differs_does_not_clear_it(self):
        errors = self.run_count("audit q.rec --sample 1 --record a.rec")[1]
        self.assertIn("the recount of unit 3 differs", errors)
        self.assert_missing("q.rec a.rec", UNITS - 1)

    def test_an_audit_with_the_same_fault_does_not_clear_it_against_both_methods(self):
        self.run_count("audit copy.rec --unit 3 --repair --record sound.rec")
        self.run_count("audit q.rec --unit 3 --record alike.rec", **ALWAYS_WRONG)
        self.run_count(f"{BOARD} --record again.rec")
        self.run_count(commands_in(self.assert_missing(".", UNITS))[-2])
        self.assert_prints("merge .", TOTAL)


class FaultyAudit(SuspicionTest):
    def setUp(self):
        super().setUp()
        self.run_count(f"{BOARD} --record q.rec")
        self.repair = self.run_count("audit q.rec --sample all --repair --record a.rec",
                                     **faulty(96, (3, 5)))[1]

    def test_an_audit_is_a_run_too(self):
        self.assertRegex(self.repair, f"a.rec: the audit run {self.run_of('a.rec')} .* is suspect")
        self.assert_missing("q.rec a.rec", UNITS)

    def test_it_costs_time_and_no_work(self):
        command, = commands_in(self.assert_fails("--record q.rec", 1, "repeats the value"))
        self.assertRegex(self.run_count(command)[1], rf"{self.run_of('q.rec')} on \S+ is cleared")
        self.assert_prints("merge .", TOTAL)
        self.assert_prints("merge . -o q.rec", TOTAL)
        self.assert_prints("--record q.rec", TOTAL)

    def test_only_a_recorded_audit_of_every_withdrawn_value_clears(self):
        self.assertIn("agrees with it", self.run_count("audit q.rec --sample 1")[1])
        self.assert_missing("q.rec", UNITS)
        self.run_count("audit q.rec --unit 3 --record b.rec")
        self.assert_missing("q.rec b.rec", UNITS - 1)
        self.assertIn("is cleared", self.run_count("audit q.rec b.rec --unit 5 --record c.rec")[1])
        self.assert_prints("merge q.rec b.rec c.rec", TOTAL)

    def test_it_is_not_cleared_by_repeating_its_fault(self):
        self.run_count("audit q.rec a.rec --record b.rec", **faulty(96, (3, 5)))
        self.assert_missing(".", UNITS)

    def test_nor_by_a_count_with_the_same_fault(self):
        self.run_count(f"{BOARD} --record again.rec", **faulty(96, (3, 5)))
        self.assert_missing(".", UNITS)

    def test_a_suspect_audit_clears_nobody(self):
        self.run_count(f"{BOARD} --record again.rec", **faulty(96, (7,)))
        self.run_count("audit again.rec --unit 7 --repair")
        self.run_count("audit q.rec --unit 3 --unit 5 --unit 7 --record b.rec", **faulty(96, (7,)))
        self.assertEqual(self.status("q.rec b.rec", 1)["suspect"], 0)
        self.run_count("audit q.rec b.rec --unit 7 --repair")
        self.assert_missing("q.rec b.rec", UNITS)


class Votes(SuspicionTest):
    def test_counts_with_one_fault_outvote_only_the_first_audit(self):
        for name in ("q.rec", "again.rec", "third.rec"):
            self.run_count(f"{BOARD} --record {name}", **ALWAYS_WRONG)
        errors = self.run_count("audit . --unit 3 --repair --record a.rec", 1)[1]
        self.run_count(commands_in(errors)[0])
        self.assert_missing(".", UNITS)

    def test_squares_that_do_not_add_up_win_no_vote(self):
        for name in ("q.rec", "again.rec"):
            self.run_count(f"12 --by-square -t 1 --record {name}")
            _, unit = plant(self.path(name), 96, place=3)
        errors = self.run_count(f"audit . --unit {unit} --repair")[1]
        self.assertNotIn("runs or more that agree", errors)
        self.assertEqual(self.status(".")["done"], 0)

    def test_they_do_not_outvote_a_count_and_an_audit_together(self):
        for name in ("q.rec", "again.rec", "third.rec"):
            self.run_count(f"{BOARD} --record {name}", **faulty(96, (3,)))
        self.run_count(f"{BOARD} --record sound.rec")
        self.run_count("audit . --sample 1 --repair")
        self.run_count("audit . --sample 1 --record a.rec")
        self.assert_prints("merge .", TOTAL)


class Damage(SuspicionTest):
    def setUp(self):
        super().setUp()
        self.run_count(f"{BOARD} --record q.rec --shard 1/2")
        self.run_count(f"{BOARD} --record q.rec --shard 2/2 -t 1", **ALWAYS_WRONG)
        self.wrong = [unit for _, unit, _ in unit_lines(self.record)[UNITS // 2:]]

    def damage_second_start(self):
        before, _, after = self.record.read_text().rpartition("start ")
        self.record.write_text(f"{before}stort {after}")

    def test_a_damaged_line_accuses_nobody(self):
        self.damage_second_start()
        self.replace("q.rec", "unit 2 ", "unit 2 9")
        self.run_count("audit q.rec --unit 0 --repair")
        self.assertEqual([self.status("q.rec")[key] for key in ("done", "suspect")], [UNITS - 1, 0])

    def test_lines_of_no_known_run_are_suspect_beside_a_withdrawal(self):
        self.damage_second_start()
        self.assertIn("no known run", self.run_count("audit q.rec --unit 3 --repair")[1])
        self.assert_missing("q.rec", UNITS // 2)
        self.assert_fails("merge q.rec -o all.rec", 3)
        self.assert_missing("all.rec", UNITS // 2)
        self.assert_prints(f"{BOARD} --record q.rec", TOTAL)

    def test_and_in_a_damaged_copy(self):
        shutil.copy(self.record, self.path("intact.rec"))
        self.damage_second_start()
        self.run_count("audit q.rec --unit 0 --repair")
        self.run_count("audit intact.rec --unit 3 --repair")
        self.assert_missing("q.rec intact.rec", UNITS // 2)

    def assert_the_whole_run_is_suspect(self):
        self.assert_fails("merge q.rec -o all.rec", 3)
        for name in ("q.rec", "all.rec"):
            self.assertEqual(self.status(name)["done"], UNITS // 2)
            self.assert_prints(f"{BOARD} --record {name}", TOTAL)

    def test_a_run_is_caught_on_a_line_that_damage_has_parted_from_it(self):
        self.replace("q.rec", f"unit {self.wrong[3]} ", "onit ")
        self.run_count(f"audit q.rec --unit {self.wrong[5]} --repair")
        self.assert_the_whole_run_is_suspect()

    def test_so_it_is_if_only_a_later_heartbeat_names_it(self):
        lines = self.record.read_text().splitlines(keepends=True)
        start = [line for line in lines if line.startswith("start")][-1]
        lines.insert(-3, seal(f"{body_of(start)} units=6 elapsed=1000", body_of(lines[0])))
        self.record.write_text("".join(lines).replace(start, "stort\n"))
        self.run_count(f"audit q.rec --unit {self.wrong[0]} --repair")
        self.assert_the_whole_run_is_suspect()

    def test_a_run_stays_caught_if_the_withdrawn_line_is_damaged_later(self):
        self.run_count("audit q.rec --unit 3 --repair")
        self.replace("q.rec", "unit 3 ", "unit 3 9")
        self.run_count("audit q.rec --unit 0 --repair")
        self.assert_the_whole_run_is_suspect()

    def test_a_merge_says_when_it_makes_such_lines_suspect(self):
        self.run_count(f"{BOARD} --record bare.rec --shard 2/2")
        self.edit("bare.rec", lambda body: None if body.startswith("start") else body)
        self.run_count("audit q.rec --unit 3 --repair")
        self.assertIn("suspect there", self.run_count("merge q.rec bare.rec -o all.rec")[1])


class Others(SuspicionTest):
    def test_a_record_that_a_release_repaired(self):
        shutil.copy(FIXTURES / "repaired.rec", self.record)
        self.assert_missing("q.rec", UNITS - 1)
        self.assert_prints("--record q.rec", TOTAL)

    def test_the_same_value_with_other_squares_is_no_repeat(self):
        expected = self.run_count("12 --by-square --record q.rec")[0].strip()
        plant(self.record, 96, place=3)
        self.run_count("audit q.rec --sample 1 --repair")
        self.assert_fails("merge q.rec -o all.rec", 3, "only suspect values")
        for name in ("q.rec", "all.rec"):
            self.assert_prints(f"--record {name}", expected)


if __name__ == "__main__":
    unittest.main()
