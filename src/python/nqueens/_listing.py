"""Every solution, lazily.

The library pushes solutions to a callback, and Python pulls them. So they are fetched in batches,
each starting after the last solution of the one before. Between batches nothing runs and nothing
is held, so an iterator can be dropped at any time.
"""

from __future__ import annotations

from typing import Any, Iterator

from . import _abi
from ._abi import Status, library
from ._boards import Board, size_and_queens
from ._call import Call, Solution, Square, Squares, square_list

LARGEST_BATCH = 4096


def _boards_after(last: Solution | None) -> Iterator[tuple[list[Square], list[Square]]]:
    """The further placed and blocked squares of boards that hold, in order, all that follows."""
    if last is None:
        yield [], []
        return
    for row in reversed(range(len(last))):
        yield list(enumerate(last[:row])), [(row, column) for column in range(last[row] + 1)]


class _Batch(Call):
    """Ends when it is full, or at the first tick of the clock that finds a solution waiting."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.size = size
        self.found: list[Solution] = []
        self._reports = 0

    def goes_on(self, fraction: float, _context: object) -> bool:
        self._reports += 1  # a board's first report comes at its start, not from the clock
        return not self.is_stopped and not (self.found and self._reports > 1)

    def _keep(self, columns: Any, n: int, _context: object) -> bool:
        self.found.append(tuple(columns[:n]))
        return len(self.found) < self.size

    def fill(self, n: int, placed: list[Square], blocked: list[Square],
             last: Solution | None) -> int:
        keep = _abi.SolutionFn(self._keep)
        for more_placed, more_blocked in _boards_after(last):
            self.constrain(placed + more_placed, blocked + more_blocked)
            self._reports = 0
            status: int = library.nq_each_solution(n, self.options, keep, None)
            if status != Status.OK:
                return status
        return Status.OK


def _solutions(n: int, placed: list[Square], blocked: list[Square]) -> Iterator[Solution]:
    last, size = None, 1
    while True:
        batch = _Batch(size)
        status = batch.status_of(batch.fill, n, placed, blocked, last)
        yield from batch.found
        if status != Status.STOPPED:
            return batch.check(status)
        last, size = batch.found[-1], min(4 * size, LARGEST_BATCH)


def solutions(n: int | Board = 8, placed: Squares = (),
              blocked: Squares = ()) -> Iterator[Solution]:
    """Every solution, in lexicographic order. Each is the column of every row's queen.

    >>> list(solutions(4))
    [(1, 3, 0, 2), (2, 0, 3, 1)]
    """
    return _solutions(*size_and_queens(n, placed), square_list(blocked))
