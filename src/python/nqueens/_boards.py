"""Board files, and the array board."""

from __future__ import annotations

import ctypes
import weakref
from typing import Any, Callable, Mapping, NamedTuple

from . import _abi
from ._abi import library
from ._call import Call, FileName, Square, Squares, check, square_list, text, whole


class Position(NamedTuple):
    """The first three arguments of the other calls, as in count(*position)."""

    n: int
    placed: list[Square]
    blocked: list[Square]


def _squares(array: Any, count: int) -> list[Square]:
    return [(square.row, square.column) for square in array[:count]]


def read_position(path: FileName, n: int = 0, *, legend: Mapping[str, str] | None = None,
                  first_diagonals: int = 0) -> Position:
    """Reads a board file. What else it may have meant is a warning.

    `n` is the size that it must have, which a list of chess squares does not give. `legend` says
    what its own symbols mean, as {"X": "queen", "o": "empty", "*": "blocked"}. `first_diagonals`
    takes only so many of a CSPLib file's diagonals.
    """
    entries = " ".join(f"{symbol}={meaning}" for symbol, meaning in (legend or {}).items())
    call, found = Call(), _abi.nq_position()
    try:
        call.run(library.nq_read_position, n, text(path), text(entries),
                 whole(first_diagonals, "first_diagonals"), found)
        return Position(found.n, _squares(found.placed, found.placed_count),
                        _squares(found.blocked, found.blocked_count))
    finally:
        library.nq_position_free(found)


class Board:
    """A position of size 1 to 4096, with moves and queries in constant time.

    The queens of `placed` are forced, so Board(n, enumerate(columns)).is_solved checks a solution.

    >>> board = Board(4, [(0, 1)])
    >>> board.can_place(1, 2), board.can_place(1, 3), board.row_of(1)
    (False, True, 0)
    """

    def __init__(self, n: int = 8, placed: Squares = ()) -> None:
        self._adopt(library.nq_board_new, whole(n, "size"))
        for row, column in placed:
            self.force(row, column)

    def _adopt(self, make: Callable[..., int], source: object) -> None:
        self._board = ctypes.c_void_p()
        check(make(source, self._board))
        weakref.finalize(self, library.nq_board_free, self._board).atexit = False

    def _line(self, index: int) -> int:
        if not 0 <= index < self.n:
            raise ValueError(f"{index} is off the board, whose lines run from 0 to {self.n - 1}")
        return whole(index, "line")

    def _ask(self, function: Callable[..., int], *lines: int) -> int:
        return function(self._board, *map(self._line, lines))

    def _queen_of(self, function: Callable[..., int], line: int) -> int | None:
        place = self._ask(function, line)
        if place == _abi.SEVERAL_QUEENS:
            raise ValueError(f"line {line} has several queens")
        return None if place == _abi.NO_QUEEN else place

    def copy(self) -> Board:
        clone = Board.__new__(Board)
        clone._adopt(library.nq_board_clone, self._board)
        return clone

    __copy__ = copy

    def _placed(self) -> list[Square]:
        lines = range(self.n)
        placed = []
        for row in lines:
            place = self._ask(library.nq_board_column_of, row)
            if place == _abi.SEVERAL_QUEENS:
                placed += [(row, column) for column in lines if self.has_queen(row, column)]
            elif place != _abi.NO_QUEEN:
                placed.append((row, place))
        return placed

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Board):
            return NotImplemented
        return self.n == other.n and self._placed() == other._placed()

    def __reduce__(self) -> tuple[type[Board], tuple[int, list[Square]]]:
        return Board, (self.n, self._placed())

    def __repr__(self) -> str:
        return f"Board({self.n}, {self._placed()})"

    def _repr_svg_(self) -> str:
        """The picture in a notebook, with row 0 at the bottom."""
        n = self.n
        pixels = min(40 * n, 640)
        # Squares that an odd number of these stripes cover are filled, and that leaves out a1.
        stripes = "".join(f"M{line} 0v{n}h1V0zM0 {n - line}h{n}v-1H0z" for line in range(1, n, 2))
        queens = "".join(f'<text x="{column}.5" y="{n - 1 - row}.8">♛</text>'
                         for row, column in self._placed())
        return (f'<svg xmlns="http://www.w3.org/2000/svg" width="{pixels}" height="{pixels}" '
                f'viewBox="0 0 {n} {n}" font-size=".9" text-anchor="middle">'
                f'<rect width="{n}" height="{n}" fill="#b58863"/>'
                f'<path d="{stripes}" fill="#f0d9b5" fill-rule="evenodd"/>{queens}</svg>')

    def place(self, row: int, column: int) -> None:
        """ValueError if the square is taken or attacked."""
        check(self._ask(library.nq_board_place, row, column))

    def force(self, row: int, column: int) -> None:
        """Places a queen even under attack."""
        check(self._ask(library.nq_board_force, row, column))

    def remove(self, row: int, column: int) -> None:
        check(self._ask(library.nq_board_remove, row, column))

    def can_place(self, row: int, column: int) -> bool:
        return bool(self._ask(library.nq_board_can_place, row, column))

    def has_queen(self, row: int, column: int) -> bool:
        return bool(self._ask(library.nq_board_has_queen, row, column))

    def row_has_queen(self, row: int) -> bool:
        return bool(self._ask(library.nq_board_row_has_queen, row))

    def column_has_queen(self, column: int) -> bool:
        return bool(self._ask(library.nq_board_column_has_queen, column))

    def column_of(self, row: int) -> int | None:
        """Where the row's queen stands, or None. ValueError if it has several."""
        return self._queen_of(library.nq_board_column_of, row)

    def row_of(self, column: int) -> int | None:
        """Where the column's queen stands, or None. ValueError if it has several."""
        return self._queen_of(library.nq_board_row_of, column)

    @property
    def n(self) -> int:
        return self._ask(library.nq_board_size)

    @property
    def queens(self) -> int:
        return self._ask(library.nq_board_queens)

    @property
    def is_valid(self) -> bool:
        """No two queens attack each other."""
        return bool(self._ask(library.nq_board_is_valid))

    @property
    def is_solved(self) -> bool:
        """Valid, with a queen in every row."""
        return bool(self._ask(library.nq_board_is_solved))

    def __str__(self) -> str:
        grid = ctypes.create_string_buffer(library.nq_board_format(self._board, None, 0) + 1)
        library.nq_board_format(self._board, grid, len(grid))
        return grid.value.decode().rstrip("\n")


def size_and_queens(n: int | Board, placed: Squares) -> tuple[int, list[Square]]:
    """A call's first two arguments, for which a Board may stand."""
    queens = square_list(placed)
    if not isinstance(n, Board):
        return whole(n, "size"), queens
    if queens:
        raise TypeError("a Board has its own queens: place more on it, and give blocked= by name")
    return n.n, n._placed()
