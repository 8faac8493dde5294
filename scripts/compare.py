#!/usr/bin/env python3
"""Times commands in alternating whole-process runs, and prints medians and ratios as JSON.

The first command is the one that the others are compared with, and its output must be in theirs.
In each, {n} stands for the size. A command with & or > in it goes to the shell.

    scripts/compare.py --sizes 15 16 -- 'split=build/nq-count {n}' 'other=./other {n}'
"""

import argparse
import json
import re
import shlex
import statistics
import subprocess
import sys
import time
from pathlib import Path
from typing import Any


def run(command: str) -> tuple[float, set[str]]:
    """The wall time, and the whole numbers that the command printed."""
    words = ["sh", "-c", command] if re.search("[&>]", command) else shlex.split(command)
    start = time.perf_counter()
    try:
        done = subprocess.run(words, capture_output=True, text=True)
    except OSError as error:
        sys.exit(f"compare: {command}: {error.strerror}")
    seconds = time.perf_counter() - start
    if done.returncode:
        sys.exit(f"compare: {command}: exit status {done.returncode}: {done.stderr}")
    return seconds, set(re.findall(r"\d+", re.sub(r"(?<=\d)[,'](?=\d{3})", "", done.stdout)))


def compare(commands: dict[str, str], size: int, rounds: int, check: bool) -> dict[str, Any]:
    """Each round starts with another command, so that none always follows the same one."""
    names = list(commands)
    times: dict[str, list[float]] = {name: [] for name in names}
    for turn in range(rounds):
        printed = {}
        for name in names[turn % len(names):] + names[:turn % len(names)]:
            seconds, printed[name] = run(commands[name].replace("{n}", str(size)))
            times[name].append(seconds)
        for name in names:
            if check and not (printed[names[0]] and printed[names[0]] <= printed[name]):
                sys.exit(f"compare: {name} and {names[0]} disagree at size {size}")
    medians = {name: statistics.median(times[name]) for name in names}
    return {"n": size, "rounds": rounds,
            "median_seconds": {name: round(medians[name], 4) for name in names},
            "ratio": {name: round(medians[name] / medians[names[0]], 3) for name in names[1:]}}


def context(build: Path) -> dict[str, str]:
    commit = subprocess.run(["git", "describe", "--always"], capture_output=True, text=True)
    info = subprocess.run([build / "nq-count", "info"], capture_output=True, text=True, check=True)
    lines = (re.split(r":?\s{2,}", line, maxsplit=1) for line in info.stdout.splitlines())
    return {"commit": commit.stdout.strip() or "unknown", **{line[0]: line[-1] for line in lines}}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("commands", nargs="+", metavar="NAME=COMMAND")
    parser.add_argument("--sizes", type=int, nargs="+", default=[16], help="default: 16")
    parser.add_argument("--rounds", type=int, default=5, help="default: 5")
    parser.add_argument("--build", type=Path, default=Path("build"), help="default: build")
    parser.add_argument("--no-check", action="store_true", help="do not compare the outputs")
    options = parser.parse_args()
    if options.rounds < 1 or not all("=" in command for command in options.commands):
        parser.error("give at least one round, and each command as NAME=COMMAND")
    commands = dict(command.split("=", 1) for command in options.commands)
    described = context(options.build)
    sizes = [compare(commands, n, options.rounds, not options.no_check) for n in options.sizes]
    print(json.dumps({"context": described, "commands": commands, "sizes": sizes}, indent=2))


if __name__ == "__main__":
    main()
