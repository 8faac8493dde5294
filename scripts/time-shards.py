#!/usr/bin/env python3
"""Estimates what a whole count costs each of some builds, from random shards on one thread.

The builds take turns on the same shards, and must give the same values. A shard's CPU time, times
the number of shards, is one sample of the whole, so the result rests on no model of cost. The error
is one standard error of the mean.

    scripts/time-shards.py --plan split-2 -- new=build/nq-count old=../other/build/nq-count
"""

import argparse
import json
import random
import re
import resource
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from compare import context

NO_UNITS = "4294967295/4294967295"  # a shard that only writes the record's header


def run_shard(program: str, n: int, plan: str, shard: str) -> tuple[float, str]:
    """The CPU time, and the record."""
    with tempfile.TemporaryDirectory() as directory:
        record = Path(directory, "shard.rec")
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        subprocess.run([program, str(n), "-t", "1", "--plan", plan, "--shard", shard,
                        "--record", record], check=True, capture_output=True)
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, \
            record.read_text()


def summary(seconds: list[float], shards: int) -> dict[str, Any]:
    mean = statistics.mean(seconds)
    return {"core_seconds": round(mean * shards),
            "error": round(statistics.stdev(seconds) / len(seconds) ** 0.5 / mean, 3),
            "shard_seconds": [round(s, 2) for s in seconds]}


def time_size(programs: dict[str, str], n: int, options: argparse.Namespace) -> dict[str, Any]:
    names = list(programs)
    header = run_shard(programs[names[0]], n, options.plan, NO_UNITS)[1]
    units = int(re.findall(r" units=(\d+) ", header)[0])
    shards = max(units // options.units, 1)
    chosen = random.Random(n).choices(range(1, shards + 1), k=options.rounds)
    times: dict[str, list[float]] = {name: [] for name in names}
    for turn, shard in enumerate(chosen):
        values = set()
        for name in reversed(names) if turn % 2 else names:
            seconds, record = run_shard(programs[name], n, options.plan, f"{shard}/{shards}")
            times[name].append(seconds)
            values.add(frozenset(re.findall(r"^unit \d+ \d+", record, re.M)))
        if len(values) > 1:
            sys.exit(f"time-shards: the builds disagree on shard {shard}/{shards} of size {n}")
    return {"n": n, "units": units, "shards": shards, "chosen": chosen,
            **{name: summary(times[name], shards) for name in names}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("programs", nargs="+", metavar="NAME=PROGRAM")
    parser.add_argument("--sizes", type=int, nargs="+", default=[24], help="default: 24")
    parser.add_argument("--plan", default="split-3", help="default: split-3")
    parser.add_argument("--rounds", type=int, default=12, help="shards of each; default: 12")
    parser.add_argument("--units", type=int, default=2, help="in a shard; default: 2")
    options = parser.parse_args()
    if options.rounds < 2 or options.units < 1 or not all("=" in p for p in options.programs):
        parser.error("give at least two rounds and one unit, and each program as NAME=PROGRAM")
    programs = dict(program.split("=", 1) for program in options.programs)
    described = context(Path(next(iter(programs.values()))).parent)
    sizes = [time_size(programs, n, options) for n in options.sizes]
    print(json.dumps({"context": described, "sizes": sizes}, indent=2))


if __name__ == "__main__":
    main()
