// Parses command lines.
#ifndef NQ_CLI_COMMON_OPTIONS_H
#define NQ_CLI_COMMON_OPTIONS_H

#include "cli/common/command.h"

TakeValue take_flag;    // bool
TakeValue take_text;    // const char *, not empty
TakeValue take_int;     // int, from min to max
TakeValue take_long;    // long long, from min to max
TakeValue take_seconds; // double, above 0: a decimal number, which may end in s, m, h or d
TakeValue take_bytes;   // size_t, above 0: a whole number, and K, M, G or T for a power of 1024
TakeValue take_choice;  // int or enum: the place of the text among the choices, from 0

// Ends the program with "--name 'text': expected <expected>".
_Noreturn void reject_value(const Option *option, const char *text, const char *expected);

// Reads the digits at *text and steps past them. False if there are none, or too many to hold.
bool scan_number(const char **text, long long *number);
// True if the text is digits and nothing else.
bool parse_number(const char *text, long long *number);
// True if the text is two numbers with this separator between them and nothing else.
bool parse_pair(const char *text, const char *separator, long long *first, long long *second);

// The whole of main(): picks the command, runs it, and checks that its output was written.
int run_program(const Program *program, int argc, char **argv);

// Fills in the settings and operands. Ends the program on --help, --version or a mistake.
void parse_arguments(Arguments *arguments, void *settings);

bool option_given(const Arguments *arguments, const char *name);
// Each ends the program with EXIT_USAGE if the rule is broken.
void options_exclude(const Arguments *arguments, const char *name, const char *other);
void option_needs(const Arguments *arguments, const char *name, const char *needed);

#endif
