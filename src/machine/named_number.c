#include "machine/named_number.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

long long number_named(const char *path, const char *name) {
  FILE *file = fopen(path, "re");
  if (!file) return 0;
  char line[256];
  long long number = 0;
  while (!number && fgets(line, sizeof line, file))
    if (strncmp(line, name, strlen(name)) == 0) number = strtoll(line + strlen(name), NULL, 10);
  fclose(file);
  return number;
}
