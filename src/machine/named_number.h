// This reads the files under /proc and /sys that have a name and a number on each line.
#ifndef NQ_MACHINE_NAMED_NUMBER_H
#define NQ_MACHINE_NAMED_NUMBER_H

// Returns the number after `name` at the start of a line, or 0 if there is no such line or file.
long long number_named(const char *path, const char *name);

#endif
