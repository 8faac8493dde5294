#include "engine/split/stream.h"

#include <stdlib.h>

struct StoredStream {
  uint32_t *squares;
  Signature *signatures;
  uint32_t group_start[]; // one for each set, then the end; the two arrays follow
};

StoredStream *stream_new(int diagonals, const Placements *found, size_t set_count) {
  size_t room = round_up(found->count + SLICED_RUN * set_count + STREAM_SLACK, 16);
  size_t head = round_up(sizeof(StoredStream) + (set_count + 1) * sizeof(uint32_t), 64);
  StoredStream *stored = aligned_alloc(64, head + room * (sizeof(uint32_t) + sizeof(Signature)));
  if (!stored) return NULL;
  uint32_t *squares = stored->squares = (uint32_t *)((char *)stored + head);
  Signature *signatures = stored->signatures = squares + room;

  size_t length = 0, next = 0;
  for (size_t set = 0; set < set_count; set++) {
    stored->group_start[set] = (uint32_t)length;
    for (; next < found->count && placements_found(found)[next].set == set; next++, length++) {
      squares[length] = placements_found(found)[next].squares;
      signatures[length] = signature_of(&placements_found(found)[next], diagonals);
    }
    for (uint32_t to_come = SLICED_RUN; to_come--; length++) {
      squares[length] = to_come << 8;
      signatures[length] = 0;
    }
  }
  stored->group_start[set_count] = (uint32_t)length;
  for (; length < room; length++) squares[length] = signatures[length] = 0;
  return stored;
}

Stream stream_part(const StoredStream *stored, size_t first_set, size_t set_count) {
  size_t from = stored->group_start[first_set], to = stored->group_start[first_set + set_count];
  return (Stream){stored->squares + from, stored->signatures + from, to - from, set_count};
}
