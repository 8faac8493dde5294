#include "count/published.h"

enum { SEQUENCE_COUNT = NQ_SEQUENCE_QUARTER_TURN + 1 };

// From the OEIS: A000170 (total), A002562 (unique), A032522 (half turn), A033148 (quarter turn).
// The totals for 28 and 29 are reports from 2026: 28 by both SergeyChere/colorsplit-nqueens and
// peterallenwebb/pnqueens, 29 by pnqueens alone.
static const struct {
  const char *counts[SEQUENCE_COUNT]; // as text, since C has no 128-bit constants; empty if unknown
  const char *standing;
} table[] = {
    [1] = {{"1", "1", "1", "1"}, "published"},
    [2] = {{"0", "0", "0", "0"}, "published"},
    [3] = {{"0", "0", "0", "0"}, "published"},
    [4] = {{"2", "1", "2", "2"}, "published"},
    [5] = {{"10", "2", "2", "2"}, "published"},
    [6] = {{"4", "1", "4", "0"}, "published"},
    [7] = {{"40", "6", "8", "0"}, "published"},
    [8] = {{"92", "12", "4", "0"}, "published"},
    [9] = {{"352", "46", "16", "0"}, "published"},
    [10] = {{"724", "92", "12", "0"}, "published"},
    [11] = {{"2680", "341", "48", "0"}, "published"},
    [12] = {{"14200", "1787", "80", "8"}, "published"},
    [13] = {{"73712", "9233", "136", "8"}, "published"},
    [14] = {{"365596", "45752", "420", "0"}, "published"},
    [15] = {{"2279184", "285053", "1240", "0"}, "published"},
    [16] = {{"14772512", "1846955", "3000", "64"}, "published"},
    [17] = {{"95815104", "11977939", "8152", "128"}, "published"},
    [18] = {{"666090624", "83263591", "18104", "0"}, "published"},
    [19] = {{"4968057848", "621012754", "44184", "0"}, "published"},
    [20] = {{"39029188884", "4878666808", "144620", "480"}, "published"},
    [21] = {{"314666222712", "39333324973", "375664", "704"}, "published"},
    [22] = {{"2691008701644", "336376244042", "1250692", "0"}, "published"},
    [23] = {{"24233937684440", "3029242658210", "3581240", "0"}, "published"},
    [24] = {{"227514171973736", "28439272956934", "11675080", "3328"}, "published"},
    [25] = {{"2207893435808352", "275986683743434", "34132592", "3264"}, "published"},
    [26] = {{"22317699616364044", "2789712466510289", "115718268", "0"}, "published"},
    [27] = {{"234907967154122528", "29363495934315694", "320403024", "0"}, "published"},
    [28] = {{"2564269152506723832", "", "1250901440", "32896"}, "two reports"},
    [29] = {{"28898919943828158328", "", "3600075088", "43776"}, "one report"},
    [30] = {{"", "", "14589438024", "0"}, "unknown"},
    [31] = {{"", "", "43266334696", "0"}, "unknown"},
    [32] = {{"", "", "181254386312", "406784"}, "unknown"},
};

static bool in_table(int n) { return n >= 1 && (size_t)n < sizeof table / sizeof *table; }

bool published_count(nq_sequence sequence, int n, uint128 *count) {
  return in_table(n) && decimal_scan(table[n].counts[sequence], count);
}

const char *published_standing(int n) { return in_table(n) ? table[n].standing : "unknown"; }

nq_status check_published(Context *context, nq_sequence sequence, int n, uint128 count,
                          const char *source) {
  static const char *const names[] = {"total", "unique count", "half-turn count",
                                      "quarter-turn count"};
  uint128 published;
  if (!published_count(sequence, n, &published) || published == count) return NQ_OK;
  return failure(context, NQ_ERROR_CHECK,
                 "mismatch: the %s for size %d is %s by %s, but %s is published", names[sequence],
                 n, decimal(count).text, source, decimal(published).text);
}

bool agrees_with_published(Context *context, nq_sequence sequence, int n, uint128 count,
                           const char *source) {
  nq_status status = check_published(context, sequence, n, count, source);
  cause_to_note(context, status);
  return status == NQ_OK;
}
