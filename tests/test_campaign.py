"""Campaigns: status, confirmation, --skip, merge -o, and audits that are kept."""

import fcntl
import json
import os
import re
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from support.campaigns import CampaignTest, stamp
from support.counting import COUNT, ENDLESS, SANITIZED, TOTALS, body_of, plant, seal, unit_lines

FIXTURES = Path(__file__).resolve().parent / "fixtures"
SMALL = "14 --plan backtrack-1"
UNITS = 78  # of that
HOUR = 3600


class Whole(CampaignTest):
    def kill_once_it_has_saved(self, words, name):
        self.record = self.path(name)
        process = self.start(f"{words} --record {name} -t 1 --kernel portable")
        self.wait_for_growth(process)
        process.kill()
        process.communicate()
        self.assertIn(process.returncode, (0, -signal.SIGKILL))

    def test_from_the_first_shard_to_the_published_file(self):
        n = 15 if SANITIZED else 16
        count = f"{n} --plan backtrack-1"
        for index in (1, 2, 4):
            for _ in range(2):
                self.kill_once_it_has_saved(f"{count} --shard {index}/4", f"{index}.rec")
            self.run_count(f"{count} --shard {index}/4 --record {index}.rec")
        self.assertEqual(self.states("1.rec 2.rec 4.rec"),
                         ["finished", "finished", "not begun", "finished"])

        # Shard 3 is abandoned, and two others finish it.
        self.kill_once_it_has_saved(f"{count} --shard 3/4", "3.rec")
        self.cut_short("3.rec", 1)
        self.age("3.rec", HOUR)
        first = "1.rec 2.rec 3.rec 4.rec"
        self.assertEqual(self.states(first), ["finished", "finished", "stalled", "finished"])
        self.assert_fails(f"merge {first}", 3, ": 3/4\n")
        for part in (3, 7):
            self.run_count(f"{n} --shard {part}/8 --skip 3.rec --record {part}-of-8.rec")
        first += " 3-of-8.rec 7-of-8.rec"
        standing = self.status(first)
        units = standing["units"]
        self.assertEqual(sorted(unit for name in first.split() for unit in self.units_in(name)),
                         list(range(units)))
        self.assertEqual((standing["done"], standing["confirmed"]), (units, 0))
        self.assertEqual(self.states(first), ["finished"] * 4)

        # One volunteer's value is wrong, and the second pass shows it.
        self.edit("7-of-8.rec", lambda body: re.sub(r"host=\S+", "host=mallow", body))
        line, unit = plant(self.path("7-of-8.rec"), 8)
        for index in (1, 2, 3):
            self.run_count(f"{count} --shard {index}/3 --record again-{index}.rec")
        both = f"{first} again-1.rec again-2.rec again-3.rec"
        standing = self.status(both, 1)
        self.assertEqual((standing["confirmed"], standing["disputed"]), (units - 1, 1))
        self.assert_fails(f"merge {both} -o all.rec", 1, f"unit {unit}:",
                          f"7-of-8.rec line {line} ")
        self.assertFalse(self.path("all.rec").exists())
        findings = self.audit(f"{both} --sample 1 --record audit.rec", 1)
        self.assertEqual([[entry[key] for key in ("file", "line", "unit", "host")]
                          for entry in findings["wrong_entries"]],
                         [["7-of-8.rec", line, unit, "mallow"]])
        errors = self.run_count(f"audit {both} --sample 1 --record audit.rec --repair")[1]
        self.assertRegex(errors, rf"7-of-8.rec: line {line} is wrong: unit {unit} .* on mallow")

        # The second pass covers that volunteer's other units, but they are no longer confirmed.
        touched = len(self.units_in("7-of-8.rec"))
        self.assertRegex(errors, f"on mallow is suspect.* touches {touched} units, and leaves 0")
        self.run_count(f"{count} --shard 7/8 --record third.rec")
        both += " third.rec"

        output, errors = self.run_count(f"merge {both} audit.rec -o all.rec --check-symmetry")
        self.assertEqual(output, f"{TOTALS[n]}\n")
        self.assertIn(f"{units} of {units} units are confirmed", errors)
        self.assertEqual(self.status("all.rec")["confirmed"], units)
        self.assert_prints(f"{n} --record all.rec", TOTALS[n])


class Confirming(CampaignTest):
    def setUp(self):
        super().setUp()
        self.run_count(f"{SMALL} --record a.rec")

    def confirmed(self, words, code=0):
        return self.status(words, code)["confirmed"]

    def test_a_second_run_confirms_even_in_the_same_second(self):
        self.run_count(f"{SMALL} --record b.rec --shard 1/2")
        self.assertEqual(self.confirmed("a.rec b.rec"), UNITS // 2)
        self.assertEqual(json.loads(self.run_count("merge a.rec b.rec --json")[0])["confirmed"],
                         UNITS // 2)

    def test_no_kind_of_copy_confirms_or_adds_time(self):
        text = self.path("a.rec").read_bytes()
        self.path("twice.rec").write_bytes(text * 2)
        self.path("mailed.rec").write_bytes(text.replace(b"\n", b"\r\n"))
        self.path("bare.rec").write_bytes(re.sub(rb"(?m)^(start|end) .*\n", b"", text))
        self.run_count("merge a.rec -o merged.rec")
        copies = self.status("a.rec a.rec twice.rec mailed.rec bare.rec merged.rec")
        self.assertEqual((copies["confirmed"], copies["runs"]), (0, 1))
        self.assertEqual(copies["core_seconds"], self.status("a.rec")["core_seconds"])

    def test_a_damaged_start_does_not_give_its_units_to_the_run_before(self):
        self.run_count(f"{SMALL} --record q.rec --shard 1/2")
        self.cut_short("q.rec", 5)
        self.run_count(f"{SMALL} --record q.rec")
        before, word, after = self.record.read_text().rpartition("start ")
        self.path("copy.rec").write_text(before + word.upper() + after)
        self.assertEqual(self.confirmed("q.rec copy.rec", 1), 0)

    def test_a_damaged_unit_costs_only_itself(self):
        self.run_count(f"{SMALL} --record q.rec")
        self.record.write_text(self.record.read_text().replace("\nunit 3 ", "\nunit 3 1"))
        self.assertEqual(self.confirmed("a.rec q.rec", 1), UNITS - 1)

    def test_a_files_last_line_is_its_own(self):
        self.run_count(f"{SMALL} --record q.rec")
        self.cut_short("q.rec", 3)
        self.assertEqual(self.confirmed("q.rec a.rec"), 3)
        line, _ = plant(self.record, 1)
        self.assert_fails("merge q.rec a.rec", 1, f"q.rec line {line} says")

    def test_runs_of_the_first_release(self):
        for name in ("old.rec", "copy.rec"):
            shutil.copy(FIXTURES / "split-1-odd.finished.rec", self.path(name))
        self.run_count("merge old.rec -o merged.rec")
        standing = self.status("old.rec copy.rec merged.rec")
        self.assertEqual((standing["confirmed"], standing["core_seconds"]), (0, 0.012))
        self.run_count("13 --plan split-1 --record new.rec")
        self.assertEqual(self.confirmed("merged.rec new.rec"), standing["units"])


class Status(CampaignTest):
    def test_every_state(self):
        for index in (1, 2, 3, 4, 5):
            self.run_count(f"{SMALL} --shard {index}/6 --record {index}.rec")
        for name in ("2.rec", "4.rec"):
            self.cut_short(name, 3)
        for name in ("3.rec", "5.rec"):
            self.edit(name, lambda body: None if re.match(r"unit \d\d", body) else body)
        for name in ("4.rec", "5.rec"):
            self.age(name, 3 * HOUR)
        words = "1.rec 2.rec 3.rec 4.rec 5.rec --stalled-after 3600"
        self.assertEqual(self.states(words),
                         ["finished", "running", "stopped", "stalled", "stalled", "not begun"])
        table = self.run_count(f"status {words}")[0]
        self.assertRegex(table, rf"\n4/6 +stalled +23.0% +0.0%  3.0 h ago +{os.uname().nodename}\n")
        self.assertIn("6: 1 finished, 1 running, 1 stopped, 2 stalled, 1 not begun", table)

    def write_run(self, name, shard, silence, units, progress):
        header = f"nq-count-record 1 n=14 plan=backtrack-1 units={UNITS} divisor=1 allowed=all"
        start = f"start time={stamp(silence)} host=h shard={shard}{progress}"
        self.path(name).write_text(
            seal(header) + "".join(seal(body, header)
                                   for body in (start, *(f"unit {unit} 0" for unit in units))))

    def test_silence_is_measured_against_the_time_of_a_unit(self):
        for name, hours in (("1", 1), ("2", 0.01)):
            self.write_run(name, f"{name}/2", 2 * HOUR, [int(name) - 1],
                           f" run={name} units=1 elapsed={HOUR}000 core={hours * HOUR * 1000:.0f}")
        self.assertEqual(self.states("1 2"), ["running", "stalled"])
        standing = self.status("1 2")
        self.assertAlmostEqual(standing["core_seconds"], 1.01 * HOUR)
        self.assertAlmostEqual(standing["core_seconds_left"], 1.01 * HOUR / 2 * (UNITS - 2))

    def test_a_run_of_the_first_release_is_dated_by_its_file(self):
        self.write_run("q.rec", "1/1", 9 * HOUR, [0], "")
        self.assertEqual(self.states("q.rec"), ["running"])
        os.utime(self.record, (0, time.time() - HOUR))
        self.assertEqual(self.states("q.rec"), ["stalled"])
        self.assertIsNone(self.status("q.rec")["core_seconds_left"])

    def test_a_live_run_notes_its_time_before_it_is_killed(self):
        process = self.start("21 --engine backtrack -t 1 --record q.rec")
        self.wait_until(lambda: self.record.exists()
                        and re.search(r" core=[1-9].*\n", self.record.read_text()))
        self.assertEqual(self.states("q.rec --stalled-after 600"), ["running"])
        process.kill()
        standing = self.status("q.rec")
        self.assertTrue(0 < standing["core_seconds"] < standing["core_seconds_left"])

    def test_a_shard_that_is_handed_on_is_running_again(self):
        self.write_run("old", "2/3", HOUR, range(1, 40, 3), " run=1")
        self.write_run("new", "5/6", 0, [], " run=2")
        self.assertEqual(self.states("old"), ["not begun", "stalled", "not begun"])
        self.assertEqual(self.states("old new --stalled-after 600"),
                         ["not begun", "running", "not begun"])

    def test_the_second_pass_shows_shard_by_shard(self):
        for index in (1, 2, 3, 4):
            self.run_count(f"{SMALL} --shard {index}/5 --record {index}.rec")
        for index in (1, 3):
            self.run_count(f"{SMALL} --shard {index}/5 --record again-{index}.rec")
        self.run_count(f"{SMALL} --shard 2/10 --record half.rec")
        self.edit("again-3.rec", lambda body: re.sub(r"host=\S+", "host=mallow", body))
        standing = self.status(".")
        self.assertEqual([shard["confirmed"] for shard in standing["shards"]], [16, 8, 16, 0, 0])
        self.assertEqual([standing[key] for key in ("confirmed", "confirmed_elsewhere", "suspect",
                                                    "unfinished", "unconfirmed")],
                         [40, 16, 0, "5", "2,4-5"])
        table = self.run_count("status .")[0]
        self.assertIn("40 units, 0 of them by an audit and 16 on a second host\n", table)
        self.assertIn("\nunfinished   5\nunconfirmed  2,4-5\n", table)
        self.assertRegex(table, r"\n2/5 +finished +100.0% +50.0% ")
        self.assert_fails("merge .", 3, "and 16 on a second host")
        self.assertEqual([self.status(". --shards-per-task 2")[key]
                          for key in ("unfinished", "unconfirmed")], ["3", "1-3"])

    def test_missing_shards_are_named_by_ranges(self):
        self.run_count("25 --plan backtrack-1 --shard 99999999/99999999 --record q.rec")
        self.edit("q.rec", lambda body: body.replace("99999999/99999999", "7/10000"))
        units = self.status("q.rec")["units"]
        header = body_of(self.record.read_text().splitlines()[0])
        for shards, expected in (((7,), "9999 shards are missing or unfinished: 1-6/10000 "
                                        "8-10000/10000\n"),
                                 (range(2, 100, 2), " 41/10000 ...; 'nq-count status' lists")):
            with self.record.open("a") as record:
                record.writelines(seal(f"unit {unit} 0", header) for shard in shards
                                  for unit in range(shard - 1, units, 10000))
            self.assert_fails("merge q.rec", 3, expected)
        self.assertEqual(self.status("q.rec")["unfinished"].count(","), 48)

    def test_ten_thousand_shards_stay_short(self):
        self.run_count(f"{ENDLESS} --plan split-1 --record q.rec --shard 99999999/99999999")
        header = body_of(self.record.read_text().splitlines()[0])
        self.record.write_text(seal(header) + "".join(
            seal(f"start time={stamp(index % 2 * HOUR)} host=h shard={index}/10000 run={index}",
                 header) for index in range(1, 10001) if index % 5))
        table = self.run_count("status q.rec --stalled-after 600")[0]
        self.assertLess(len(table.splitlines()), 32)
        self.assertIn("4000 running, 4000 stalled, 2000 not begun\n", table)
        self.assertIn("\nunfinished   1-10000\n", table)
        self.assertEqual(len(self.states("q.rec")), 10000)


class Moving(CampaignTest):
    def setUp(self):
        super().setUp()
        for index in (1, 2, 3):
            self.run_count(f"{SMALL} --shard {index}/3 --record {index}.rec")

    def test_skipping_follows_the_plan_and_gives_no_total(self):
        before = self.path("1.rec").read_bytes()
        for _ in range(2):
            output, errors = self.run_count("14 --skip 1.rec --skip 3.rec --record q.rec")
            self.assertEqual((output, self.units_in("q.rec")), ("", self.units_in("2.rec")))
            self.assertIn("26 units in q.rec and 52 skipped", errors)
        self.assertEqual(self.path("1.rec").read_bytes(), before)
        self.assert_prints("14 --record q.rec", TOTALS[14])

    def test_what_cannot_be_skipped_leaves_no_file(self):
        self.path("bad.rec").write_text(self.path("1.rec").read_text() + "noise\n")
        for words, code, cause in (("13 --skip 1.rec", 2, "1.rec is the record of another problem"),
                                   ("14 --skip 1.rec --plan split-1", 2, "backtrack-1"),
                                   ("14 --skip bad.rec", 1, "damaged")):
            self.assert_fails(f"{words} --record q.rec", code, cause)
            self.assertFalse(self.record.exists())

    def test_an_unfinished_merge_is_written_and_can_grow(self):
        self.assert_fails("merge 1.rec 1.rec -o q.rec", 3, "wrote 26 of 78")
        self.assertEqual(self.units_in("q.rec"), self.units_in("1.rec"))
        self.assert_fails("merge 1.rec 2.rec -o q.rec", 3, ": 3/3\n")
        self.assertEqual(self.status("q.rec")["shards"], self.status("1.rec 2.rec")["shards"])
        self.assert_prints("merge q.rec 3.rec -o q.rec", TOTALS[14])
        self.assertEqual(self.units_in("q.rec"), list(range(UNITS)))
        self.assertEqual(len(list(self.directory.iterdir())), 4)

    def test_a_merge_overwrites_nothing_that_would_be_lost(self):
        self.path("notes").write_text("my thesis\n")
        self.run_count(f"{SMALL} --shard 1/3 --record again.rec")
        self.run_count("12 --record other.rec")
        for name, cause in (("notes", "not a record"), ("3.rec", "other records lack"),
                            ("again.rec", "other records lack"), ("other.rec", "another problem")):
            before = self.path(name).read_bytes()
            self.assert_fails(f"merge 1.rec 2.rec -o {name}", 2, name, cause)
            self.assertEqual(self.path(name).read_bytes(), before)
        self.assert_fails("merge 1.rec -o absent/q.rec", 2, "absent/q.rec")

    def test_nor_does_it_where_the_path_cannot_be_resolved(self):
        # Root may search any folder, and another user may not reach the build directory.
        inner = self.path("closed/open")
        inner.mkdir(parents=True)
        shutil.copy(COUNT, inner)
        (inner / "notes").write_text("my thesis\n")
        for name in ("1.rec", "2.rec"):
            shutil.copy(self.path(name), inner)
        for path in (inner, *inner.iterdir()):
            path.chmod(0o777)
        self.addCleanup(inner.parent.chmod, 0o700)

        def enter():
            inner.parent.chmod(0o700)
            os.chdir(inner)
            inner.parent.chmod(0)
            if os.geteuid() == 0:
                os.setuid(65534)

        options = {"program": ["./nq-count"], "preexec_fn": enter}
        self.assert_fails("merge 1.rec -o 2.rec", 2, "other records lack", **options)
        self.assert_fails("merge 1.rec -o notes", 2, "not a record", **options)
        self.assert_fails("merge 1.rec 2.rec -o 2.rec", 3, "wrote 52 of 78", **options)

    def test_a_link_stays_a_link(self):
        self.path("link").symlink_to("nowhere")
        self.assert_fails("merge . -o link", 2, "link that cannot be followed")
        self.path("nowhere").touch()
        self.assert_prints("merge . -o link", TOTALS[14])
        self.assertEqual((os.readlink(self.path("link")), len(self.units_in("nowhere"))),
                         ("nowhere", UNITS))

    def test_a_pipe_or_a_device_is_written_to(self):
        os.mkfifo(self.path("pipe"))
        self.path("link").symlink_to("pipe")
        self.assert_fails("merge . -o pipe --time-limit 0.1", 3, "time limit")
        for name in ("pipe", "link"):
            process = self.start(f"merge . -o {name}")
            self.path("copy").write_text(self.path("pipe").read_text())
            self.assertEqual(self.finish(process)[0], f"{TOTALS[14]}\n")
            self.assert_prints("merge copy", TOTALS[14])
        self.path("sink").symlink_to("/dev/null")
        self.assert_prints("merge . -o sink", TOTALS[14])
        self.assertTrue(self.path("link").is_fifo() and self.path("sink").is_char_device())

    def test_a_merge_waits_for_a_slow_reader(self):
        self.run_count("16 --plan backtrack-1 --record big")
        os.mkfifo(self.path("pipe"))
        pipe = os.open(self.path("pipe"), os.O_RDWR)
        self.addCleanup(os.close, pipe)
        fcntl.fcntl(pipe, fcntl.F_SETPIPE_SZ, 4096)
        self.assert_fails("merge big -o pipe --time-limit 0.2", 3, "time limit")


class Naming(CampaignTest):
    """The ways to name records."""

    def setUp(self):
        super().setUp()
        self.path("all").mkdir()
        for index in (1, 2, 3):
            self.run_count(f"{SMALL} --shard {index}/3 --record all/{index}.rec")

    def test_a_record_alone_goes_on_with_its_shard(self):
        units = self.units_in("all/2.rec")
        self.cut_short("all/2.rec", 5)
        output, errors = self.run_count("--record all/2.rec")
        self.assertRegex(errors, "size 14, plan backtrack-1, shard 2/3\n.*shard 2/3 is done")
        self.assertEqual((output, self.units_in("all/2.rec")), ("", units))

    def test_where_the_shard_is_not_known_it_asks(self):
        self.run_count("--record all/2.rec --shard 1/3")
        self.cut_short("all/3.rec", 5)
        self.path("all/3.rec").write_text(self.path("all/3.rec").read_text().replace("start", "st"))
        self.run_count("audit all/3.rec --sample 1 --repair")
        self.assert_fails("merge all/1.rec all/3.rec -o q.rec", 3)
        for name in ("all/2.rec", "all/3.rec", "q.rec"):
            before = self.path(name).read_bytes()
            self.assert_fails(f"--record {name}", 2, "--shard I/K", "size 14")
            self.assertEqual(self.path(name).read_bytes(), before)
        self.run_count("--record all/3.rec --shard 3/3")
        self.assertEqual(len(self.units_in("all/3.rec")), UNITS // 3)

    def test_a_finished_record_prints_its_total_whatever_its_runs(self):
        for name in ("all/2.rec", "all/3.rec"):
            self.edit(name, lambda body: None if body.startswith("start") else body)
        self.run_count("merge all -o q.rec")
        self.assert_prints("--record q.rec", TOTALS[14])

    def test_it_keeps_its_squares(self):
        total = self.run_count("10 --place 1,2 --block 3,3 --record q.rec")[0].strip()
        self.assert_prints("--record q.rec", total)
        self.assert_fails("--record q.rec --unique", 2, "takes no squares")

    def test_a_new_record_needs_a_size(self):
        self.path("empty.rec").touch()
        for more in ("", "--shard 1/3", "--skip all/1.rec", "--by-square"):
            self.assert_fails(f"--record typo.rec {more}", 2, "typo.rec", "give a size")
            self.assert_fails(f"--record empty.rec {more}", 2, "empty.rec", "give a size")
        self.assertFalse(self.path("typo.rec").exists())
        self.assertEqual(self.path("empty.rec").read_text(), "")

    def test_an_audits_record_is_not_counted_into(self):
        self.run_count("audit all --sample 3 --record a.rec")
        before = self.path("a.rec").read_bytes()
        for words in ("", "14", "--shard 1/3"):
            self.assert_fails(f"{words} --record a.rec", 2, "nq-count audit FILE... --record a.rec")
        self.assertEqual(self.path("a.rec").read_bytes(), before)

    def test_a_count_of_distinct_solutions_is_not_taken_for_the_total(self):
        self.assert_prints("12 --unique --record q.rec", 1787)
        output, errors = self.run_count("--record q.rec")
        self.assertEqual(output, "14200\n")
        self.assertRegex(errors, "this is the total.*--unique gives")
        self.assert_prints("--record q.rec --unique", 1787)

    def test_a_record_under_a_lease_is_waited_for(self):
        self.addCleanup(signal.signal, signal.SIGIO, signal.signal(signal.SIGIO, signal.SIG_IGN))
        for words in ("merge all", "14 --record all/1.rec --shard 1/3"):
            with self.path("all/1.rec").open() as held:
                fcntl.fcntl(held, fcntl.F_SETLEASE, fcntl.F_WRLCK)
                process = self.start(words)
                self.wait_until(lambda: fcntl.fcntl(held, fcntl.F_GETLEASE) != fcntl.F_WRLCK)
                self.assert_fails(f"{words} --time-limit 0.1", 3, "time limit")
            self.finish(process)

    def test_skip_must_be_given_again(self):
        self.run_count("14 --shard 1/2 --skip all/1.rec --record q.rec")
        self.run_count("--record q.rec --skip all/1.rec")
        self.assertEqual(len(self.units_in("q.rec")), UNITS // 3)
        self.run_count("--record q.rec")
        self.assertEqual(len(self.units_in("q.rec")), UNITS // 2)

    def test_a_shards_record_without_its_shard_says_so(self):
        output, errors = self.run_count("14 --record all/2.rec")
        self.assertEqual(output, f"{TOTALS[14]}\n")
        self.assertIn("begun with --shard 2/3", errors)
        self.assertEqual(self.run_count("14 --record all/2.rec")[1], "")

    def test_a_folder_stands_for_its_records(self):
        for name in ("notes.txt", "._1.rec"):
            self.path(f"all/{name}").write_text("my thesis\n")
        self.assert_prints("merge all", TOTALS[14])
        self.assertEqual(self.states("all/"), ["finished"] * 3)
        plant(self.path("all/3.rec"), 1)
        self.assertEqual(self.audit("all/ --sample all", 1)["wrong_entries"][0]["file"],
                         "all/3.rec")
        self.assert_fails("merge .", 2, "no *.rec")

    def test_a_pipe_is_read_and_never_written(self):
        # Longer than the part that is searched for a header, which ends within a line.
        text = "".join(self.path(f"all/{index}.rec").read_text() * 1000 for index in (1, 2, 3))
        self.assertGreater(text.index("shard=3/3"), 2**20)
        for words, expected in (("merge", str(TOTALS[14])), ("status", f"{UNITS} of {UNITS}"),
                                ("audit --sample 2", "0 wrong, 0 damaged")):
            process = self.start(f"{words} /dev/stdin", stdin=subprocess.PIPE)
            self.assertIn(expected, process.communicate(text)[0])
            self.assertEqual(process.returncode, 0)
        os.mkfifo(self.path("pipe"))
        for words in ("audit pipe --repair", "--record pipe"):
            self.assert_fails(words, 2, "is a pipe")
        self.assert_fails("merge pipe --time-limit 0.1", 3, "time limit")
        process = self.start("merge pipe")
        self.path("pipe").write_text(text)
        self.assertEqual(self.finish(process)[0], f"{TOTALS[14]}\n")

    def test_status_reports_on_the_rest(self):
        self.path("notes").write_text("my thesis\n")
        for words in ("notes all", "all notes"):
            output, errors = self.run_count(f"status --json {words}", 2)
            self.assertEqual(json.loads(output)["done"], UNITS)
            self.assertEqual(errors.count("notes is not a record"), 1)
        self.assertEqual(self.assert_fails("status notes", 2).count("\n"), 1)

    def test_status_reports_on_the_count_that_most_files_have(self):
        others = {"0.rec": "12", "2b.rec": "14 --plan split-1", "9.rec": f"{SMALL} --by-square"}
        for name, words in others.items():
            self.run_count(f"{words} --record all/{name}")
        output, errors = self.run_count("status all --json", 2)
        self.assertEqual([json.loads(output)[key] for key in ("n", "plan", "done")],
                         [14, "backtrack-1", UNITS])
        self.assertEqual(sorted(re.findall(r"all/(\S+) is left out", errors)), list(others))

    def test_a_merge_keeps_the_mode_of_what_it_replaces(self):
        for mode in (0o600, 0o664):
            self.path("all/1.rec").chmod(mode)
            self.run_count("merge all -o all/1.rec")
            self.assertEqual(self.path("all/1.rec").stat().st_mode & 0o777, mode)

    def test_status_and_merge_have_one_measure(self):
        self.run_count("16 --record q.rec -t 1")
        self.cut_short("q.rec", 2)
        standing = self.status("q.rec")
        self.assertGreater(abs(standing["share"] - 2 / standing["units"]), 0.002)
        share = re.search(r"done +(\S+%)", self.run_count("status q.rec")[0])[1]
        self.assert_fails("merge q.rec", 3, f"({share} done")


class BySquare(CampaignTest):
    def test_shards_merge_to_what_the_count_prints(self):
        for board in ("1", "3", "12", "13 --plan split-1", "11 --place 2,3 --block 5,5",
                      "9 --engine backtrack", "9 --engine constrained", "6 --engine reference",
                      "--place 0,0 --place 1,1"):
            for kind in ("--by-square", "--by-column"):
                with self.subTest(board=board, kind=kind):
                    words = f"{board} {kind}"
                    expected = self.run_count(words)[0].strip()
                    self.run_count(f"{words} --shard 1/2 --record 1.rec")
                    self.run_count(f"{words} --skip 1.rec --record 2.rec")
                    self.assert_prints("merge 1.rec 2.rec -o all.rec", expected)
                    self.assert_prints("--record all.rec", expected)
                    self.assert_prints(f"{words} --record 1.rec", expected)
                    self.assertEqual(self.audit("all.rec --sample all")["wrong"], 0)
                    for name in ("1.rec", "2.rec", "all.rec"):
                        self.path(name).unlink()

    def test_the_file_is_as_documented(self):
        n = 9
        printed = self.run_count(f"{n} --by-square --engine split --record q.rec")[0].splitlines()
        first, *lines = self.record.read_text().splitlines(keepends=True)
        self.assertRegex(first, f"^nq-count-record 2 n={n} by=square plan=split-2 .* divisor=12 ")
        units = [body_of(line) for line in lines if line.startswith("unit ")]
        self.assertLessEqual({seal(body, body_of(first)) for body in units}, set(lines))
        sums = [sum(map(int, place)) for place in zip(*(body.split()[3:] for body in units))]
        self.assertEqual(sums, [int(printed[row].split()[column]) * 12 * 8
                                for row in range(5) for column in range(row, 5)])
        self.assertEqual(self.status("q.rec")["by"], "square")

    def test_kinds_do_not_mix(self):
        self.run_count("9 --by-square --record q.rec")
        self.run_count("9 --record total.rec")
        for words in ("9 --record q.rec", "--by-column --record q.rec", "merge q.rec total.rec",
                      "9 --by-square --record total.rec", "merge total.rec -o q.rec"):
            self.assert_fails(words, 2, "counts by square")

    def test_any_audit_finds_a_square_that_does_not_add_up(self):
        expected = self.run_count("14 --by-square --record q.rec")[0].strip()
        line = plant(self.record, 96, place=3)[0]
        self.assert_fails("merge q.rec", 1, f"line {line} is wrong", "do not add up")
        self.assertEqual(self.audit("q.rec --sample 1", 1)["wrong_entries"][0]["line"], line)
        self.run_count("audit q.rec --sample 1 --repair")
        self.assert_prints("--record q.rec", expected)

    def test_squares_that_add_up_are_compared_too(self):
        for name in ("q.rec", "again.rec"):
            expected = self.run_count(f"14 --by-square --record {name}")[0].strip()
        # The sums of the squares 0,0, 0,1 and 1,1. Every row and column stays as it was.
        for place, error in ((1, 96), (2, -96), (8, 96)):
            line = plant(self.record, error, 0, place)[0]
        self.run_count("status q.rec")
        self.assert_fails("merge again.rec q.rec", 1, "with other squares")
        self.assertIn(f"line {line} is wrong", self.run_count("audit q.rec --sample all", 1)[1])
        self.run_count("audit q.rec again.rec --sample all --repair --record a.rec")
        self.assert_prints("merge q.rec again.rec a.rec", expected)
        self.assert_prints("--record q.rec", expected)


class Auditing(CampaignTest):
    def setUp(self):
        super().setUp()
        self.run_count(f"{SMALL} --record q.rec")

    def test_named_units(self):
        unit = plant(self.record, 1)[1]
        findings = self.audit(f"q.rec --unit {unit} --unit {unit + 1} --unit {unit}", 1)
        self.assertEqual((findings["checked"], findings["wrong"]), (2, 1))
        self.assertEqual(self.audit(f"q.rec --unit {unit + 1}")["wrong"], 0)
        self.assert_fails(f"audit q.rec --unit {UNITS}", 2, f"no unit {UNITS}")
        self.run_count(f"{SMALL} --shard 1/2 --record half.rec")
        self.assert_fails("audit half.rec --unit 1 --record a.rec", 2, "none of the records")
        self.assertFalse(self.path("a.rec").exists())

    def test_the_cost_is_said_first(self):
        self.edit("q.rec", lambda body: re.sub(r"core=\d+", f"core={UNITS * HOUR}000", body))
        said = [re.match(r"nq-count: recounting \d+ units; expect about ([\d.]+) days",
                         self.run_count(f"audit q.rec --sample {sample}")[1])[1]
                for sample in (10, 20)]
        self.assertAlmostEqual(float(said[1]) / float(said[0]), 2, delta=0.05)

    def test_the_default_sample_fits_two_core_hours(self):
        self.assertEqual(self.audit("q.rec")["checked"], min(UNITS, 100))
        for minutes_each, sample in (1, 6), (2, 3), (1000, 1):  # A recount takes 20 times as long.
            core = f"core={UNITS * minutes_each * 60}000"
            self.edit("q.rec", lambda body: re.sub(r"core=\d+", core, body))
            self.assertEqual(self.audit("q.rec")["checked"], sample)

    def test_a_clean_sample_says_what_it_shows(self):
        said = f"95% confidence, at most {int(UNITS * 0.2589)} of the {UNITS} units are wrong (26%)"
        self.assertIn(said, self.run_count("audit q.rec --sample 10")[1])
        for words in "--sample all", "--unit 1", "--sample 10 --shard 1/2":
            self.assertNotIn("confidence", self.run_count(f"audit q.rec {words}")[1])
        plant(self.record, 1)
        for seed in range(8):
            words = f"audit q.rec --sample {UNITS // 2} --seed {seed} --repair"
            output, errors = self.run_count(words)
            self.assertEqual("confidence" in errors, " 0 wrong" in output)
            if " 1 wrong" in output:
                break
        self.assertIn(" 1 wrong", output)

    def test_it_resumes_with_its_seed_and_confirms(self):
        seed = self.audit("q.rec --sample 10 --record a.rec")["seed"]
        picked = self.units_in("a.rec")
        self.cut_short("a.rec", 4)
        for words, expected in (("q.rec", "recounting 6 units after the 4 kept"),
                                ("a.rec q.rec", "with 95% confidence")):
            output, errors = self.run_count(f"audit {words} --sample 10 --record a.rec")
            self.assertIn(f"10 of {UNITS} recorded units recounted (seed {seed})", output)
            self.assertEqual(re.split("[;,]", errors.removeprefix("nq-count: "))[0], expected)
            self.assertEqual(self.units_in("a.rec"), picked)
        standing = self.status("q.rec a.rec")
        self.assertEqual((standing["confirmed"], standing["audited"]), (10, 10))

    def test_a_resumed_audit_still_reports_what_it_found_before(self):
        plant(self.record, 1)
        for _ in range(2):
            self.assertEqual(self.audit("q.rec --sample all --record a.rec", 1)["wrong"], 1)
        self.assertEqual(self.units_in("a.rec"), list(range(UNITS)))

    def test_a_fresh_recount_is_withdrawn_with_the_line_that_it_contradicts(self):
        plant(self.record, 8)
        self.run_count("audit q.rec --sample all --record a.rec --repair")
        self.assert_fails("merge q.rec a.rec", 3, f"{UNITS} of")

    def test_a_third_count_decides(self):
        self.run_count(f"{SMALL} --record again.rec")
        before = self.record.read_bytes()
        for name, words in (("a", "again.rec --sample all --record a"), ("b", "b --sample 1")):
            self.run_count(f"audit q.rec --sample all --record {name}")
            line = plant(self.path(name), 8)[0]
            self.assertIn(f"{name}: line {line} is wrong",
                          self.run_count(f"audit q.rec {words} --repair")[1])
            self.assertEqual(self.record.read_bytes(), before)
            self.assert_prints(f"merge q.rec {name}", TOTALS[14])

    def test_a_copy_is_no_third_count(self):
        plant(self.record, 8)
        shutil.copy(self.record, self.path("copy.rec"))
        self.run_count("audit q.rec copy.rec --sample all --repair")
        self.assert_fails("merge q.rec copy.rec", 3, f"{UNITS} of")

    def test_one_recount_does_not_overrule_two_runs_but_a_tie_withdraws_all(self):
        self.run_count(f"{SMALL} --record again.rec -t 1")
        unit = plant(self.record, 8)[1]
        units = [line[1] for line in unit_lines(self.path("again.rec"))]
        plant(self.path("again.rec"), 8, units.index(unit))
        both, before = f"q.rec again.rec --unit {unit}", self.record.read_bytes()
        self.assertIn("another machine", self.run_count(f"audit {both} --repair", 1)[1])
        self.assertEqual(self.record.read_bytes(), before)
        self.run_count(f"audit {both} --record a.rec", 1)
        self.run_count(f"audit a.rec {both} --repair")
        self.assert_fails("merge q.rec again.rec a.rec", 3, f"{UNITS} of")

    def test_shards_divide_one_sample(self):
        for shard in ("1/1", "1/2", "2/2"):
            self.run_count(f"audit q.rec --sample 20 --seed 3 --shard {shard} "
                           f"--record {shard.replace('/', '')}")
        self.assertEqual(sorted(self.units_in("12") + self.units_in("22")), self.units_in("11"))
        self.assertEqual({unit % 2 for unit in self.units_in("22")}, {1})

    def test_a_counts_record_cannot_stand_for_an_audit(self):
        before = self.record.read_bytes()
        self.assert_fails("audit q.rec --record q.rec", 2, "record of a count")
        self.assertEqual(self.record.read_bytes(), before)


if __name__ == "__main__":
    unittest.main()
