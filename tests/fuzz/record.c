// libFuzzer target for the record reader. Each input is read as it is, and again with valid
// checksums put on its lines, since mutation alone would rarely get past them.
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "record/agreement.h"
#include "record/reader.h"
#include "record/suspicion.h"
#include "record/vote.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static void require(bool condition) {
  if (!condition) abort();
}

static void check_ledger(const Ledger *ledger) {
  RecordLine line;
  Header copy;
  header_format(&line, &ledger->header);
  require(header_parse(&copy, line.text, line.length - 1) != 0);
  require(header_equal(&copy, &ledger->header));

  uint64_t units = 0, floor = 0;
  for (Claims claims = {0}; claims_next(&ledger->claims, &claims); units++) {
    Entry first = ledger_entry(ledger, claims.first[0]),
          last = ledger_entry(ledger, claims.end[-1]);
    require(first.key >= floor && first.key < ledger->header.units);
    require(first.file == 0 && last.file == 1 && (claims.end - claims.first) % 2 == 0);
    require(first.run == UNKNOWN_RUN || ledger_run(ledger, first.run));
    require(first.run == UNKNOWN_RUN || !ledger_run(ledger, first.run)->is_suspect);
    const Claim *winner =
        vote_on(ledger, claims, &(UnitResult){first.value, first.key, .sums = first.sums}, false);
    require(!winner || claim_adds_up(ledger, *winner));
    floor = first.key + 1;
  }
  Coverage coverage;
  require(!ledger_cover(ledger, WHOLE_PLAN, &coverage, NULL) || coverage.done == units);
}

// As two files, so that merging is exercised too.
static void read_twice(char *text, size_t size) {
  FILE *record = size ? fmemopen(text, size, "rb") : NULL;
  if (!record) return;
  Ledger ledger = {0};
  Context context = {0};
  RecordSource source = {&context, "fuzz.rec", record, .file = 0};
  nq_status status = read_record(&ledger, &source);
  ledger_settle(&ledger);
  uint64_t confirmed = ledger_agreement(&ledger).confirmed;
  source.file = 1;
  rewind(record);
  require(status != NQ_ERROR_FILE && read_record(&ledger, &source) == status);
  ledger_settle(&ledger);
  require(ledger_agreement(&ledger).confirmed == confirmed); // a copy confirms nothing
  if (status == NQ_OK && !source.is_blank) check_ledger(&ledger);
  ledger_free(&ledger);
  fclose(record);
}

static void read_sealed(const char *text, size_t size) {
  char *sealed = NULL;
  size_t sealed_size = 0;
  FILE *out = open_memstream(&sealed, &sealed_size);
  uLong seed = 0;
  for (const char *line = text, *end; (end = memchr(line, '\n', size - (size_t)(line - text)));
       line = end + 1) {
    uLong sum = crc32_z(seed, (const Bytef *)line, (size_t)(end - line));
    fwrite(line, 1, (size_t)(end - line), out);
    fprintf(out, " %08lx\n", sum);
    if (line == text) seed = sum;
  }
  fclose(out);
  read_twice(sealed, sealed_size);
  free(sealed);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  char *text = malloc(size + 1);
  memcpy(text, data, size);
  read_twice(text, size);
  read_sealed(text, size);
  free(text);
  return 0;
}
