#!/usr/bin/env python3
"""Draws the plot of docs/performance.md from the files in results/. Needs matplotlib.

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


def draw_line(axes: Axes, points: Points, name: str, name_offset: tuple[int, int] = (7, 0),
              **style: Any) -> None:
    """The name goes at the line's end, so that no legend has to be matched up."""
    sizes = sorted(points)
    style = {"marker": "o", "markersize": 3, **style}
    line, = axes.plot(sizes, [points[n] for n in sizes], **style)
    axes.annotate(name, (sizes[-1], points[sizes[-1]]), name_offset, textcoords="offset points",
                  va="center", color=line.get_color(),
                  fontweight="bold" if line.get_color() == OURS else "normal")


def time_by_size(directory: Path) -> Figure:
    peers = load(directory, "peers")
    whole = {**compared(load(directory, "one-thread"), "nq-count"), **compared(peers, "nq-count")}
    estimated = {size["n"]: size["core_seconds"]
                 for size in load(directory, "classes")["sizes"] if size["n"] <= 24}
    figure = Figure(figsize=(8, 4.8), layout="constrained")
    axes = figure.subplots()
    axes.grid(alpha=0.25)
    axes.spines[["top", "right"]].set_visible(False)
    draw_line(axes, compared(peers, "Kluev"), "Kluev", (7, -6), color="#2166ac")
    for other, colour in zip(load(directory, "published")["one_core"], ("#1b7837", "#8c6d31")):
        draw_line(axes, {int(n): seconds for n, seconds in other["seconds"].items()},
                  other["name"], color=colour, linestyle="--", label=f"{other['name']}, "
                  f"its own figures on one core of {other['hardware']}")
    draw_line(axes, {**whole, **estimated}, "nq-count", color=OURS, linewidth=4, markersize=7)
    axes.plot(list(estimated), list(estimated.values()), "o", color=OURS, markerfacecolor="white",
              markersize=7, label="estimated from timed units")
    axes.set(yscale="log", xlabel="board size N", xticks=range(14, 25), xlim=(13.7, 25.4))
    axes.set_yticks(list(DURATIONS), list(DURATIONS.values()))
    axes.minorticks_off()
    axes.set_title("Time to count all solutions on one core: lower is better\n"
                   f"Solid lines: {peers['context']['processor']}", loc="left")
    axes.legend(loc="lower right", fontsize="small")
    return figure


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("directory", type=Path, help="the plot is written there too")
    parser.add_argument("--format", default="svg", choices=["svg", "png"], help="default: svg")
    options = parser.parse_args()
    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "nq-count"})
    time_by_size(options.directory).savefig(options.directory / f"time-by-size.{options.format}",
                                            metadata={"Date": None})


if __name__ == "__main__":
    main()
