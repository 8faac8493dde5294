#include "cli/count/record_options.h"

void take_shard(const Option *option, const char *text, void *field) {
  long long index, count;
  if (!parse_pair(text, "/", &index, &count) || index < 1 || index > count || count > UINT32_MAX)
    reject_value(option, text, "I/K with I from 1 to K, such as 3/16, and K below 2^32");
  *(Shard *)field = (Shard){(uint32_t)index, (uint32_t)count};
}

void take_path(const Option *option, const char *text, void *field) {
  const char *path;
  take_text(option, text, &path);
  APPEND((PathList *)field, path);
}
