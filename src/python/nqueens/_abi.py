"""nqueens.h, as ctypes sees it."""

from __future__ import annotations

import ctypes
import re
from ctypes import (CFUNCTYPE, POINTER, Structure, c_bool, c_char, c_char_p, c_double, c_int,
                    c_int64, c_size_t, c_uint64, c_void_p)
from enum import IntEnum
from pathlib import Path
from typing import Any

MESSAGE_SIZE = 1024
NAME_SIZE = 32
HOST_SIZE = 65
MAX_CONSTRAINED_SIZE = 64
MAX_SOLVE_SIZE = 10_000_000
NO_QUEEN, SEVERAL_QUEENS = -1, -2
BINDS = ("none", "cores", "threads")
SHARD_STATES = ("finished", "running", "stopped", "stalled", "not begun")
SEQUENCES = ("total", "unique", "half_turn", "quarter_turn")


class Status(IntEnum):
    OK = 0
    STOPPED = 1
    ERROR_ARGUMENT = 2
    ERROR_SIZE = 3
    ERROR_KERNEL = 4
    ERROR_MEMORY = 5
    ERROR_SYSTEM = 6
    ERROR_CHECK = 7
    ERROR_MOVE = 8
    ERROR_FILE = 9
    ERROR_CONTENT = 10
    INCOMPLETE = 11
    NO_SOLUTION = 12


ProgressFn = CFUNCTYPE(c_bool, c_double, c_void_p)
SolutionFn = CFUNCTYPE(c_bool, POINTER(c_int), c_int, c_void_p)


class nq_uint128(Structure):
    _fields_ = [("high", c_uint64), ("low", c_uint64)]

    def __int__(self) -> int:
        return int(self.high << 64 | self.low)


class nq_square(Structure):
    _fields_ = [("row", c_int), ("column", c_int)]


class nq_report(Structure):
    _fields_ = [("engine", c_char * NAME_SIZE), ("kernel", c_char * NAME_SIZE), ("threads", c_int),
                ("seconds", c_double)]


class nq_square_counts(Structure):
    _fields_ = [("n", c_int), ("counts", nq_uint128 * MAX_CONSTRAINED_SIZE**2)]


class nq_options(Structure):
    _fields_ = [("report", POINTER(nq_report)), ("threads", c_int), ("bind", c_int),
                ("engine", c_char_p), ("kernel", c_char_p),
                ("placed", POINTER(nq_square)), ("placed_count", c_size_t),
                ("blocked", POINTER(nq_square)), ("blocked_count", c_size_t),
                ("progress", ProgressFn), ("progress_context", c_void_p), ("memory", c_size_t),
                ("message", POINTER(c_char)), ("seed", c_uint64), ("plan", c_char_p),
                ("skip", POINTER(c_char_p)), ("skip_count", c_size_t),
                ("by_square", POINTER(nq_square_counts))]


class nq_approximation(Structure):
    _fields_ = [("log10", c_double), ("relative_error", c_double), ("rounds", c_uint64)]


class nq_cost(Structure):
    _fields_ = [("seconds", c_double), ("core_seconds", c_double), ("margin", c_double),
                ("threads", c_int), ("memory", c_size_t), ("units", c_uint64),
                ("sampled", c_uint64)]


class nq_shard(Structure):
    _fields_ = [("state", c_int), ("units", c_uint64), ("done", c_uint64), ("share", c_double),
                ("last_activity", c_int64), ("host", c_char * HOST_SIZE), ("confirmed", c_uint64)]


class nq_campaign(Structure):
    _fields_ = [("n", c_int), ("plan", c_char_p), ("units", c_uint64), ("done", c_uint64),
                ("confirmed", c_uint64), ("audited", c_uint64), ("disputed", c_uint64),
                ("damaged", c_uint64), ("share", c_double), ("core_seconds", c_double),
                ("core_seconds_left", c_double), ("shards", POINTER(nq_shard)),
                ("shard_count", c_size_t), ("suspect", c_uint64),
                ("confirmed_elsewhere", c_uint64)]


class nq_published_count(Structure):
    _fields_ = [("count", nq_uint128), ("standing", c_char_p)]


class nq_position(Structure):
    _fields_ = [("n", c_int), ("placed", POINTER(nq_square)), ("placed_count", c_size_t),
                ("blocked", POINTER(nq_square)), ("blocked_count", c_size_t)]


_OPTIONS = POINTER(nq_options)
_BOARD = c_void_p

# The result, then the parameters.
PROTOTYPES: dict[str, tuple[Any, ...]] = {
    "nq_status_message": (c_char_p, c_int),
    "nq_version": (c_char_p,),
    "nq_options_init": (c_int, _OPTIONS, c_size_t),
    "nq_count": (c_int, c_int, _OPTIONS, POINTER(nq_uint128)),
    "nq_count_unique": (c_int, c_int, _OPTIONS, POINTER(nq_uint128)),
    "nq_count_by_square": (c_int, c_int, _OPTIONS, POINTER(nq_uint128)),
    "nq_count_symmetric": (c_int, c_int, _OPTIONS, c_int, POINTER(nq_uint128)),
    "nq_approximate": (c_int, c_int, _OPTIONS, c_double, c_uint64, POINTER(nq_approximation)),
    "nq_estimate": (c_int, c_int, _OPTIONS, c_double, POINTER(nq_cost)),
    "nq_each_solution": (c_int, c_int, _OPTIONS, SolutionFn, c_void_p),
    "nq_sample": (c_int, c_int, _OPTIONS, c_uint64, SolutionFn, c_void_p),
    "nq_solve": (c_int, c_int, _OPTIONS, POINTER(c_int)),
    "nq_count_recorded": (c_int, c_int, _OPTIONS, c_char_p, POINTER(nq_uint128)),
    "nq_count_shard": (c_int, c_int, _OPTIONS, c_char_p, c_int, c_int),
    "nq_resume": (c_int, _OPTIONS, c_char_p, POINTER(nq_uint128)),
    "nq_merge": (c_int, _OPTIONS, POINTER(c_char_p), c_size_t, c_char_p, POINTER(nq_uint128)),
    "nq_read_campaign": (c_int, _OPTIONS, POINTER(c_char_p), c_size_t, c_double,
                         POINTER(nq_campaign)),
    "nq_campaign_free": (None, POINTER(nq_campaign)),
    "nq_published": (c_int, c_int, c_int, POINTER(nq_published_count)),
    "nq_read_position": (c_int, c_int, _OPTIONS, c_char_p, c_char_p, c_int, POINTER(nq_position)),
    "nq_position_free": (None, POINTER(nq_position)),
    "nq_board_new": (c_int, c_int, POINTER(_BOARD)),
    "nq_board_clone": (c_int, _BOARD, POINTER(_BOARD)),
    "nq_board_free": (None, _BOARD),
    "nq_board_place": (c_int, _BOARD, c_int, c_int),
    "nq_board_force": (c_int, _BOARD, c_int, c_int),
    "nq_board_remove": (c_int, _BOARD, c_int, c_int),
    "nq_board_size": (c_int, _BOARD),
    "nq_board_queens": (c_int, _BOARD),
    "nq_board_can_place": (c_bool, _BOARD, c_int, c_int),
    "nq_board_has_queen": (c_bool, _BOARD, c_int, c_int),
    "nq_board_row_has_queen": (c_bool, _BOARD, c_int),
    "nq_board_column_has_queen": (c_bool, _BOARD, c_int),
    "nq_board_column_of": (c_int, _BOARD, c_int),
    "nq_board_row_of": (c_int, _BOARD, c_int),
    "nq_board_is_valid": (c_bool, _BOARD),
    "nq_board_is_solved": (c_bool, _BOARD),
    "nq_board_format": (c_size_t, _BOARD, POINTER(c_char), c_size_t),
}


def _load(path: Path) -> ctypes.CDLL:
    try:
        return ctypes.CDLL(str(path), use_errno=True)
    except OSError as error:
        missing = re.match(r"(lib\w+)\.so\.(\d+): cannot open", str(error))
        if not missing:
            raise
        package = "zlib1g" if missing[1] == "libz" else missing[1] + missing[2]
        raise ImportError(f"nqueens needs {missing[1]}.so.{missing[2]}; on Debian or Ubuntu, "
                          f"install {package}") from None


# The installation puts the library that belongs with this module here, or a link to it.
library = _load(Path(__file__).with_name("libnqueens.so.3"))
for _name, (_result, *_parameters) in PROTOTYPES.items():
    getattr(library, _name).restype = _result
    getattr(library, _name).argtypes = _parameters
