"""How many solutions there are."""

from __future__ import annotations

import ctypes
from typing import NamedTuple

from . import _abi
from ._abi import Status, library
from ._boards import Board, size_and_queens
from ._call import Call, Progress, Reporter, Squares, check, position_in, whole


def _spelled(name: str) -> str:
    """The programs write half-turn, where C and Python have half_turn. Either is taken."""
    return str(name).replace("-", "_")


def count(n: int | Board = 8, placed: Squares = (), blocked: Squares = (), *, unique: bool = False,
          symmetry: str | None = None, time_limit: float | None = None, threads: int = 0,
          memory: int = 0, bind: str = "none", engine: str = "auto", kernel: str = "auto",
          progress: Progress = None, report: Reporter = None) -> int:
    """The exact number of solutions.

    With `unique`, those up to rotation and reflection. With `symmetry`, which is "half-turn" or
    "quarter-turn", those that this rotation leaves as they are.

    >>> count(8), count(8, unique=True), count(8, placed=[(0, 0)]), count(12, symmetry="half-turn")
    (92, 12, 4, 80)
    """
    n, placed = size_and_queens(n, placed)
    total = _abi.nq_uint128()
    call = Call(placed, blocked, time_limit=time_limit, threads=threads, memory=memory, bind=bind,
                engine=engine, kernel=kernel, progress=progress, report=report)
    if symmetry is None:
        call.run(library.nq_count_unique if unique else library.nq_count, n, total)
    elif unique:
        raise ValueError("unique and symmetry are different counts; give one of them")
    elif _spelled(symmetry) not in ("half_turn", "quarter_turn"):
        raise ValueError(f"symmetry {symmetry!r}: expected half-turn or quarter-turn")
    else:
        call.run(library.nq_count_symmetric, n, _abi.SEQUENCES.index(_spelled(symmetry)), total)
    return int(total)


def rows_of(counts: ctypes.Array[_abi.nq_uint128], n: int) -> list[list[int]]:
    return [[int(counts[row * n + column]) for column in range(n)] for row in range(n)]


def by_square(n: int | Board = 8, placed: Squares = (), blocked: Squares = (), *,
              time_limit: float | None = None, threads: int = 0, memory: int = 0,
              bind: str = "none", engine: str = "auto", kernel: str = "auto",
              progress: Progress = None, report: Reporter = None) -> list[list[int]]:
    """For each row and column, the number of solutions with a queen there.

    >>> by_square(8)[0]
    [4, 8, 16, 18, 18, 16, 8, 4]
    """
    n, placed = size_and_queens(n, placed)
    counts = (_abi.nq_uint128 * _abi.MAX_CONSTRAINED_SIZE**2)()
    call = Call(placed, blocked, time_limit=time_limit, threads=threads, memory=memory, bind=bind,
                engine=engine, kernel=kernel, progress=progress, report=report)
    call.run(library.nq_count_by_square, n, counts)
    return rows_of(counts, n)


class Cost(NamedTuple):
    seconds: float
    core_seconds: float
    margin: float  # the 95% confidence interval of both, as a fraction; inf from one unit
    threads: int  # that `seconds` is for
    memory: int  # the most bytes that the count would use
    units: int
    sampled: int


def estimate(n: int | Board = 8, placed: Squares = (), blocked: Squares = (), *,
             by_square: bool = False, seconds: float = 0, seed: int | None = 0,
             time_limit: float | None = None, threads: int = 0, memory: int = 0, bind: str = "none",
             engine: str = "auto", kernel: str = "auto", progress: Progress = None,
             report: Reporter = None) -> Cost:
    """What count() would take here, or with `by_square`, what by_square() would.

    It samples for `seconds`: by default ten, or longer on a large board.
    """
    n, placed = size_and_queens(n, placed)
    found = _abi.nq_cost()
    call = Call(placed, blocked, seed=seed, time_limit=time_limit, threads=threads, memory=memory,
                bind=bind, engine=engine, kernel=kernel, progress=progress, report=report)
    if by_square:
        call.options.by_square = ctypes.pointer(_abi.nq_square_counts())
    call.run(library.nq_estimate, n, float(seconds), found)
    return Cost(*(getattr(found, name) for name in Cost._fields))


class Published(NamedTuple):
    value: int
    standing: str  # "published", or for a recent claim "two reports" or "one report"


def published(n: int, sequence: str = "total") -> Published | None:
    """What others have found, to n = 32, or None.

    `sequence` is total, unique, half-turn or quarter-turn.

    >>> published(27)
    Published(value=234907967154122528, standing='published')
    """
    found = _abi.nq_published_count()
    number = position_in(_abi.SEQUENCES, _spelled(sequence), "sequence")
    status = library.nq_published(whole(n, "size"), number, found)
    if status == Status.ERROR_SIZE:
        return None
    check(status)
    return Published(int(found.count), found.standing.decode())
