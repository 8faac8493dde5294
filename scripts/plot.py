#!/usr/bin/env python3
"""Draws the two plots of docs/performance.md from the files in results/. Needs matplotlib.

    scripts/plot.py results
"""

import argparse
import json
from pathlib import Path
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure

Points = dict[int, float]
OURS = "#b2182b"
DURATIONS = {1e-2: "10 ms", 1: "1 second", 60: "1 minute", 3600: "1 hour"}


def load(directory: Path, name: str) -> Any:
    return json.loads((directory / f"{name}.json").read_text())


def compared(comparison: Any, name: str) -> Points:
    """One command's times from the output of compare.py."""
    return {size["n"]: size["median_seconds"][name] for size in comparison["sizes"]}


def suite_cases(suite: Any, prefix: str) -> Points:
    """The cases of nq-bench that are named PREFIX/N."""
    return {int(case["run_name"][len(prefix):].split("/")[1]): case["real_time"] / 1000
            for case in suite["benchmarks"] if case["run_name"].startswith(f"{prefix}/")}


def draw_line(axes: Axes, points: Points, name: str, name_offset: tuple[int, int] = (7, 0),
              **style: Any) -> None:
    """The name goes at the line's end, so that no legend has to be matched up."""
    sizes = sorted(points)
    style = {"marker": "o", "markersize": 3, **style}
    line, = axes.plot(sizes, [points[n] for n in sizes], **style)
    axes.annotate(name, (sizes[-1], points[sizes[-1]]), name_offset, textcoords="offset points",
                  va="center", color=line.get_color(),
                  fontweight="bold" if line.get_color() == OURS else "normal")


def new_axes() -> tuple[Figure, Axes]:
    figure = Figure(figsize=(8, 4.8), layout="constrained")
    axes = figure.subplots()
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    return figure, axes


def time_by_size(directory: Path) -> Figure:
    peers, suite = load(directory, "peers"), load(directory, "suite")
    releases = load(directory, "against-1.0.0")
    whole = {count["n"]: count["core_seconds"] for count in load(directory, "counts")["counts"]
             if count["n"] >= 22}
    whole.update({**compared(releases["one_thread"], "1.1.0"), **compared(peers, "nq-count")})
    estimated = {size["n"]: size["1.1.0"]["core_seconds"] for size in releases["shards"]["sizes"]
                 if size["n"] <= 24}
    figure, axes = new_axes()
    draw_line(axes, {n: seconds for n, seconds in suite_cases(suite, "engine/textbook").items()
                     if n >= 14}, "textbook", (-30, 11), color="#444444")
    draw_line(axes, compared(peers, "Kluev"), "Kluev", (-24, 10), color="#2166ac")
    for other, colour in zip(load(directory, "published")["one_core"], ("#1b7837", "#8c6d31")):
        draw_line(axes, {int(n): seconds for n, seconds in other["seconds"].items()},
                  other["name"], color=colour, linestyle="--", label=f"{other['name']}, "
                  f"its own figures on one core of {other['hardware']}")
    draw_line(axes, {**whole, **estimated}, "nq-count", color=OURS, linewidth=4, markersize=7)
    axes.plot(list(estimated), list(estimated.values()), "o", color=OURS, markerfacecolor="white",
              markersize=7, label="estimated from timed shards")
    axes.set(yscale="log", xlabel="board size N", xticks=range(14, 25), xlim=(13.7, 25.4))
    axes.set_yticks(list(DURATIONS), list(DURATIONS.values()))
    axes.minorticks_off()
    axes.set_title("Time to count all solutions on one core: lower is better\n"
                   f"Solid lines: {peers['context']['processor']}", loc="left")
    axes.legend(loc="lower right", fontsize="small")
    return figure


def speed_up(directory: Path) -> Figure:
    score = load(directory, "score")
    points = {run["threads"]: run["speed_up"] for run in score["runs"]}
    cores, last = score["topology"]["cores"], max(points)
    figure, axes = new_axes()
    draw_line(axes, {1: 1, last: last}, "ideal", color="#777777", linestyle=":", marker="")
    draw_line(axes, points, "nq-count", color=OURS, linewidth=4, markersize=7)
    axes.axvline(cores, color="#444444", linewidth=1)
    axes.annotate(f"the {cores} cores end here", (cores, last), (-6, 0), textcoords="offset points",
                  ha="right", va="center")
    axes.set(xlabel="threads", ylabel="times the speed of one thread", xticks=sorted(points),
             xlim=(0.8, last * 1.15), ylim=(0, last * 1.08))
    axes.set_title(f"Speed-up while counting {score['workload']}, over and over\n"
                   f"{score['cpu']}, {score['kernel']}", loc="left")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("directory", type=Path, help="the plots are written there too")
    parser.add_argument("--format", default="svg", choices=["svg", "png"], help="default: svg")
    options = parser.parse_args()
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "nq-count"})
    for name, plot in ("time-by-size", time_by_size), ("speed-up", speed_up):
        plot(options.directory).savefig(options.directory / f"{name}.{options.format}",
                                        metadata={"Date": None})


if __name__ == "__main__":
    main()
