"""Answers by chance, on boards far too large to count."""

from __future__ import annotations

import ctypes
from typing import Any, NamedTuple

from . import _abi
from ._abi import Status, library
from ._boards import Board, size_and_queens
from ._call import Call, Progress, Reporter, Solution, Squares, whole


def solve(n: int | Board = 8, placed: Squares = (), blocked: Squares = (), *, seed: int | None = 0,
          time_limit: float | None = None, threads: int = 0, memory: int = 0,
          progress: Progress = None, report: Reporter = None) -> Solution | None:
    """Any one solution, or None if it is proved that there is none.

    TimeoutError if it has neither after `time_limit` seconds.

    >>> solve(1000, placed=[(7, 11)])[7], solve(3)
    (11, None)
    """
    n, placed = size_and_queens(n, placed)
    columns = (ctypes.c_int * (n if 0 < n <= _abi.MAX_SOLVE_SIZE else 1))()
    call = Call(placed, blocked, seed=seed, time_limit=time_limit, threads=threads, memory=memory,
                progress=progress, report=report)
    ending = call.status_of(library.nq_solve, n, call.options, columns)
    if ending == Status.NO_SOLUTION:
        return None
    call.check(ending)
    return tuple(columns[:])


def sample(n: int | Board = 8, placed: Squares = (), blocked: Squares = (), *, k: int = 1,
           seed: int | None = None, time_limit: float | None = None, threads: int = 0,
           memory: int = 0, progress: Progress = None, report: Reporter = None) -> list[Solution]:
    """`k` random solutions, each as likely as any other. They may repeat. [] if there is none.

    >>> sample(4, placed=[(0, 1)], k=2)
    [(1, 3, 0, 2), (1, 3, 0, 2)]
    """
    n, placed = size_and_queens(n, placed)
    found: list[Solution] = []

    def keep(columns: Any, n: int, _context: object) -> bool:
        found.append(tuple(columns[:n]))
        return not call.is_stopped

    call = Call(placed, blocked, seed=seed, time_limit=time_limit, threads=threads, memory=memory,
                progress=progress, report=report)
    ending = call.status_of(library.nq_sample, n, call.options, whole(k, "k", ctypes.c_uint64),
                            _abi.SolutionFn(keep), None)
    if ending != Status.NO_SOLUTION:
        call.check(ending)
    return found


class Approximation(NamedTuple):
    log10: float  # of an unbiased estimate of the count; -inf if that is 0
    relative_error: float  # one standard error, as a share of the estimate
    rounds: int


def approximate(n: int | Board = 8, placed: Squares = (), blocked: Squares = (), *,
                seconds: float = 0, rounds: int = 0, seed: int | None = None,
                time_limit: float | None = None, threads: int = 0, memory: int = 0,
                progress: Progress = None, report: Reporter = None) -> Approximation:
    """About how many solutions there are, after `seconds` or `rounds`; by default, ten seconds.

    With `rounds` alone, a seed always gives the same result.

    >>> round(approximate(100, rounds=4, seed=1).log10)
    117
    """
    n, placed = size_and_queens(n, placed)
    found = _abi.nq_approximation()
    call = Call(placed, blocked, seed=seed, time_limit=time_limit, threads=threads, memory=memory,
                progress=progress, report=report)
    call.run(library.nq_approximate, n, float(seconds), whole(rounds, "rounds", ctypes.c_uint64),
             found)
    return Approximation(found.log10, found.relative_error, found.rounds)
