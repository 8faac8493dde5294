"""Counts that are kept in records, which nq-count reads and writes too."""

from __future__ import annotations

import ctypes
import os
from datetime import datetime, timezone
from typing import Any, Iterable, NamedTuple, Union

from . import _abi
from ._abi import Status, library
from ._boards import Board, size_and_queens
from ._call import Call, FileName, Progress, Reporter, Squares, text, whole
from ._counts import rows_of

FileNames = Union[FileName, Iterable[FileName]]


def _path_array(names: FileNames) -> tuple[ctypes.Array[ctypes.c_char_p], int]:
    paths = [text(name) for name in ([names] if isinstance(names, (str, os.PathLike)) else names)]
    return (ctypes.c_char_p * len(paths))(*map(ctypes.c_char_p, paths)), len(paths)


def count_recorded(n: int | Board, placed: Squares = (), blocked: Squares = (), *, record: FileName,
                   skip: FileNames = (), time_limit: float | None = None, threads: int = 0,
                   memory: int = 0, bind: str = "none", plan: str = "auto", kernel: str = "auto",
                   progress: Progress = None, report: Reporter = None) -> int:
    """count(), kept in a record. After any stop, the same call goes on from there.

    The units that the records of `skip` hold are taken from them, and not counted again.
    """
    n, placed = size_and_queens(n, placed)
    total = _abi.nq_uint128()
    call = Call(placed, blocked, time_limit=time_limit, threads=threads, memory=memory, bind=bind,
                plan=plan, kernel=kernel, progress=progress, report=report)
    call.options.skip, call.options.skip_count = _path_array(skip)
    call.run(library.nq_count_recorded, n, text(record), total)
    return int(total)


def count_shard(n: int | Board, placed: Squares = (), blocked: Squares = (), *, record: FileName,
                shard: int, shards: int, by_square: bool = False, skip: FileNames = (),
                time_limit: float | None = None, threads: int = 0, memory: int = 0,
                bind: str = "none", plan: str = "auto", kernel: str = "auto",
                progress: Progress = None, report: Reporter = None) -> None:
    """count_recorded() for one of `shards` equal parts, numbered from 1. merge() adds them up.

    With `by_square`, the record also holds the counts by square, for merge_by_square().
    """
    n, placed = size_and_queens(n, placed)
    call = Call(placed, blocked, time_limit=time_limit, threads=threads, memory=memory, bind=bind,
                plan=plan, kernel=kernel, progress=progress, report=report)
    call.options.skip, call.options.skip_count = _path_array(skip)
    if by_square:
        call.options.by_square = ctypes.pointer(_abi.nq_square_counts())
    call.run(library.nq_count_shard, n, text(record), whole(shard, "shard"),
             whole(shards, "shards"))


def _total_if_complete(call: Call, function: Any, *arguments: object) -> int | None:
    total = _abi.nq_uint128()
    ending = call.status_of(function, call.options, *arguments, total)
    if ending == Status.INCOMPLETE:
        return None
    call.check(ending)
    return int(total)


def resume(record: FileName, *, skip: FileNames = (), time_limit: float | None = None,
           threads: int = 0, memory: int = 0, bind: str = "none", kernel: str = "auto",
           progress: Progress = None, report: Reporter = None) -> int | None:
    """Goes on with a record's own problem and shard. The total, or None once a shard is done."""
    call = Call(time_limit=time_limit, threads=threads, memory=memory, bind=bind, kernel=kernel,
                progress=progress, report=report)
    call.options.skip, call.options.skip_count = _path_array(skip)
    return _total_if_complete(call, library.nq_resume, text(record))


def merge(records: FileNames, *, output: FileName | None = None,
          report: Reporter = None) -> int | None:
    """The total of these records, or None while they lack some units.

    A folder stands for its *.rec. In both cases, `output` is written as one record of all that
    they hold.
    """
    return _total_if_complete(Call(report=report), library.nq_merge, *_path_array(records),
                              text(output))


def merge_by_square(records: FileNames, *, output: FileName | None = None,
                    report: Reporter = None) -> list[list[int]] | None:
    """merge() for records of counts by square, which it gives as by_square() does."""
    call, squares = Call(report=report), _abi.nq_square_counts()
    call.options.by_square = ctypes.pointer(squares)
    if _total_if_complete(call, library.nq_merge, *_path_array(records), text(output)) is None:
        return None
    if not squares.n:
        raise ValueError("these records hold a total, and no counts by square")
    return rows_of(squares.counts, squares.n)


class Shard(NamedTuple):
    state: str  # finished, running, stopped, stalled or not begun
    units: int
    done: int
    share: float  # done, by cost, from 0 to 1
    host: str | None
    last_activity: datetime | None
    confirmed: int


class Campaign(NamedTuple):
    n: int
    plan: str
    units: int
    done: int
    confirmed: int  # units that two separate runs agree on
    audited: int  # those of them where one run was an audit
    disputed: int  # units with two values
    damaged: int  # lines that fail their checksum
    share: float  # done, by cost, from 0 to 1
    core_seconds: float
    core_seconds_left: float | None
    shards: list[Shard]
    suspect: int  # units that only runs which were caught out have counted
    confirmed_elsewhere: int  # units that runs on two hosts agree on


def _shard(found: _abi.nq_shard) -> Shard:
    active = found.last_activity
    return Shard(_abi.SHARD_STATES[found.state], found.units, found.done, found.share,
                 os.fsdecode(found.host) or None,
                 datetime.fromtimestamp(active, timezone.utc) if active else None,
                 found.confirmed)


def status(records: FileNames, *, stalled_after: float = 0) -> Campaign:
    """How the count in these records stands, finished or not, and sound or not.

    A shard is stalled after `stalled_after` seconds of silence; by default, ten times what its
    units take.
    """
    call, found = Call(), _abi.nq_campaign()
    paths = _path_array(records)
    try:
        call.check(call.status_of(library.nq_read_campaign, call.options, *paths,
                                  float(stalled_after), found))
        return Campaign(found.n, found.plan.decode(), found.units, found.done, found.confirmed,
                        found.audited, found.disputed, found.damaged, found.share,
                        found.core_seconds,
                        found.core_seconds_left if found.core_seconds_left >= 0 else None,
                        [_shard(shard) for shard in found.shards[:found.shard_count]],
                        found.suspect, found.confirmed_elsewhere)
    finally:
        library.nq_campaign_free(found)
