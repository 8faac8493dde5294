#!/usr/bin/env python3
"""Measures what records, MPI and shards cost, and prints the figures as JSON.

Variants take turns, and their figures are medians. A shard's cost is its least CPU time, since
noise only adds to that and would pass for a spread. Records go in a temporary directory inside the
build directory, so that they are synced to a real disk.
"""

import argparse
import json
import os
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, Callable

SHARDS = 16
MPI_ENVIRONMENT = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1",
                   "OMPI_MCA_btl": "self,vader", "OMPI_MCA_oob_tcp_if_include": "lo"}


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True,
                          env={**os.environ, **MPI_ENVIRONMENT})
    if done.returncode:
        sys.exit(f"{command[0]} failed with exit status {done.returncode}: {done.stderr}")
    return done.stdout


def checked(*command: object) -> dict[str, Any]:
    answer: dict[str, Any] = json.loads(run(*command, "--json"))
    if answer["known"] != "match":
        sys.exit(f"{command[0]}: the count {answer['count']} is not a published one")
    return answer


def wall_seconds(*command: object) -> float:
    start = time.perf_counter()
    checked(*command)
    return time.perf_counter() - start


def own_seconds(*command: object) -> float:
    """By the program's own clock, which starts after MPI has."""
    return float(checked(*command)["seconds"])


def cpu_seconds(*command: object) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run(*command)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def compare(rounds: int, **variants: Callable[[], float]) -> dict[str, float]:
    """The medians of two variants, and the median excess of the second within a round."""
    first, second = variants.values()
    pairs = [(first(), second()) if turn % 2 else (second(), first())[::-1]
             for turn in range(rounds)]
    medians = {name: round(statistics.median(times), 4)
               for name, times in zip(variants, zip(*pairs))}
    excess = statistics.median(b / a - 1 for a, b in pairs)
    return {**medians, "excess_percent": round(100 * excess, 2)}


def fresh(path: Path) -> Path:
    path.unlink(missing_ok=True)
    return path


def record_cost(count: Path, size: int, rounds: int, directory: Path) -> dict[str, float]:
    plain = (count, size, "-t", 2)
    return compare(
        rounds, plain_seconds=lambda: wall_seconds(*plain),
        recorded_seconds=lambda: wall_seconds(*plain, "--record", fresh(directory / "q.rec")))


def mpi_cost(count: Path, size: int, rounds: int) -> dict[str, float]:
    ranks = ("mpirun", "--oversubscribe", "-n", 2, f"{count}-mpi", size, "-t", 1)
    return compare(rounds, two_threads_seconds=lambda: own_seconds(count, size, "-t", 2),
                   two_ranks_seconds=lambda: own_seconds(*ranks))


def shard_spread(count: Path, size: int, rounds: int, directory: Path) -> dict[str, Any]:
    records = [directory / f"{index}.rec" for index in range(1, SHARDS + 1)]
    times = [[cpu_seconds(count, size, "-t", 1, "--shard", f"{index}/{SHARDS}",
                          "--record", fresh(record))
              for index, record in enumerate(records, 1)] for _ in range(rounds)]
    checked(count, "merge", *records)
    costs = [min(shard) for shard in zip(*times)]
    return {"cpu_seconds": [round(cost, 4) for cost in costs],
            "spread_percent": round(100 * (max(costs) / min(costs) - 1), 2)}


def processor(count: Path) -> str:
    return run(count, "info").splitlines()[0].split(maxsplit=1)[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="default: build")
    parser.add_argument("--size", type=int, default=20, help="default: 20")
    parser.add_argument("--rounds", type=int, default=7, help="default: 7")
    options = parser.parse_args()
    count, size, rounds = options.build.resolve() / "nq-count", options.size, options.rounds
    with tempfile.TemporaryDirectory(dir=options.build) as directory:
        figures = {"n": size, "rounds": rounds, "cpu": processor(count),
                   "kernel": checked(count, size)["kernel"],
                   "record": record_cost(count, size, rounds, Path(directory)),
                   "mpi": mpi_cost(count, size, rounds),
                   "shards": shard_spread(count, size, rounds, Path(directory))}
    print(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
