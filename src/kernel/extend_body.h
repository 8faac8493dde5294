// These functions list placements a row at a time, for the Opening and Extension requests of
// sliced.h. A placement is extended by adding a queen that does not attack it.
#include "kernel/sliced.h"
#include "kernel/vector.h"

INLINE Vec summaries_of(Vec sums, Vec diffs, int shift) {
  return (sums >> shift & 0xFFFF) | diffs >> shift << 16;
}

static void open_placements(const Opening *shared) {
  const Opening job = *shared; // The compiler knows that stores cannot alias a local copy.
  for (size_t at = 0; at < job.count; at += VEC_LANES) {
    Vec orders = vec_load(job.orders + at), sums = {0}, diffs = {0}, labels = {0}, clashes = {0};
    for (int i = 0; i < job.row_count; i++, orders >>= 8) {
      Vec squares = orders & (SLICED_MAX_WIDTH - 1), bits = 1 << squares;
      Vec sum = bits << job.rows[i].sum_shift, diff = bits << job.rows[i].diff_shift;
      clashes |= (sums & sum) | (diffs & diff) | (bits & ~job.rows[i].allowed);
      sums |= sum;
      diffs |= diff;
      labels += squares * job.square_labels[i];
    }
    vec_store(job.to.sums + at, sums | (Vec)(clashes != 0));
    vec_store(job.to.diffs + at, diffs);
    vec_store(job.to.labels + at, labels);
  }
}

// A queen on one square of the new row adds these two diagonals and this label to a placement.
typedef struct {
  uint32_t sum, diff, label;
} Queen;

// Adds the queen to each partial placement of the span that she does not attack, and appends the
// results. It returns the new length.
INLINE size_t add_queen(const Extension *job, Span span, const Queen *queen, Vec tag, size_t length,
                        Destination destination) {
  Placements from = job->partials, to = job->to;
  Vec sum = vec_splat(queen->sum), diff = vec_splat(queen->diff);
  size_t at = span.first;
  int32_t left = (int32_t)span.count;
  do { // One pass over an empty span costs less than a mispredicted branch.
    Vec sums = vec_load(from.sums + at), diffs = vec_load(from.diffs + at);
    Vec past_end = (Vec)((Signed)(vec_splat((uint32_t)left - 1) - vec_lane_numbers()) >> 31);
    unsigned keep = vec_disjoint_lanes((sums & sum) | (diffs & diff) | past_end, ~(Vec){0});
    sums |= sum;
    diffs |= diff;
    bool streaming = destination == INTO_STREAM;
    if (destination == INTO_POOL)
      vec_store(to.labels + length, tag);
    else if (streaming || job->square_label)
      vec_store(to.labels + length, vec_pack(vec_load(from.labels + at) + queen->label, keep));
    vec_store(to.sums + length,
              vec_pack(streaming ? summaries_of(sums, diffs, job->summary_shift) : sums, keep));
    vec_store(to.diffs + length, streaming ? tag : vec_pack(diffs, keep));
    length += lane_count(keep);
    at += VEC_LANES;
  } while ((left -= VEC_LANES) > 0);
  return length;
}

INLINE size_t add_separator(Stream stream) {
  stream.squares[stream.length] = stream.summaries[stream.length] = 0;
  return stream.length + 1;
}

INLINE size_t extend_into(const Extension *shared, Destination destination) {
  const Extension job = *shared; // The compiler knows that stores cannot alias a local copy.
  size_t length = job.length;
  Vec tag = vec_splat(job.first_tag);
  Queen queens[SLICED_MAX_WIDTH];
  for (uint32_t left = job.row.allowed; left; left &= left - 1) {
    uint32_t square = (uint32_t)__builtin_ctz(left);
    queens[square] = (Queen){1U << (square + job.row.sum_shift),
                             1U << (square + job.row.diff_shift), square * job.square_label};
  }
  for (const uint16_t *set = job.sets; set < job.sets + job.set_count; set++, tag += job.tag_step) {
    size_t first = length;
    for (uint32_t left = *set & job.row.allowed; left; left &= left - 1)
      length = add_queen(&job, job.spans[*set ^ (left & -left)], &queens[__builtin_ctz(left)], tag,
                         length, destination);
    if (destination == INTO_PARTIALS)
      job.spans[*set] = (Span){(uint32_t)first, (uint32_t)(length - first)};
    if (destination == INTO_STREAM) length = add_separator(stream_in(job.to, length));
  }
  return length;
}

static size_t extend(const Extension *extension) {
  return extension->destination == INTO_PARTIALS ? extend_into(extension, INTO_PARTIALS)
         : extension->destination == INTO_POOL   ? extend_into(extension, INTO_POOL)
                                                 : extend_into(extension, INTO_STREAM);
}
