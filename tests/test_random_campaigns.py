"""Plays seeded campaigns in which some counts and audits are faulty, and checks two properties.

No total rests on the word of a run that was caught out. And a user who follows the messages on a
sound machine ends at the right total. The model here knows nothing of how the program decides.
"""

import random
import re
import shutil
import unittest
from collections import namedtuple

from support.campaigns import CampaignTest, commands_in, faulty
from support.counting import PATIENCE, SANITIZED, SLOW

BOARD = "7 --block 0,0 --plan reference-1"  # No count is published, so nothing else sees a fault.
TOTAL, UNITS = 36, 7
CAMPAIGNS = 3000 if SLOW else 8 if SANITIZED else 120
STEPS, MOST_ROUNDS = 14, 25

Claim = namedtuple("Claim", "run is_audit unit value")


def read_facts(path):
    """A record's claims, and those of them that it withdraws."""
    claims, withdrawn, run = set(), set(), None
    for line in path.read_text().splitlines():
        word, *fields = line.split()
        if word == "start":
            run = re.search(r"run=(\w+)", line)[1], " audit=" in line
        elif word == "unit":
            claims.add(Claim(*run, int(fields[0]), int(fields[1])))
        elif word == "withdraw":
            withdrawn |= {claim for claim in claims if claim[2:] == tuple(map(int, fields[:2]))}
    return claims, withdrawn


def caught_runs(claims, withdrawn):
    """Those that gave a withdrawn value, unless a count and another audit both gave it."""
    def is_borne_out(wanted):
        return {claim.is_audit for claim in claims if claim[2:] == wanted
                and not (claim.is_audit and claim in withdrawn)} == {False, True}

    doubted = {claim[2:] for claim in withdrawn if not is_borne_out(claim[2:])}
    return {claim.run for claim in claims if claim[2:] in doubted}


class RandomCampaigns(CampaignTest):
    def names(self):
        return sorted(path.name for path in self.directory.glob("*.rec"))

    def new_name(self, kind):
        return f"{kind}-{len(self.names())}.rec"

    def facts(self, names):
        """A merged file stands for all that went into it, whatever the program wrote there."""
        claims, withdrawn = set(), set()
        for name in names:
            for more in read_facts(self.path(name)), self.inherited.get(name, (set(), set())):
                claims, withdrawn = claims | more[0], withdrawn | more[1]
        return claims, withdrawn

    def attempt(self, words, machine=None):
        """Runs a command, checks any total that it prints, and returns it with the messages."""
        process = self.start(f"{words} -t 1", **(machine or {}))
        output, errors = process.communicate(timeout=PATIENCE)
        self.history.append(f"$ {(machine or {}).get('env', '')} {words}\n{output}{errors}")
        self.assertIn(process.returncode, (0, 1, 2, 3))
        if not output.strip().isdigit():
            return None, errors
        claims, withdrawn = self.facts(re.findall(r"(?<!-o )\b[\w-]+\.rec", words.split(" -o ")[0]))
        caught = caught_runs(claims, withdrawn)
        totals = {0}
        for unit in range(UNITS):
            values = {claim.value for claim in claims
                      if claim.unit == unit and claim.run not in caught}
            totals = {total + value for total in totals for value in values}
        self.assertIn(int(output), totals, "the total rests on a caught run")
        self.seen["totals beside a caught run"] += bool(caught)
        return int(output), errors

    def play_step(self, rng, machines):
        machine, names = rng.choice(machines), self.names()
        shards = rng.choice((1, 1, 2, 3))
        shard = f"--shard {rng.randint(1, shards)}/{shards}" if shards > 1 else ""
        step = rng.choice(("count", "resume", "resume", "skip", "audit", "audit", "audit", "merge",
                           "copy")) if names else "count"
        some = names and rng.sample(names, rng.randint(1, len(names)))
        if step == "count":
            self.attempt(f"{BOARD} {shard} --record {self.new_name('count')}", machine)
        elif step == "resume":
            self.attempt(f"{rng.choice((BOARD, ''))} {shard} --record {some[0]}", machine)
        elif step == "skip":
            self.attempt(f"{BOARD} {shard} --skip {some[0]} --record {self.new_name('rest')}",
                         machine)
        elif step == "audit":
            own = rng.choice(("", "", self.new_name("audit"), self.new_name("audit"),
                              *(name for name in names if name.startswith("audit"))))
            self.attempt(f"audit {' '.join(some)} --seed {rng.randrange(99)} --sample "
                         f"{rng.choice((1, 2, 'all'))} {rng.choice(('--repair', '--repair', ''))} "
                         f"{own and f'--record {own}'}", machine)
        elif step == "merge":
            output = rng.choice((self.new_name("merged"), rng.choice(names)))
            before = self.facts([*some, output] if output in names else some)
            if " wrote " in self.attempt(f"merge {' '.join(some)} -o {output}")[1]:
                self.inherited[output] = before
        else:
            copy = self.new_name("copy")
            shutil.copy(self.path(some[0]), self.path(copy))
            self.inherited[copy] = self.facts(some[:1])
            self.history.append(f"$ cp {some[0]} {copy}\n")

    def follow(self, words, depth=0):
        """Runs a command, and then those that it names, if it did not succeed."""
        errors = self.attempt(words)[1]
        if depth < 3 and re.search("repeats the value|audit it on another machine", errors):
            self.follow(commands_in(re.search(
                "(repeats the value|audit it on another machine).*", errors)[0])[0], depth + 1)
        return errors

    def follow_to_a_total(self):
        for _ in range(MOST_ROUNDS):
            names = " ".join(self.names())
            total, errors = self.attempt(f"merge {names}")
            if total is not None:
                return total
            named = commands_in(errors)
            if "audit --repair" in named:
                self.follow(f"audit {names} --sample 1 --repair")
            elif named:
                self.seen["commands followed"] += 1
                for words in dict.fromkeys(named):
                    self.follow(words)
            else:
                self.assertIn("count the rest", errors)
                self.follow(f"{BOARD} --record {self.new_name('rest')} "
                            + " ".join(f"--skip {name}" for name in self.names()))
        return self.fail("the messages lead round in a circle")

    def play(self, seed):
        rng = random.Random(seed)
        # A machine keeps its fault, and two may have the same one.
        machines = [None] * rng.randint(1, 3) + [
            faulty(rng.choice((96, 96, 8)), rng.sample(range(UNITS), rng.choice((1, 2, UNITS))))
            for _ in range(rng.randint(1, 2))]
        for _ in range(rng.randint(3, STEPS)):
            self.play_step(rng, machines)
            self.attempt(f"merge {' '.join(self.names())}")
        self.follow_to_a_total()
        # No message can speak of a fault that no run has contradicted, so whole audits come last.
        if rng.random() < 0.5:
            self.attempt(f"{BOARD} --record {self.new_name('last')}")
        for _ in range(MOST_ROUNDS):
            total = self.follow_to_a_total()
            errors = self.follow(f"audit {' '.join(self.names())} --sample all --repair")
            if not re.search("is wrong|recounts to", errors):
                break
        self.assertEqual(total, TOTAL)

    def test_campaigns(self):
        self.seen = {"totals beside a caught run": 0, "commands followed": 0}
        for seed in range(CAMPAIGNS):
            self.inherited, self.history = {}, []
            for name in self.names():
                self.path(name).unlink()
            try:
                self.play(seed)
            except AssertionError as error:
                self.fail(f"seed {seed}:\n{''.join(self.history)}{error}")
        self.assertTrue(all(self.seen.values()), self.seen)


if __name__ == "__main__":
    unittest.main()
