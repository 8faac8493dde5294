"""Counts and solutions of the N-Queens puzzle, from libnqueens.

Rows and columns count from 0. `placed` and `blocked` are squares as (row, column): queens that must
stand, and squares that must stay empty. A solution is the column of each row's queen. A Board can
stand in place of `n` and `placed`.

`threads` is by default all the usable CPUs, and `memory`, in bytes, three quarters of what there
is. `progress` is called with the fraction done, about twenty times a second. Ctrl-C, or an
exception from `progress`, stops a call within a second. So does `time_limit`, in seconds, which
raises TimeoutError. A `seed` of None is a fresh one each time.
`report` is called after a success, with a Report of what ran.
"""

from ._abi import library as _library
from ._boards import Board, Position, read_position
from ._call import CheckError, Report
from ._counts import Cost, Published, by_square, count, estimate, published
from ._listing import solutions
from ._records import (Campaign, Shard, count_recorded, count_shard, merge, merge_by_square, resume,
                       status)
from ._search import Approximation, approximate, sample, solve

__version__: str = _library.nq_version().decode()

__all__ = ["Approximation", "Board", "Campaign", "CheckError", "Cost", "Position", "Published",
           "Report", "Shard", "approximate", "by_square", "count", "count_recorded", "count_shard",
           "estimate", "merge", "merge_by_square", "published", "read_position", "resume", "sample",
           "solutions", "solve", "status"]
