#!/usr/bin/env python3
"""Estimates how counts scale to many cores, and prints the table of docs/performance.md.

It builds many-cores.c, whose first lines explain the method, and so needs root and Linux 6.12. With
several programs, their runs take turns, and each cell has a figure for each.
"""

from __future__ import annotations

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

# Each count, with the turn in microseconds and the numbers of threads that suit it.
COUNTS = {"17": (100, (16, 64)), "18": (200, (16, 64)), "19": (500, (16, 64)),
          "20": (1000, (16, 64, 256)), "21": (2000, (256,)), "19 --by-square": (1000, (64,)),
          "20 --place 0,3": (1000, (64,))}
THREADS = (1, 16, 64, 256)


def build_tools(folder: Path) -> None:
    source = Path(__file__).with_name("many-cores.c")
    for name, flags in ("many-cores", "-pthread"), ("pretend.so", "-shared -fPIC -DPRETEND"):
        subprocess.run(["cc", "-O2", "-D_GNU_SOURCE", *flags.split(), str(source), "-o",
                        str(folder / name)], check=True)


def seconds(tools: Path, program: str, count: str, threads: int) -> float:
    """One thread is measured, and more are estimated."""
    command = [program, *count.split(), "-t", str(threads)]
    if threads == 1:
        start = time.perf_counter()
        subprocess.run(command, check=True, capture_output=True)
        return time.perf_counter() - start
    pretence = {"OMP_WAIT_POLICY": "passive", "PRETEND_CPUS": str(threads),
                "LD_PRELOAD": str(tools / "pretend.so")}
    errors = subprocess.run([str(tools / "many-cores"), str(COUNTS[count][0]), *command], text=True,
                            env={**os.environ, **pretence}, check=True, capture_output=True).stderr
    return float(errors.splitlines()[-1].split()[0])


def cell(tools: Path, programs: list[str], count: str, threads: int, runs: int) -> str:
    times = [[seconds(tools, program, count, threads) for program in programs] for _ in range(runs)]
    return ", ".join(f"{1000 * statistics.median(each):,.0f}" for each in zip(*times))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="*", default=["build/nq-count"])
    parser.add_argument("--runs", type=int, default=5, help="each figure is a median of so many")
    parser.add_argument("--counts", nargs="+", choices=COUNTS, default=list(COUNTS))
    parser.add_argument("--threads", nargs="+", type=int, choices=THREADS, default=THREADS)
    options = parser.parse_args()
    print("| Count | 1 thread, measured | 16 | 64 | 256 |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        build_tools(Path(folder))
        for count in options.counts:
            cells = [cell(Path(folder), options.programs, count, threads, options.runs)
                     if threads in options.threads and threads in (1, *COUNTS[count][1]) else ""
                     for threads in THREADS]
            print(f"| `{count}` | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
