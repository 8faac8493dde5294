#!/usr/bin/env python3
"""Checks the error of `nq-count approximate` against exact counts, and prints a line of JSON for
each board and number of rounds.

The exit status is 1 if the count lay within two errors in fewer than 9 runs in 10, or if from ten
rounds on the median error was over twice the root mean square of the real ones.
"""

import argparse
import json
import math
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

# A size, and whether a square is blocked, from its row, its column and a random fraction.
BOARDS: dict[str, tuple[int, Callable[[int, int, float], bool]]] = {
    "open-12": (12, lambda row, column, chance: False),
    "open-18": (18, lambda row, column, chance: False),
    "hole-22": (22, lambda row, column, chance: 6 <= row < 16 and 6 <= column < 16),
    "corner-20": (20, lambda row, column, chance: row >= 13 and column >= 13),
    "ramp-20": (20, lambda row, column, chance: chance < row / 24),
    "half-20": (20, lambda row, column, chance: chance < 0.5),
}


def grid(name: str) -> str:
    size, is_blocked = BOARDS[name]
    generator = random.Random(1)
    return "".join("".join(".x"[is_blocked(row, column, generator.random())]
                           for column in range(size)) + "\n" for row in range(size))


def ask(options: argparse.Namespace, *words: object) -> Any:
    command = [options.build / "nq-count", *words, "-t", options.threads, "--json"]
    return json.loads(subprocess.run([str(word) for word in command], stdout=subprocess.PIPE,
                                     check=True).stdout)


def check(options: argparse.Namespace, board: Path, count: int, rounds: int) -> bool:
    runs = [ask(options, "approximate", "--board", board, "--rounds", rounds, "--seed", seed)
            for seed in range(1, options.runs + 1)]
    ratios = [10 ** run["log10"] / count for run in runs]
    errors = [run["relative_error"] for run in runs]
    within = sum(abs(1 / ratio - 1) <= 2 * error for ratio, error in zip(ratios, errors))
    real_error = math.sqrt(statistics.fmean((ratio - 1) ** 2 for ratio in ratios))
    median_error: float = statistics.median(errors)
    print(json.dumps({"board": board.name, "count": count, "rounds": rounds, "runs": len(runs),
                      "within_two_errors": within, "median_error": round(median_error, 5),
                      "root_mean_square": round(real_error, 5),
                      "mean_ratio": round(statistics.fmean(ratios), 5)}), flush=True)
    return 10 * within >= 9 * len(runs) and (rounds < 10 or median_error <= 2 * real_error)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, default=Path("build"), help="default: build")
    parser.add_argument("--boards", nargs="+", choices=BOARDS, default=BOARDS, help="default: all")
    parser.add_argument("--rounds", type=int, nargs="+", default=[1, 10, 100],
                        help="default: 1 10 100")
    parser.add_argument("--runs", type=int, default=200, help="default: 200")
    parser.add_argument("--threads", type=int, default=1, help="default: 1")
    options = parser.parse_args()
    verdicts = []
    with tempfile.TemporaryDirectory() as directory:
        for name in options.boards:
            board = Path(directory, name)
            board.write_text(grid(name))
            count = int(ask(options, "--board", board)["count"])
            verdicts += [check(options, board, count, rounds) for rounds in options.rounds]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
