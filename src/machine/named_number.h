// The system's files that have a name and a number on each line.
#ifndef NQ_MACHINE_NAMED_NUMBER_H
#define NQ_MACHINE_NAMED_NUMBER_H

// What follows `name` at the start of a line. 0 if there is no such line or file.
long long number_named(const char *path, const char *name);

#endif
