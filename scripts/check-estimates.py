#!/usr/bin/env python3
"""Checks the margin of `nq-count estimate` against whole counts, and prints the figures as JSON.

For each size, short samples under seeds 1, 2, ... take turns with the shards of one whole count, so
that both meet the same changes in the machine's speed. The real time is the sum of the shards' CPU
time. The exit status is 1 if it lay within fewer than 37 in 40 of the margins.

One fixed count is timed at each turn too. `speed_spread` is the standard deviation of the logarithm
of its CPU time, which SPEED_SPREAD in src/count/estimate.c is meant to cover.
"""

import argparse
import json
import math
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

SHARDS = 10
FIXED_SIZE = 20  # whose count takes about as long as a sample


def ask(*command: object) -> dict[str, Any]:
    """Runs a command, and returns the JSON that it printed, if any."""
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"{command[0]} failed with exit status {done.returncode}: {done.stderr}")
    return dict(json.loads(done.stdout or "{}"))


def check_size(options: argparse.Namespace, size: int, directory: Path) -> dict[str, Any]:
    count = (*options.wrapper.split(), options.build / "nq-count")
    records = [directory / f"{size}-{index}.rec" for index in range(SHARDS)]
    estimates = []
    fixed_times = []
    for index, record in enumerate(records):
        estimates += [ask(*count, "estimate", size, "-t", options.threads, "--json", "--seed", seed,
                          "--sample-time", options.sample_time)
                      for seed in range(index + 1, options.samples + 1, SHARDS)]
        ask(*count, size, "-t", options.threads, "--shard", f"{index + 1}/{SHARDS}",
            "--record", record)
        fixed = record.with_suffix(".fixed")
        ask(*count, FIXED_SIZE, "-t", options.threads, "--json", "--record", fixed)
        fixed_times.append(ask(*count, "status", "--json", fixed)["core_seconds"])
    if ask(*count, "merge", "--json", *records)["known"] != "match":
        sys.exit(f"the count for size {size} is not a published one")
    real = ask(*count, "status", "--json", *records)["core_seconds"]
    errors: list[float] = [real / estimate["core_seconds"] - 1 for estimate in estimates]
    margins = [estimate["margin"] for estimate in estimates]
    worst = max(errors, key=lambda error: abs(error))
    return {"n": size, "kernel": estimates[0]["kernel"], "core_seconds": real,
            "units": estimates[0]["units"], "samples": len(estimates),
            "median_sampled": statistics.median(estimate["sampled"] for estimate in estimates),
            "within_margin": sum(abs(error) <= margin for error, margin in zip(errors, margins)),
            "median_margin": round(statistics.median(margins), 4),
            "median_error": round(statistics.median(errors), 4),
            "worst_error": round(worst, 4),
            "speed_spread": round(statistics.stdev(map(math.log, fixed_times)), 4)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="default: build")
    parser.add_argument("--sizes", type=int, nargs="+", default=[21, 22], help="default: 21 22")
    parser.add_argument("--samples", type=int, default=40, help="for each size; default: 40")
    parser.add_argument("--sample-time", type=float, default=1.5, help="seconds; default: 1.5")
    parser.add_argument("--threads", type=int, default=2, help="default: 2")
    parser.add_argument("--wrapper", default="", help="to run each command, as 'taskset -c 2,3'")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as directory:
        sizes = [check_size(options, size, Path(directory)) for size in options.sizes]
    print(json.dumps({"threads": options.threads, "sample_time": options.sample_time,
                      "sizes": sizes}, indent=2))
    sys.exit(any(40 * size["within_margin"] < 37 * size["samples"] for size in sizes))


if __name__ == "__main__":
    main()
