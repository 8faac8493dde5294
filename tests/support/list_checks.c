#include "support/list_checks.h"

#include <string.h>

#include "support/random.h"

enum {
  MOST_PARTIALS = 200,
  MOST_SETS = 12,
  MOST_SPAN = 40, // more than two of the widest vectors
  ROOM = 8192,
  UNWRITTEN = 0x5A5A5A5A,
};

// Lengths on both sides of each vector's.
static const size_t lengths[] = {0, 1, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, MOST_PARTIALS};
enum { LENGTH_COUNT = sizeof lengths / sizeof *lengths };

typedef struct {
  _Alignas(64) uint32_t sums[ROOM], diffs[ROOM], labels[ROOM];
} MemberList;

typedef struct {
  uint32_t sums, diffs, label;
} Entry;

static Placements placements_of(MemberList *list) {
  return (Placements){list->sums, list->diffs, list->labels};
}

static Entry entry_at(const MemberList *list, size_t at) {
  return (Entry){list->sums[at], list->diffs[at], list->labels[at]};
}

static void set_entry(MemberList *list, size_t at, Entry entry) {
  list->sums[at] = entry.sums;
  list->diffs[at] = entry.diffs;
  list->labels[at] = entry.label;
}

static bool holds(const MemberList *list, size_t at, Entry entry) {
  return list->sums[at] == entry.sums && list->diffs[at] == entry.diffs &&
         list->labels[at] == entry.label;
}

static const Entry unwritten = {UNWRITTEN, UNWRITTEN, UNWRITTEN};

static void clear(MemberList *list) {
  for (size_t at = 0; at < ROOM; at++) set_entry(list, at, unwritten);
}

// The slack has placements too, so that a kernel which takes them in is found out.
static void fill(MemberList *list, size_t count, uint64_t *random) {
  clear(list);
  for (size_t at = 0; at < count + SLICED_SLACK; at++) {
    list->sums[at] = random_set(random, 32, 5);
    list->diffs[at] = random_set(random, 32, 5);
    list->labels[at] = random_bits(random);
  }
}

static bool is_unwritten_past_slack(const MemberList *list, size_t length) {
  for (size_t at = length + SLICED_SLACK; at < ROOM; at++)
    if (!holds(list, at, unwritten)) return false;
  return true;
}

// About one square in eight is blocked.
static SearchRow random_row(uint64_t *random) {
  SearchRow row = {.allowed = random_set(random, SLICED_MAX_WIDTH, SLICED_MAX_WIDTH - 2)};
  row.sum_shift = (uint32_t)random_below(random, 17);
  row.diff_shift = (uint32_t)random_below(random, 17);
  return row;
}

// False if the square is blocked or attacked.
static bool add_queen(Entry *entry, SearchRow row, uint32_t square, uint32_t square_label) {
  Taken before = {0, entry->sums, entry->diffs}, after = with_queen(before, row, 1U << square);
  *entry = (Entry){after.sums, after.diffs, entry->label + square * square_label};
  return safe_in_row(before, row) >> square & 1;
}

// ---- open ----

static uint32_t random_order(uint64_t *random) {
  uint32_t order = 0, used = 0;
  for (int row = 0; row < OPENING_MAX_ROWS;) {
    uint32_t square = (uint32_t)random_below(random, SLICED_MAX_WIDTH);
    if (!(used >> square & 1)) order |= square << 8 * row++;
    used |= 1U << square;
  }
  return order;
}

static bool opens(const KernelOps *ops, size_t count, int row_count, uint64_t *random) {
  static MemberList to;
  uint32_t orders[MOST_PARTIALS + SLICED_SLACK];
  SearchRow rows[OPENING_MAX_ROWS];
  Opening opening = {orders, count, row_count, rows, {0}, placements_of(&to)};
  for (int row = 0; row < row_count; row++) {
    rows[row] = random_row(random);
    opening.square_labels[row] = random_bits(random);
  }
  for (size_t at = 0; at < count + SLICED_SLACK; at++) orders[at] = random_order(random);
  clear(&to);
  ops->open(&opening);

  bool right = is_unwritten_past_slack(&to, count);
  for (size_t at = 0; at < count; at++) {
    Entry entry = {0};
    bool safe = true;
    for (int row = 0; row < row_count; row++)
      safe &=
          add_queen(&entry, rows[row], orders[at] >> 8 * row & 0xFF, opening.square_labels[row]);
    right &= safe ? holds(&to, at, entry) : to.sums[at] == UINT32_MAX;
  }
  return right;
}

bool open_is_right(const KernelOps *ops) {
  uint64_t random = 4;
  bool right = true;
  for (int rows = 0; rows <= OPENING_MAX_ROWS; rows++)
    for (int i = 0; i < LENGTH_COUNT; i++) right &= opens(ops, lengths[i], rows, &random);
  return right;
}

// ---- extend ----

// Whether the list has the extended placement, in the form that its destination takes.
static bool holds_extended(const MemberList *to, size_t at, const Extension *job, Entry entry,
                           uint32_t tag) {
  if (job->destination == INTO_POOL) entry.label = tag;
  if (job->destination == INTO_PARTIALS && !job->square_label) entry.label = to->labels[at];
  if (job->destination == INTO_STREAM) {
    int shift = job->summary_shift;
    entry = (Entry){(entry.sums >> shift & 0xFFFF) | entry.diffs >> shift << 16, tag, entry.label};
  }
  return holds(to, at, entry);
}

static bool has_extensions(const MemberList *to, size_t length, const Extension *job,
                           const MemberList *from) {
  size_t at = job->length;
  bool right = true;
  for (uint32_t i = 0; i < job->set_count; i++) {
    uint32_t set = job->sets[i], tag = job->first_tag + i * job->tag_step;
    size_t first = at;
    for (uint32_t left = set; left; left &= left - 1) {
      uint32_t square = (uint32_t)__builtin_ctz(left);
      Span span = job->spans[set ^ 1U << square];
      for (size_t partial = span.first; partial < span.first + span.count; partial++) {
        Entry entry = entry_at(from, partial);
        if (add_queen(&entry, job->row, square, job->square_label))
          right &= holds_extended(to, at++, job, entry, tag);
      }
    }
    if (job->destination == INTO_PARTIALS)
      right &= job->spans[set].first == first && job->spans[set].count == at - first;
    if (job->destination == INTO_STREAM) {
      right &= to->labels[at] == 0 && to->sums[at] == 0;
      at++;
    }
  }
  return right && at == length;
}

// Distinct sets of one size. Each has a span for every way to leave a column out.
static void choose_sets(uint16_t *sets, size_t count, Span *spans, uint64_t *random) {
  int size = 1 + random_below(random, SLICED_MAX_ROWS);
  for (size_t chosen = 0; chosen < count;) {
    uint32_t set = random_set(random, SLICED_MAX_WIDTH, size);
    size_t at = 0;
    for (sets[chosen] = (uint16_t)set; sets[at] != set;) at++;
    chosen += at == chosen;
    for (uint32_t left = set; left; left &= left - 1) {
      Span *span = &spans[set ^ (left & -left)];
      span->first = (uint32_t)random_below(random, MOST_PARTIALS - MOST_SPAN);
      span->count = (uint32_t)random_below(random, MOST_SPAN + 1);
    }
  }
}

static bool extends(const KernelOps *ops, Destination destination, bool labelled, size_t set_count,
                    uint64_t *random) {
  static MemberList from, to;
  static Span spans[1 << SLICED_MAX_WIDTH];
  uint16_t sets[MOST_SETS];
  choose_sets(sets, set_count, spans, random);
  fill(&from, MOST_PARTIALS, random);
  to = from;
  // Partial placements are appended to the list that they come from.
  Extension job = {.partials = placements_of(destination == INTO_PARTIALS ? &to : &from),
                   .spans = spans,
                   .sets = sets,
                   .set_count = set_count,
                   .destination = destination,
                   .to = placements_of(&to),
                   .length = MOST_PARTIALS + set_count};
  job.row = random_row(random);
  job.square_label = labelled ? random_bits(random) : 0;
  job.first_tag = random_bits(random);
  job.tag_step = random_bits(random);
  job.summary_shift = random_below(random, 9);
  size_t length = ops->extend(&job);

  bool right = has_extensions(&to, length, &job, &from) && is_unwritten_past_slack(&to, length);
  for (size_t at = 0; at < job.length; at++) right &= holds(&to, at, entry_at(&from, at));
  return right;
}

bool extend_is_right(const KernelOps *ops) {
  uint64_t random = 5;
  bool right = true;
  for (Destination destination = INTO_PARTIALS; destination <= INTO_STREAM; destination++)
    for (size_t sets = 0; sets <= MOST_SETS; sets++)
      for (int labelled = 0; labelled < 2; labelled++)
        right &= extends(ops, destination, labelled, sets, &random);
  return right;
}

// ---- sieve ----

static bool sieves(const KernelOps *ops, size_t count, int diagonals, bool labels_only,
                   uint64_t *random) {
  static MemberList from, to;
  fill(&from, count, random);
  clear(&to);
  Taken taken = {.sums = random_set(random, 32, diagonals)};
  taken.diffs = random_set(random, 32, diagonals);
  size_t kept = ops->sieve(placements_of(&from), count, taken,
                           labels_only ? (Placements){.labels = to.labels} : placements_of(&to));

  size_t expected = 0;
  bool right = true;
  for (size_t at = 0; at < count; at++) {
    Entry entry = entry_at(&from, at);
    if (entry.sums & taken.sums || entry.diffs & taken.diffs) continue;
    if (labels_only) entry.sums = entry.diffs = UNWRITTEN;
    right &= holds(&to, expected++, entry);
  }
  return right && kept == expected && is_unwritten_past_slack(&to, kept);
}

bool sieve_is_right(const KernelOps *ops) {
  static const int diagonals[] = {0, 1, 2, 4, 32}; // from keeping all to keeping none
  uint64_t random = 6;
  bool right = true;
  for (size_t taken = 0; taken < sizeof diagonals / sizeof *diagonals; taken++)
    for (int i = 0; i < 2 * LENGTH_COUNT; i++)
      right &= sieves(ops, lengths[i / 2], diagonals[taken], i % 2, &random);
  return right;
}
