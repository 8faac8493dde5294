"""One call into the library: its options, Ctrl-C, and its status as an exception."""

from __future__ import annotations

import ctypes
import inspect
import math
import operator
import os
import secrets
import threading
import time
import warnings
from typing import Any, Callable, Iterable, NamedTuple, Optional, Sequence, Tuple, Union

from . import _abi
from ._abi import Status, library

Square = Tuple[int, int]
Squares = Iterable[Sequence[int]]
Solution = Tuple[int, ...]
FileName = Union[str, "os.PathLike[str]"]
Progress = Optional[Callable[[float], object]]

TICK_SECONDS = 0.05


class Report(NamedTuple):
    """What really ran."""

    engine: str | None  # None unless the call counts exactly
    kernel: str | None  # "none" for an engine that uses none
    threads: int
    seconds: float
    seed: int


Reporter = Optional[Callable[[Report], object]]


class CheckError(RuntimeError):
    """A check failed: a count was discarded, or records are damaged or disagree."""


_EXCEPTIONS = {Status.ERROR_MEMORY: MemoryError, Status.ERROR_SYSTEM: RuntimeError,
               Status.ERROR_CHECK: CheckError}


def check(status: int, message: str = "", error: int = 0) -> None:
    if status == Status.OK:
        return
    message = message or library.nq_status_message(status).decode()
    if status == Status.ERROR_FILE:
        raise OSError(error, message)
    raise _EXCEPTIONS.get(Status(status), ValueError)(message)


def _warn(note: str) -> None:
    """Blames the first caller outside this package."""
    level, frame = 1, inspect.currentframe()
    while frame and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    warnings.warn(note, stacklevel=level)


def whole(value: int, name: str, ctype: Any = ctypes.c_int) -> int:
    """The value, if C's type holds it. ctypes itself would drop the high bits in silence."""
    value = operator.index(value)
    if ctype(value).value != value:
        raise ValueError(f"{name} {value} is out of range")
    return value


def text(value: FileName | None) -> bytes | None:
    if value is None:
        return None
    encoded = os.fsencode(value)
    if b"\0" in encoded:
        raise ValueError(f"{value!r} holds a null character")
    return encoded


def position_in(names: Sequence[str], name: str, kind: str) -> int:
    if name not in names:
        raise ValueError(f"{kind} {name!r}: expected one of {', '.join(names)}")
    return names.index(name)


def square_list(squares: Squares) -> list[Square]:
    return [(whole(row, "row"), whole(column, "column")) for row, column in squares]


def _square_array(squares: Squares) -> tuple[ctypes.Array[_abi.nq_square], int]:
    members = [_abi.nq_square(*square) for square in square_list(squares)]
    return (_abi.nq_square * len(members))(*members), len(members)


def in_thread(work: Callable[[], object], tick: Callable[[], object],
              stop: Callable[[], object]) -> None:
    """Runs `work` on a thread of its own, and calls `tick` here until it is done.

    Python raises KeyboardInterrupt only on its main thread, and only between calls into C. In a
    callback, ctypes would print it and go on. So this thread stays in Python, and waits.
    """
    done = threading.Event()
    failures: list[BaseException] = []

    def guarded() -> None:
        try:
            work()
        except BaseException as failure:
            failures.append(failure)
        finally:
            done.set()

    thread = threading.Thread(target=guarded, name="nqueens")
    try:
        thread.start()
        while not done.wait(TICK_SECONDS):
            tick()
    finally:
        stop()
        if thread.is_alive():
            done.wait()
    if failures:
        raise failures[0]


class Call:
    """The options, which live as long as the call, and what it has reported so far."""

    def __init__(self, placed: Squares = (), blocked: Squares = (), *, threads: int = 0,
                 memory: int = 0, bind: str = "none", engine: str = "auto", kernel: str = "auto",
                 plan: str = "auto", seed: int | None = 0, time_limit: float | None = None,
                 progress: Progress = None, report: Reporter = None) -> None:
        self._deadline = math.inf if time_limit is None else time.monotonic() + time_limit
        self._progress, self._reporter = progress, report
        self._fraction = 0.0
        self._error = 0
        self._message = ctypes.create_string_buffer(_abi.MESSAGE_SIZE)
        self.is_stopped = False
        self.options = options = _abi.nq_options()
        check(library.nq_options_init(options, ctypes.sizeof(options)))
        options.seed = whole(secrets.randbits(64) if seed is None else seed, "seed",
                             ctypes.c_uint64)
        options.threads = whole(threads, "threads")
        options.memory = whole(memory, "memory", ctypes.c_size_t)
        options.bind = position_in(_abi.BINDS, bind, "bind")
        options.engine, options.kernel, options.plan = text(engine), text(kernel), text(plan)
        options.progress = _abi.ProgressFn(self.goes_on)
        options.message = self._message
        options.report = ctypes.pointer(_abi.nq_report())
        self.constrain(placed, blocked)

    def constrain(self, placed: Squares, blocked: Squares) -> None:
        self.options.placed, self.options.placed_count = _square_array(placed)
        self.options.blocked, self.options.blocked_count = _square_array(blocked)

    @property
    def message(self) -> str:
        return os.fsdecode(self._message.value)

    def goes_on(self, fraction: float, _context: object) -> bool:
        self._fraction = fraction
        return not self.is_stopped

    def status_of(self, function: Callable[..., int], *arguments: object) -> int:
        status: list[int] = []

        def run() -> None:
            status.append(function(*arguments))
            self._error = ctypes.get_errno()

        in_thread(run, self._tick, self._stop)
        return status[0]

    def check(self, status: int) -> None:
        check(status, self.message, self._error)
        if self.message:
            _warn(self.message)
        self._tell_progress()
        if self._reporter:
            ran = self.options.report.contents
            self._reporter(Report(ran.engine.decode() or None, ran.kernel.decode() or None,
                                  ran.threads, ran.seconds, self.options.seed))

    def run(self, function: Callable[..., int], n: int, *rest: object) -> None:
        """Calls function(n, options, *rest), and raises its failure."""
        self.check(self.status_of(function, whole(n, "size"), self.options, *rest))

    def _tell_progress(self) -> None:
        if self._progress:
            self._progress(self._fraction)

    def _tick(self) -> None:
        if time.monotonic() > self._deadline:
            raise TimeoutError("the time limit has passed")
        self._tell_progress()

    def _stop(self) -> None:
        self.is_stopped = True
