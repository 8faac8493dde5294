"""What the tests of campaigns share."""

import json
import re
import time

from support.counting import BUILD, CountTest, body_of, seal, unit_lines


def faulty(error, units):
    """The options for run_count() that add the error to these units, in a count or an audit."""
    return {"program": [str(BUILD / "tests/faulty/nq-count-units")],
            "env": {"FAULTY_UNITS": " ".join(map(str, (error, *units)))}}


def commands_in(errors):
    """The commands that some messages name, without the program's name."""
    return re.findall(r"'nq-count ([^']+)'", errors)


def stamp(seconds_ago):
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime(time.time() - seconds_ago))


class CampaignTest(CountTest):
    def path(self, name):
        return self.directory / name

    def units_in(self, name):
        return sorted(unit for _, unit, _ in unit_lines(self.path(name)))

    def status(self, words, code=0):
        return json.loads(self.run_count(f"status --json {words}", code)[0])

    def states(self, words):
        return [shard["state"] for shard in self.status(words)["shards"]]

    def audit(self, words, code=0):
        return json.loads(self.run_count(f"audit --json {words}", code)[0])

    def edit(self, name, change):
        """Passes the body of each line after the header through `change`; None drops the line."""
        first, *lines, torn = self.path(name).read_text().split("\n")
        bodies = (change(body_of(line)) for line in lines if line != first)
        self.path(name).write_text(
            f"{first}\n" + "".join(seal(body, body_of(first)) for body in bodies if body) + torn)

    def cut_short(self, name, units):
        """As a kill leaves it."""
        last = unit_lines(self.path(name))[units - 1][0]
        lines = self.path(name).read_text().splitlines(keepends=True)
        self.path(name).write_text("".join(lines[:last]) + "unit 1")

    def age(self, name, seconds):
        self.edit(name, lambda body: re.sub(r"time=\S+", f"time={stamp(seconds)}", body))
