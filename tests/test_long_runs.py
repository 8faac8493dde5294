"""Records, shards, merge and audit, from the command line."""

import json
import os
import resource
import shutil
import signal
import unittest
from pathlib import Path

from support.counting import (BUILD, COUNT, ENDLESS, TOTALS, CountTest, body_of, plant, seal,
                              unit_lines)

TESTS = Path(__file__).resolve().parent


class RecordTest(CountTest):
    def lines(self):
        return self.record.read_text().splitlines(keepends=True)

    def header(self):
        fields = (field.split("=") for field in body_of(self.lines()[0]).split()[2:])
        return {name: int(value) if value.isdigit() else value for name, value in fields}

    def replace_line(self, number, text):
        lines = self.lines()
        lines[number - 1] = text
        self.record.write_text("".join(lines))

    def assert_untouched(self, words, code, *causes):
        before = self.record.read_bytes()
        self.assert_fails(words, code, *causes)
        self.assertEqual(self.record.read_bytes(), before)

    def assert_resume_redoes(self, words, total, count):
        before, known = self.record.read_bytes(), len(unit_lines(self.record))
        self.assert_prints(f"{words} --record q.rec", total)
        self.assertEqual(len(unit_lines(self.record)) - known, count)
        self.assertTrue(self.record.read_bytes().startswith(before))


class Resuming(RecordTest):
    def test_the_file_is_as_documented(self):
        self.assert_prints("13 --record q.rec", TOTALS[13])
        first = self.lines()[0]
        self.assertEqual(first, seal(body_of(first)))
        for line in self.lines():
            self.assertIn(line, (first, seal(body_of(line), body_of(first))))
        units = unit_lines(self.record)
        self.assertEqual(sorted(unit for _, unit, _ in units), list(range(self.header()["units"])))
        self.assertEqual(sum(value for *_, value in units), TOTALS[13] * self.header()["divisor"])
        self.assertRegex(self.lines()[1], r"^start time=\S+Z host=\S+ version=\S+ kernel=\w+")

    def test_a_finished_record_is_only_read(self):
        self.assert_prints("12 --record q.rec", TOTALS[12])
        before = self.record.read_bytes()
        self.assert_prints("12 --record q.rec --unique", 1787)
        self.assertEqual(self.record.read_bytes(), before)

    def test_a_resume_keeps_the_records_engine(self):
        self.run_count("10 --engine reference --record q.rec --shard 1/2")
        self.assert_untouched("10 --engine backtrack --record q.rec", 2, "reference")
        self.assert_untouched("10 --plan split-1 --record q.rec", 2, "reference-1", "--plan")
        answer = json.loads(self.run_count("10 --record q.rec --json")[0])
        self.assertEqual((answer["count"], answer["engine"]), ("724", "reference"))

    def test_the_smallest_boards_and_empty_plans(self):
        for index, (words, total) in enumerate(
                (("1", 1), ("2", 0), ("3", 0), ("--place 0,0 --place 1,1", 0))):
            for _ in range(2):
                self.assert_prints(f"{words} --record {index}.rec", total)
            self.assert_prints(f"merge {index}.rec", total)
            self.run_count(f"audit {index}.rec")

    def test_signals_and_the_time_limit_save_and_say_how_to_go_on(self):
        words = "21 --engine backtrack -t 2 --record q.rec"
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGUSR1):
            process = self.start(words)
            self.wait_for_growth(process)
            process.send_signal(number)
            output, errors = self.finish(process, 3)
            self.assertEqual(output, "")
            self.assertRegex(errors, f"{number.name} .* {len(unit_lines(self.record))} of .*resume")
        self.assert_fails(f"{words} --time-limit 0.1", 3, "time limit", "resume")
        units = [unit for _, unit, _ in unit_lines(self.record)]
        self.assertEqual(len(units), len(set(units)))

    def test_new_shards_join_released_ones_on_their_plan(self):
        shutil.copy(TESTS / "fixtures/split-1-even.half.rec", self.directory / "old.rec")
        for index in (1, 2):
            self.run_count(f"12 --plan split-1 --shard {index}/2 --record {index}.rec")
        self.assert_prints("merge old.rec 1.rec 2.rec", TOTALS[12])

    def test_a_torn_line_is_redone(self):
        self.run_count("12 --record q.rec")
        self.record.write_text("".join(self.lines()[:-1])[:-4])
        self.assert_fails("merge q.rec", 3, "1 of")
        self.assert_resume_redoes("12", TOTALS[12], 1)
        self.run_count("audit q.rec")

    def test_a_full_disk_leaves_a_good_record(self):
        def little_room():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        words = "15 --engine backtrack --record q.rec"
        self.assert_fails(words, 4, "q.rec", preexec_fn=little_room)
        saved = len(unit_lines(self.record))
        self.assertGreater(saved, 0)
        self.assert_resume_redoes("15", TOTALS[15], self.header()["units"] - saved)

    def test_a_record_that_is_taken_from_under_its_writer(self):
        def replace():
            shutil.copy(self.record, self.directory / "copy")
            os.rename(self.directory / "copy", self.record)

        for meddle in (replace, self.record.unlink, lambda: os.truncate(self.record, 0)):
            with self.subTest(meddle.__name__):
                process = self.start("21 --engine backtrack -t 1 --record q.rec")
                self.wait_for_growth(process)
                meddle()
                errors = self.finish(process, 4)[1]
                self.assertIn("q.rec was removed, replaced or changed", errors)
                self.assertNotIn("units saved", errors)

    def test_that_is_noticed_also_while_no_unit_ends(self):
        process = self.start(f"{ENDLESS} --engine reference -t 1 --record q.rec --progress")
        process.stderr.readline()
        self.record.unlink()
        self.finish(process, 4)

    def test_a_run_that_saved_nothing_says_so(self):
        self.assert_fails(f"{ENDLESS} --engine reference --record q.rec --time-limit 0.05", 3,
                          "with 0 of", "too short")

    def test_a_record_as_other_systems_save_it(self):
        self.run_count("13 --engine backtrack --record q.rec --shard 1/2")
        clean = self.record.read_bytes()
        for text in (clean.replace(b"\n", b"\r\n"), b"\xef\xbb\xbf" + clean, clean + b"\n\n",
                     clean.replace(b"\n", b" \n")):
            self.record.write_bytes(text)
            missing = self.assert_fails("merge q.rec", 3, ": 2/2\n").split("no total: ")[1]
            self.assert_resume_redoes("13", TOTALS[13], int(missing.split()[0]))
            self.assert_prints("merge q.rec", TOTALS[13])

    def test_a_record_that_may_not_be_written(self):
        self.run_count("12 --record q.rec")
        self.run_count("12 --engine backtrack --record half.rec --shard 1/2")
        # Root may write anywhere, and another user may not reach the build directory.
        options = {"program": [shutil.copy(COUNT, self.directory)],
                   "user": 65534 if os.geteuid() == 0 else None}
        for path in (self.record, self.directory / "half.rec", self.directory):
            path.chmod(0o555)
        self.assert_prints("12 --record q.rec", TOTALS[12], **options)
        for name in ("half.rec", "new.rec"):
            self.assert_fails(f"12 --record {name}", 4, f"{name}: Permission denied", **options)

    def problem_words(self):
        n, allowed = self.header()["n"], str(self.header()["allowed"])
        masks = [] if allowed == "all" else [int(mask, 16) for mask in allowed.split(",")]
        by = f"--by-{self.header()['by']} " if "by" in self.header() else ""
        return f"{n} {by}" + " ".join(f"--block {row},{column}" for row, mask in enumerate(masks)
                                      for column in range(n) if not mask >> column & 1)

    def test_records_of_every_released_plan_still_resume_and_merge(self):
        fixtures = sorted((TESTS / "fixtures").glob("*.finished.rec"))
        self.assertTrue(fixtures)
        for finished in fixtures:
            with self.subTest(finished.name):
                shutil.copy(finished, self.directory / "finished.rec")
                shutil.copy(str(finished).replace(".finished.", ".half."), self.record)
                total = self.run_count(f"{self.problem_words()} --engine backtrack")[0].strip()
                self.assert_prints("merge finished.rec", total)
                self.run_count("audit finished.rec --sample all")
                self.assert_fails("merge q.rec", 3)
                self.assert_prints(f"{self.problem_words()} --record q.rec", total)
                self.assert_prints("merge q.rec finished.rec", total)


class Refusing(RecordTest):
    def test_what_is_not_a_record(self):
        for content in (b"my thesis\n", b"no newline", b"\n", bytes(5000)):
            self.record.write_bytes(content)
            for words in ("--record q.rec", "merge q.rec", "audit q.rec --repair"):
                self.assert_untouched(words, 2, "not a record")
        self.assert_fails("merge /dev/zero", 2, "not a record")

    def test_a_record_that_has_lost_its_line_feeds(self):
        self.run_count("8 --engine reference --record q.rec")
        clean = self.record.read_bytes()
        for ending, code, cause in ((b"\r", 2, "CR alone"), (b" ", 1, "header")):
            self.record.write_bytes(clean.replace(b"\n", ending))
            for words in ("8 --record q.rec", "merge q.rec", "audit q.rec --repair"):
                self.assert_untouched(words, code, cause)

    def test_another_problem(self):
        self.assert_prints("--place 0,3 --record q.rec", 18)
        for words in ("8", "--place 0,4", "9 --place 0,3", "--place 0,3 --block 1,1"):
            self.assert_untouched(f"{words} --record q.rec", 2, "another problem")

    def test_later_formats_and_plans(self):
        for header, cause in (
                ("3 anything", "newer"),
                ("1 n=8 plan=warp-9 units=1 divisor=1 allowed=all", "warp-9"),
                ("1 n=8 plan=half-turn-1 units=32 divisor=1 allowed=all", "half-turn-1"),
                ("1 n=8 plan=backtrack-1 units=999999 divisor=1 allowed=all", "header")):
            self.record.write_text(seal(f"nq-count-record {header}"))
            self.assert_untouched("--record q.rec", 2, cause)
            self.assert_untouched("merge q.rec", 2, cause)

    def test_a_run_whose_units_were_in_another_order(self):
        reordered = {"program": [str(BUILD / "tests/reordered/nq-count")]}
        for plan in ("split-1", "backtrack-1", "constrained-1"):
            with self.subTest(plan):
                words = f"13 --place 0,0 --plan {plan}"
                self.record.unlink(missing_ok=True)
                self.run_count(f"{words} --record q.rec --shard 1/2", **reordered)
                self.run_count(f"{words} --record {plan} --shard 2/2")
                for command in (f"{words} --record q.rec", f"merge {plan} q.rec",
                                f"merge q.rec {plan}", "audit q.rec --repair"):
                    self.assert_untouched(command, 2, "q.rec: the run at line 2 had other units",
                                          plan, "signature")

    def test_a_record_in_use(self):
        process = self.start(f"{ENDLESS} -t 1 --record q.rec --progress")
        process.stderr.readline()
        process.send_signal(signal.SIGSTOP)
        self.addCleanup(process.kill)
        os.waitpid(process.pid, os.WUNTRACED)
        self.assert_untouched(f"{ENDLESS} --record q.rec", 2, "in use")
        self.assert_untouched("audit q.rec --repair", 2, "in use")
        self.assert_untouched("merge q.rec", 3, "missing")


class Merging(RecordTest):
    def shards(self, words, count, indices):
        for index in indices:
            output, _ = self.run_count(f"{words} --record {index}.rec --shard {index}/{count}")
            self.assertEqual(output, "")

    def test_any_order_and_any_overlap(self):
        self.shards("13", 4, (1, 2, 3, 4))
        self.run_count("13 --record q.rec --shard 2/3")
        self.assert_prints("merge 3.rec q.rec 1.rec 4.rec 2.rec 3.rec", TOTALS[13])
        self.assert_prints("merge 1.rec 2.rec 3.rec 4.rec --unique", 9233)
        output, errors = self.run_count("merge 1.rec 2.rec 3.rec 4.rec --json --check-symmetry")
        self.assertEqual([json.loads(output)[key] for key in ("n", "count", "known")],
                         [13, "73712", "match"])
        self.assertIn("= 8 * 9233", errors)

    def test_missing_shards_are_named(self):
        self.shards("13", 5, (1, 3, 5))
        (self.directory / "2.rec").touch()
        self.assert_fails("merge 1.rec 2.rec 3.rec 5.rec", 3, ": 2/5 4/5\n")

    def test_more_shards_than_units(self):
        self.shards("8 --engine reference", 11, range(1, 12))
        self.assert_prints("merge " + " ".join(f"{index}.rec" for index in range(1, 12)), 92)

    def test_constraints(self):
        self.shards("--block 0,3 --block 0,4", 2, (1, 2))
        self.assert_prints("merge 1.rec 2.rec", 56)
        self.assert_fails("merge 1.rec 2.rec --unique", 2, "constraints")

    def test_a_mix_is_refused(self):
        self.shards("10 --engine backtrack", 3, (1,))
        self.shards("12 --engine backtrack", 3, (2,))
        self.shards("10 --engine reference", 3, (3,))
        self.assert_fails("merge 1.rec 2.rec", 2, "2.rec", "another problem")
        self.assert_fails("merge 1.rec 3.rec", 2, "3.rec", "reference-1", "--plan backtrack-1")

    def test_a_disagreement_is_refused_and_settled_by_audit(self):
        self.run_count("13 --record q.rec")
        self.run_count("13 --record good.rec")
        line, unit = plant(self.record, 1)
        self.assert_fails("merge good.rec q.rec", 1, f"unit {unit}:", f"q.rec line {line} ")
        self.assertNotIn("good.rec", self.run_count("audit good.rec q.rec --sample 1 --repair")[1])
        self.assert_prints("merge good.rec q.rec", TOTALS[13])

    def test_a_wrong_total_is_printed_and_flagged(self):
        self.run_count("13 --record q.rec")
        plant(self.record, self.header()["divisor"] << 64)
        for words in ("merge q.rec", "13 --record q.rec"):
            output, errors = self.run_count(words, 1)
            self.assertEqual(int(output), TOTALS[13] + 2**64)
            self.assertIn("73712 is published", errors)
        answer = json.loads(self.run_count("merge q.rec --json", 1)[0])
        self.assertEqual(answer["known"], "mismatch")

    def test_the_symmetry_check_catches_a_wrong_total(self):
        self.run_count("13 --record q.rec")
        plant(self.record, self.header()["divisor"])
        self.assert_fails("merge q.rec --check-symmetry", 1, "divide by 8")

    def test_a_sum_past_128_bits_is_no_total(self):
        self.run_count("13 --record q.rec")
        plant(self.record, 2**128 - 1 - unit_lines(self.record)[2][2])
        self.assert_fails("merge q.rec", 1, "overflows")
        self.assert_fails("13 --record q.rec", 1)


class Auditing(RecordTest):
    def setUp(self):
        super().setUp()
        self.run_count("13 --record q.rec")

    def test_a_sample_is_as_large_as_asked(self):
        self.assertRegex(self.run_count("audit q.rec --sample 3")[0], "^3 of .* 0 wrong")
        self.assertRegex(self.run_count("audit q.rec --sample all")[0], r"^(\d+) of \1 ")

    def test_a_wrong_value_with_a_valid_checksum(self):
        line, unit = plant(self.record, 2**32)
        before = self.record.read_bytes()
        self.assertIn(f"line {line} is wrong: unit {unit} ",
                      self.run_count("audit q.rec --sample all", 1)[1])
        self.assertEqual(self.record.read_bytes(), before)
        self.run_count("audit q.rec --sample all --repair")
        self.assertTrue(self.record.read_bytes().startswith(before))
        self.assert_fails("merge q.rec", 3)
        self.assert_resume_redoes("13", TOTALS[13], self.header()["units"])
        self.run_count("audit q.rec --sample all")

    def test_damage_is_named_and_never_summed(self):
        for index in (1, 3):
            line, unit, value = unit_lines(self.record)[index]
            self.replace_line(line, f"unit {unit} {value + 1}{self.lines()[line - 1][-10:]}")
            self.assert_untouched("13 --record q.rec", 1, f"line {line} is damaged", "--repair")
            self.assert_untouched("merge q.rec", 1, f"line {line} is damaged")
            self.assertIn(f"line {line} is damaged", self.run_count("audit q.rec", 1)[1])
            self.run_count("audit q.rec --repair")
            self.assert_resume_redoes("13", TOTALS[13], 1)

    def test_a_damaged_header_strands_nothing(self):
        self.replace_line(1, self.lines()[0].replace("n=13", "n=12"))
        self.assert_untouched("13 --record q.rec", 1, "line 1 is damaged")
        self.run_count("audit q.rec --repair")
        self.assert_resume_redoes("13", TOTALS[13], 0)


if __name__ == "__main__":
    unittest.main()
