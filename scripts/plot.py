#!/usr/bin/env python3
"""Draws time against N, and speed-up against threads, from nq-bench's JSON. Needs matplotlib.

    scripts/plot.py results/bench.json results/peers.json

Further files are from compare.py. Their other commands join the first plot.
"""

import argparse
import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from matplotlib import rcParams
from matplotlib.figure import Figure

Series = dict[str, dict[int, float]]


def bench_series(bench: dict[str, Any], family: str) -> Series:
    """Seconds, from the cases named FAMILY/SERIES/X."""
    series: Series = defaultdict(dict)
    for case in bench["benchmarks"]:
        name = case["run_name"].split("/")
        if name[0] == family and case.get("aggregate_name", "median") == "median":
            series[name[1]][int(name[2])] = case["real_time"] / 1000
    return series


def peer_series(paths: list[Path]) -> Series:
    series: Series = defaultdict(dict)
    for path in paths:
        for size in json.loads(path.read_text())["sizes"]:
            for name in size["ratio"]:
                series[name][size["n"]] = size["median_seconds"][name]
    return series


def draw(series: Series, path: Path, **labels: Any) -> None:
    figure = Figure(figsize=(7, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, points in series.items():
        axes.plot(*zip(*sorted(points.items())), "o-", label=name)
    axes.set(xticks=sorted({x for points in series.values() for x in points}), **labels)
    axes.grid(alpha=0.3)
    axes.legend()
    figure.savefig(path, metadata={"Date": None})


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("bench", type=Path, help="the plots are written beside it")
    parser.add_argument("comparisons", type=Path, nargs="*")
    options = parser.parse_args()
    bench = json.loads(options.bench.read_text())
    machine = "{cpu}, {threads} CPUs, {kernel}".format(**bench["context"])
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "nq-count"})

    draw({**bench_series(bench, "engine"), **peer_series(options.comparisons)},
         options.bench.with_name("time-by-size.svg"),
         title=machine, xlabel="N", ylabel="seconds on one thread", yscale="log")
    speed_ups = {f"--bind {bind}": {threads: times[1] / times[threads] for threads in times}
                 for bind, times in bench_series(bench, "threads").items()}
    draw(speed_ups, options.bench.with_name("speed-up.svg"),
         title=machine, xlabel="threads", ylabel="speed-up")


if __name__ == "__main__":
    main()
