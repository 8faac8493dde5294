"""The plans, computed from docs/internals/plans.md alone, against the units of real records."""

import itertools
import math
import unittest
from collections import namedtuple
from functools import lru_cache

from support.counting import SLOW, CountTest, unit_lines

ALL = 1 << 16
Piece = namedtuple("Piece", "a b c d")


def placements(n, allowed, depth, start=()):
    if len(start) == depth:
        return [start]
    row = len(start)
    attacked = {other + side * (row - at) for at, other in enumerate(start) for side in (-1, 0, 1)}
    return [found for column in range(n) if column not in attacked and (row, column) in allowed
            for found in placements(n, allowed, depth, (*start, column))]


def tightened(n, allowed):
    while True:
        lines = [{square for square in allowed if square[axis] == line}
                 for axis in (0, 1) for line in range(n)]
        if not all(lines):
            return set()
        queens = {square for line in lines if len(line) == 1 for square in line}
        left = {(r, c) for r, c in allowed if not any(
            (r, c) != (x, y) and (r == x or c == y or abs(r - x) == abs(c - y)) for x, y in queens)}
        if left == allowed:
            return allowed
        allowed = left


def scattered_block(pieces):
    runs = len(pieces) // 16
    stride = runs * 618034 // 1000000
    while runs and math.gcd(stride, runs) != 1:
        stride += 1
    return [pieces[(q * stride + s * runs // 16) % runs * 16 + s]
            for q in range(runs) for s in range(16)]


def scattered(pieces):
    first, whole = len(pieces) // 128 * 16, len(pieces) // 16 * 16
    return scattered_block(pieces[first:whole]) + scattered_block(pieces[:first]) + pieces[whole:]


def hash_of(numbers, x=0):
    for number in numbers:
        x = (x + number + 0x9e3779b97f4a7c15) % 2**64
        x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9 % 2**64
        x = (x ^ x >> 27) * 0x94d049bb133111eb % 2**64
        x ^= x >> 31
    return x


def signature(divisor, pieces, fingerprint):
    sample = pieces[::len(pieces) // 512 | 1]
    return f" signature={hash_of([len(pieces), divisor, *map(fingerprint, sample)]):016x} "


def size(x):
    return bin(x).count("1")


def rev(x, width):
    return int(f"{x:0{width}b}"[::-1], 2)


@lru_cache(maxsize=None)
def necklace(x, m):
    return min((x << turn | x >> m - turn) % (1 << m) for turn in range(m))


@lru_cache(maxsize=None)
def images(x, m):
    return [necklace(y ^ flip, m) for flip in (0, (1 << m) - 1) for y in (x, rev(x, m))]


def set_of(lines, parity):
    return sum(1 << line // 2 for line in set(lines) if line % 2 == parity)


def cut(sets, grain, rank=None):
    parts = -(-len(sets) // grain)
    cuts = [len(sets) * part // parts for part in range(parts)] + [len(sets)]
    for i in range(parts):
        while rank and cuts[i] and rank(sets[cuts[i] - 1]) == rank(sets[cuts[i]]):
            cuts[i] -= 1
    return [sets[start:end] for start, end in zip(cuts, cuts[1:])]


class SplitBoard:
    def __init__(self, n, allowed):
        self.n, self.m = n, (n + 1) // 2
        self.kind = "constrained" if len(allowed) < n * n else "odd" if n % 2 else "even"
        self.fixed = set()
        if self.kind == "constrained":
            allowed = tightened(n, allowed)
            rows = [[square for square in allowed if square[0] == row] for row in range(n)]
            self.fixed = {row[0] for row in rows if len(row) == 1}
        self.lines = [set(range(n)) - {queen[axis] for queen in self.fixed} for axis in (0, 1)]
        self.squares = allowed - self.fixed

    def candidates(self, axis, parity):
        light, dark = ({s[axis] for s in self.squares if sum(s) % 2 == colour} for colour in (0, 1))
        may, must = set_of(light, parity), set_of(self.lines[axis] - dark, parity)
        if self.kind != "constrained":
            may, must = set_of(range(self.n), parity), 0
        return [x for x in range(may + 1) if x & may == x and x & must == must]

    def remaining(self, axis, parity):
        return size(set_of(self.lines[axis], parity))

    def odd_size(self, a):
        return a + self.remaining(1, 1) - self.remaining(0, 0)

    def most_rows(self, a):
        b = self.odd_size(a)
        return max(a, b, self.remaining(0, 0) - a, self.remaining(0, 1) - b)

    def tall(self, a):
        return self.most_rows(a) > 8

    def values(self, solutions):
        lights = [{q for q in enumerate(s) if sum(q) % 2 == 0} - self.fixed for s in solutions]
        every = [[set_of([q[axis] for q in light], parity) for axis in (0, 1) for parity in (0, 1)]
                 for light in lights]
        return [sum(self.weight(piece, sets) for sets in every) for piece in self.units()]


Member = namedtuple("Member", "set weight rank")
Box = namedtuple("Box", "weight lists")
GRAINS = {18: (40, ALL, ALL), 20: (60, ALL, ALL), 21: (35, ALL, ALL), 22: (32, 160, 240),
          23: (64, 250, 250), 24: (96, 310, 310), 25: (48, 250, 250), 26: (104, 240, 310),
          27: (64, 190, 250), 28: (84, 150, 230), 29: (50, 120, 190),
          **dict.fromkeys((30, 31, 32), (60, 110, 190))}


def bracelet(x, m):
    return min(necklace(x, m), necklace(rev(x, m), m))


def faces_forwards(x, m):
    least, other = necklace(x, m), necklace(rev(x, m), m)
    if least != other:
        return least < other
    turns = list(dict.fromkeys((least << k | least >> m - k) % (1 << m) for k in range(m)))
    return (2 * turns.index(x) - turns.index(rev(least, m))) % (2 * len(turns)) <= len(turns)


class Split2(SplitBoard):
    def has_fine_bundles(self, a):
        return self.tall(a)

    def key(self, x, m, is_c):
        symmetric = m and necklace(x, m) == necklace(rev(x, m), m)
        key, fold = (0, 0, x), x
        if self.kind == "odd" and m:
            key = symmetric, bracelet(x, m), necklace(x, m)
        if self.kind == "even":
            own = bracelet(x, m)
            p = bracelet(x ^ (1 << m) - 1, m) if 2 * size(x) == m else own
            key = 2 * (p != own) + symmetric, min(p, own), own
            fold = x if x & 1 else 2 * rev(x, m)
        return (*key, min(x, fold)) if is_c and self.has_fine_bundles(size(x)) else key

    def bundles(self, axis, parity, wanted):
        m = (self.n + 1 - parity) // 2
        mirrored = self.kind == "odd" and axis != parity and m > 0
        ranked = self.kind == "even" or (self.kind == "odd" and parity == 0)
        keyed = sorted((self.key(x, m, (axis, parity) == (1, 0)), x)
                       for x in self.candidates(axis, parity)
                       if size(x) == wanted and (not mirrored or faces_forwards(x, m))
                       and (self.kind != "even" or 2 * wanted >= m))
        bundles, rank, weights = {}, 0, 18
        for _, orbit in itertools.groupby(keyed, lambda pair: pair[0][:2]):
            if ranked and (self.kind == "even" or weights >= 18):
                rank, weights = rank + 1, 0
            for key, x in orbit:
                member = Member(x, 2 if mirrored and x != rev(x, m) else 1, rank)
                bundles.setdefault(key, []).append(member)
                weights += member.weight
        return list(bundles.values())

    def slabs(self, a):
        """Each as its weight and its members."""
        bundles = self.bundles(0, 0, a)
        if self.kind == "constrained":
            length = -(-len(bundles) // -(-len(bundles) // 24)) if bundles else 1
            return [(12, sum(bundles[at:at + length], [])) for at in range(0, len(bundles), length)]
        ranks = [list(run) for _, run in itertools.groupby(bundles, lambda run: run[0].rank)]
        if self.kind == "odd":
            return [(24, sum(rank, [])) for rank in ranks]
        return [(48 if 4 * a == self.n and len(rank) == 1 else 96, rank[0]) for rank in ranks]

    def grains(self, a):
        rows = len(self.lines[0])
        if self.tall(a):
            return 32, 32 if rows <= 28 else 5, ALL
        return GRAINS.get(rows, (ALL,) * 3)

    def slabs_with_lists(self, a):
        """Each as its weight, its members, and the bundles of the other three lists."""
        b = self.odd_size(a)
        whole = self.bundles(0, 1, b), self.bundles(1, 0, a), self.bundles(1, 1, b)
        for weight, slab in self.slabs(a):
            yield weight, slab, [[run for run in runs if run[0].rank <= slab[0].rank]
                                 for runs in whole]

    def cut_slabs(self):
        """Each as its weight, its members, and the parts of the other three lists."""
        for a in range(self.m + 1):
            for weight, slab, lists in self.slabs_with_lists(a):
                sets = [sum(map(len, runs)) for runs in lists]
                b, c, d = self.grains(a)
                scale = 2 if self.kind == "constrained" and len(slab) * sets[0] <= 64 else 1
                counts = [min(len(runs), -(-count // grain)) for runs, count, grain
                          in zip(lists, sets, (b, scale * c, scale * d))]
                yield weight, slab, [[runs[len(runs) * p // count:len(runs) * (p + 1) // count]
                                      for p in range(count)] for runs, count in zip(lists, counts)]

    def bulk(self, box):
        light = size(box.lists[0][0].set) + size(box.lists[1][0].set)
        return math.prod(map(len, box.lists)) * (2 + abs(2 * light - len(self.lines[0])))

    def units(self):
        pieces = []
        for weight, slab, parts in self.cut_slabs():
            bs, cs, ds = ([sum(part, []) for part in cuts] for cuts in parts)
            pieces += [Box(weight, (slab, b, c, d)) for d in ds for c in cs for b in bs]
        return scattered(pieces) if len(pieces) > 2**15 else sorted(pieces, key=self.bulk,
                                                                    reverse=True)

    def weight(self, box, sets):
        members = [member for x, members in zip(sets, box.lists) for member in members
                   if member.set == x]
        if len(members) < 4:
            return 0
        top = members[0].rank
        ties = sum(member.rank == top for member in members) if top else 1
        return box.weight * math.prod(member.weight for member in members) // ties

    def fingerprint(self, box):
        """The sum over cells, with each list's sets gathered by whether they tie with A."""
        top = box.lists[0][0].rank
        tied_sums = [[sum(m.weight * (hash_of([4 * m.set + k]) | 1) for m in members
                          if (m.rank == top) == tied) for tied in (False, True)]
                     for k, members in enumerate(box.lists)]
        # An A of higher rank than the first ties with nothing but itself.
        return sum(box.weight // (sum(ties) if top and ties[0] else 1)
                   * math.prod(both[tied] for both, tied in zip(tied_sums, ties))
                   for ties in itertools.product((0, 1), repeat=4)) % 2**64


class Split3(Split2):
    def __init__(self, n, allowed):
        super().__init__(n, allowed)
        self.rows = len(self.lines[0])
        self.is_enlarged = self.rows >= 22 and all(
            {s[axis] for s in self.squares if sum(s) % 2 == colour} == self.lines[axis]
            for axis in (0, 1) for colour in (0, 1))

    def is_dark(self, a):
        return 2 * (a + self.odd_size(a)) < self.rows

    def search_rule(self):
        return next(rule for rows, *rule in ((23, 14, ALL, 16), (25, 15, ALL, 8), (27, 16, ALL, 4),
                                             (28, 17, ALL, 4), (30, 17, ALL, 1), (32, 17, 800, 1))
                    if self.rows <= rows)

    def is_searched(self, a):
        light = a + self.odd_size(a)
        return self.is_enlarged and (
            self.tall(a) or max(light, self.rows - light) >= self.search_rule()[0])

    def has_fine_bundles(self, a):
        return self.tall(a) or self.is_searched(a)

    def grains(self, a):
        if self.is_searched(a):
            _, b, c = self.search_rule()
            return 16 if self.is_dark(a) else b, c, ALL
        if not self.is_enlarged or self.rows in (22, 23, 26):
            return super().grains(a)
        if self.rows == 24:
            return 96, 240, 310
        if 2 * (a + self.odd_size(a)) == self.rows:
            return 170, 250, 260
        if self.kind == "even":
            return 150, 150, 390
        return (150, 280, 120) if self.is_dark(a) else (150, 120, 280)

    def slabs_with_lists(self, a):
        if not (self.is_searched(a) and self.is_dark(a)):
            yield from super().slabs_with_lists(a)
            return
        b = self.odd_size(a)
        evens, bs, ds = sum(self.bundles(0, 0, a), []), self.bundles(0, 1, b), self.bundles(1, 1, b)
        for rank, cs in itertools.groupby(self.bundles(1, 0, a), lambda run: run[0].rank):
            if slab := [member for member in evens if member.rank >= rank]:
                yield 24 if self.kind == "odd" else 12, slab, [bs, list(cs), ds]


class Split1(SplitBoard):
    def __init__(self, n, allowed):
        super().__init__(n, allowed)
        self.lists = Piece(*(self.list_of(axis, parity) for axis in (0, 1) for parity in (0, 1)))

    @lru_cache(maxsize=None)
    def rank(self, x):
        return min(y for y in images(x, self.m) if size(y) == size(x)) if self.kind == "even" else x

    def list_of(self, axis, parity):
        sets = self.candidates(axis, parity)
        if self.kind == "odd" and parity == 0:
            sets = [x for x in sets if x <= rev(x, self.m)]
        if self.kind == "even":
            sets = [x for x in sets if 2 * size(x) >= self.m
                    and (axis or x == (necklace(x, self.m) if parity else self.rank(x)))]
        sets.sort(key=lambda x: (self.rank(x), x))
        return lambda wanted: [x for x in sets if size(x) == wanted]

    def grain(self, a):
        n = len(self.lines[0])
        if self.kind != "constrained" and n <= 22:
            return Piece(8, 2, ALL, ALL) if n % 2 else Piece(1, 1, 64 if n >= 20 else 160, 160)
        rows = (1, 1) if self.kind == "even" else (8, {23: 64, 24: 32, 25: 32}.get(n, 16))
        return Piece(*rows, 256 if n <= 25 else 128 if n <= 27 else 64,
                     1200 if n == 28 and not self.tall(a) else ALL)

    def copies(self, z, x):
        same = [y for first, y in zip(images(z, self.m), images(x, self.m)) if first == z]
        return 0 if min(same) < x else 4 // same.count(x)

    def slabs(self):
        """Each as the parts of the four lists."""
        for a in range(self.m + 1):
            b = self.odd_size(a)
            grain = self.grain(a)
            whole = self.lists.b(b), self.lists.c(a), self.lists.d(b)
            for slab in cut(self.lists.a(a), grain.a):
                bs, cs, ds = whole
                if self.kind != "constrained":
                    cs = [x for x in cs if self.rank(x) <= slab[-1]]
                if self.kind == "even":
                    bs = [x for x in bs if self.rank(x) <= slab[-1] and self.copies(slab[-1], x)]
                    ds = [x for x in ds if self.rank(x) <= slab[-1]]
                yield (slab, cut(bs, grain.b), cut(cs, grain.c, self.rank),
                       cut(ds, grain.d, self.rank))

    def weight(self, piece, sets):
        a, b, c, d = sets
        if c not in piece.c or d not in piece.d:
            return 0
        if self.kind == "even":
            z, x = piece.a[0], piece.b[0]
            times = sum(pair == (z, x) for pair in list(zip(images(a, self.m),
                                                            images(b, self.m)))[:2])
            return times and times * 24 * self.copies(z, x) // [*map(self.rank, sets)].count(z)
        if a not in piece.a or b not in piece.b or (self.kind == "odd" and c > a):
            return 0
        doublings = (a != rev(a, self.m)) + (c != rev(c, self.m)) + (c != a)
        return 12 << doublings if self.kind == "odd" else 12

    def units(self):
        return scattered([Piece(a, b, c, d) for a, bs, cs, ds in self.slabs()
                          for c in cs for d in ds for b in bs])

    def fingerprint(self, piece):
        rows = ([x for x in range(1 << self.m) if size(x) == size(part[0])] for part in piece[:2])
        return sum(weight * math.prod(hash_of([4 * x + k]) | 1 for k, x in enumerate(cell))
                   for cell in itertools.product(*rows, piece.c, piece.d)
                   if (weight := self.weight(piece, cell))) % 2**64


def backtrack_units(n, allowed):
    """Each as its prefix and its weight."""
    is_open, allowed = len(allowed) == n * n, tightened(n, allowed)
    for depth in range(1, n + 1):
        prefixes = [p for p in placements(n, allowed, depth) if not is_open or 2 * p[0] < n]
        if len(prefixes) >= 4 ** min(max(n - 12, 0), 8):
            break
    return [(p, 2 if is_open and 2 * p[0] + 1 < n else 1) for p in scattered(prefixes)]


def backtrack_values(n, allowed, solutions):
    return [sum(s[:len(p)] == p for s in solutions) * weight
            for p, weight in backtrack_units(n, allowed)]


def backtrack_signature(n, allowed):
    tight = tightened(n, allowed)

    def fingerprint(unit):
        prefix, weight = unit
        return hash_of([weight, *(
            sum(1 << c for c in range(n) if (row, c) in tight and all(
                abs(c - column) not in (0, row - at) for at, column in enumerate(prefix)))
            for row in range(len(prefix), n))])

    return signature(1, backtrack_units(n, allowed), fingerprint)


class Start(namedtuple("Start", "rows columns safe")):
    """The empty lines, and the safe squares."""

    def lines(self, axis):
        return [sorted(square for square in self.safe if square[axis] == line)
                for line in sorted((self.rows, self.columns)[axis])]

    def line(self):
        row, column = (min(self.lines(axis), key=len) for axis in (0, 1))
        return column if len(row) > 1 and len(column) < len(row) else row

    def after(self, queen):
        row, column = queen
        return Start(self.rows - {row}, self.columns - {column},
                     {(r, c) for r, c in self.safe
                      if r != row and c != column and abs(r - row) != abs(c - column)})

    def branches(self):
        return [queen for queen in (self.line() if len(self.rows) > 1 else ())
                if all(self.after(queen).lines(0) + self.after(queen).lines(1))]

    def probe(self, x):
        start, width, total = self, 1, 0
        while branches := start.branches():
            width *= len(branches)
            total += width
            x = hash_of([0], x)
            start = start.after(branches[x % len(branches)])
        return total

    def deal(self, count):
        branches = self.branches()
        b = len(branches)
        if count == 1 or len(self.rows) == 1:
            return [self] + [self._replace(safe=set())] * (count - 1)
        if count >= b > 0:
            return [piece for j, queen in enumerate(branches)
                    for piece in self.after(queen).deal(count * (j + 1) // b - count * j // b)]
        others = self.safe - set(self.line())
        return [self._replace(safe=others | set(branches[b * p // count:b * (p + 1) // count]))
                for p in range(count)]

    def fingerprint(self):
        return hash_of(number for row, line in zip(sorted(self.rows), self.lines(0))
                       for number in (row, sum(1 << c for _, c in line)))

    def value(self):
        if len(self.rows) == 1:
            return len(self.safe)
        return sum(self.after(queen).value() for queen in self.lines(0)[0])


def constrained_units(n, allowed):
    empty = Start(set(range(n)), set(range(n)), allowed)
    starts = sum(map(empty.probe, range(256))) // 256
    return scattered(empty.deal(min(starts // 64 + 1, 1024)))


def squares(n, place=None, block=None):
    return {(r, c) for r in range(n) for c in range(n)
            if (r, c) != block and not (place and r == place[0] and c != place[1])}


class Plans(CountTest):
    def recorded(self, words):
        self.record.unlink(missing_ok=True)
        self.run_count(f"{words} --record q.rec")
        return [value for _, value in sorted(line[1:] for line in unit_lines(self.record))]

    def test_every_unit_of_small_boards(self):
        cases = [(str(n), n, squares(n)) for n in range(1, 12)]
        cases += [("10 --place 2,3", 10, squares(10, place=(2, 3))),
                  ("9 --place 0,4 --block 5,5", 9, squares(9, (0, 4), (5, 5)))]
        for words, n, allowed in cases:
            with self.subTest(words):
                solutions = placements(n, allowed, n)
                for name, split in ("split-1", Split1(n, allowed)), ("split-2", Split2(n, allowed)):
                    self.assertEqual(self.recorded(f"{words} --plan {name}"),
                                     split.values(solutions))
                    self.assertIn(signature(12, split.units(), split.fingerprint),
                                  self.record.read_text())
                self.assertEqual(self.recorded(f"{words} --plan backtrack-1"),
                                 backtrack_values(n, allowed, solutions))
                self.assertIn(backtrack_signature(n, allowed), self.record.read_text())

    def test_every_unit_of_constrained_2(self):
        for words, n, allowed in (("3", 3, squares(3)), ("9", 9, squares(9)),
                                  ("11 --place 2,3 --block 7,7", 11, squares(11, (2, 3), (7, 7)))):
            with self.subTest(words):
                units = constrained_units(n, allowed)
                self.assertEqual(self.recorded(f"{words} --plan constrained-2"),
                                 [unit.value() for unit in units])
                self.assertIn(signature(1, units, Start.fingerprint), self.record.read_text())

    def test_constrained_2_saves_work_however_large_the_search(self):
        process = self.start("24 --engine constrained -t 1 --record q.rec")
        self.wait_for_growth(process)
        self.assertIn(f" plan=constrained-2 units={2**30} ", self.record.read_text())
        self.assertTrue(unit_lines(self.record))

    def test_the_signature_of_a_large_plan_is_of_a_sample(self):
        self.run_count("17 --plan backtrack-1 --record q.rec --shard 99999999/99999999")
        self.assertGreater(len(backtrack_units(17, squares(17))), 1024)
        self.assertIn(backtrack_signature(17, squares(17)), self.record.read_text())

    def header_of(self, words):
        self.record.unlink(missing_ok=True)
        self.run_count(f"{words} --record q.rec --shard 999999999/999999999")
        return self.record.read_text()

    def assert_signatures(self, plan, model, sizes):
        cases = [(str(n), n, squares(n)) for n in sizes]
        cases += [("22 --place 3,8", 22, squares(22, place=(3, 8))),
                  ("23 --place 4,8", 23, squares(23, place=(4, 8))),
                  ("24 --light-rows 0,1,4,5,8,9,12,13,16,17,20,21", 24,
                   {(r, c) for r, c in squares(24) if (r + c) % 2 == r // 2 % 2})]
        for words, n, allowed in cases:
            with self.subTest(words):
                split = model(n, allowed)
                self.assertIn(signature(12, split.units(), split.fingerprint),
                              self.header_of(f"{words} --plan {plan}"))

    def test_the_signatures_of_split_2_on_large_boards(self):
        self.assert_signatures("split-2", Split2, range(12, 27))

    def test_the_signatures_of_split_3(self):
        self.assert_signatures("split-3", Split3, range(20, 29 if SLOW else 27))

    def test_how_many_units_the_largest_boards_have(self):
        cases = [("split-2", Split2, str(n), n, squares(n)) for n in range(27, 31)]
        cases += [("split-3", Split3, str(n), n, squares(n)) for n in range(27, 32)]
        cases += [("split-3", Split3, "28 --place 1,4", 28, squares(28, place=(1, 4)))]
        for plan, model, words, n, allowed in cases:
            with self.subTest(f"{words} --plan {plan}"):
                units = sum(math.prod(map(len, parts))
                            for _, _, parts in model(n, allowed).cut_slabs())
                self.assertIn(f" units={units} ", self.header_of(f"{words} --plan {plan}"))

    def test_how_many_units_split_1_has_on_large_boards(self):
        cases = [(str(n), n, squares(n)) for n in (*range(18, 27), 28, 30)]
        cases += [("28 --block 0,0", 28, squares(28, block=(0, 0)))]
        for words, n, allowed in cases:
            with self.subTest(words):
                units = sum(len(b) * len(c) * len(d) for _, b, c, d in Split1(n, allowed).slabs())
                self.assertIn(f" units={units} ", self.header_of(f"{words} --plan split-1"))


if __name__ == "__main__":
    unittest.main()
