#include "cli/common/help.h"

#include <stdio.h>
#include <string.h>

enum { PAGE_WIDTH = 79, OPTION_INDENT = 26, COMMAND_INDENT = 12 };

CommandTitle command_title(const Arguments *arguments) {
  CommandTitle title;
  const char *name = arguments->command->name;
  snprintf(title.text, sizeof title.text, "%s%s%s", arguments->program->name, name ? " " : "",
           name ? name : "");
  return title;
}

// Prints the text up to its first newline, from column `indent`, and returns what follows.
static const char *print_wrapped(const char *text, int indent) {
  int column = indent;
  while (*text && *text != '\n') {
    int length = (int)strcspn(text, " \n");
    if (column > indent && column + 1 + length > PAGE_WIDTH) {
      print("\n%*s", indent, "");
      column = indent;
    }
    int gap = column > indent;
    print("%*s%.*s", gap, "", length, text);
    column += gap + length;
    text += length + (text[length] == ' ');
  }
  print("\n");
  return text + (*text == '\n');
}

static void print_entry(const char *label, const char *text, int indent) {
  if ((int)strlen(label) + 4 > indent)
    print("  %s\n%*s", label, indent, "");
  else
    print("  %-*s", indent - 2, label);
  print_wrapped(text, indent);
}

static void print_option(const Option *option) {
  char letter[] = {'-', option->letter, ',', 0};
  char label[2 * PAGE_WIDTH];
  snprintf(label, sizeof label, "%3s --%s%s%s", option->letter ? letter : "", option->name,
           option->value ? " " : "", option->value ? option->value : "");
  print_entry(label, option->help, OPTION_INDENT);
  if (option->value && strcmp(option->value, "SECONDS") == 0)
    print_entry("", "(A time such as 90s, 30m, 12h or 2d will also do)", OPTION_INDENT);
}

static void print_own_options(const Command *command, bool with_letter) {
  for (int group = 0; group < MAX_GROUPS && command->groups[group].options; group++)
    for (const Option *option = command->groups[group].options; option->name; option++)
      if ((option->letter != 0) == with_letter) print_option(option);
}

// Those with a short form are the most used, and come first.
static void print_options(const Command *command) {
  print("\nOptions:\n");
  print_own_options(command, true);
  print_own_options(command, false);
  print_option(&(Option){.letter = 'h', .name = "help", .help = "Show this help"});
  print_option(&(Option){.name = "version", .help = "Show the version"});
}

static void print_usage(const Arguments *arguments, bool has_subcommands) {
  const Command *command = arguments->command;
  CommandTitle title = command_title(arguments);
  if (command->run)
    print("Usage: %s [OPTION]...%s%s\n", title.text, command->operands ? " " : "",
          command->operands ? command->operands : "");
  if (has_subcommands)
    print("%6s %s COMMAND [OPTION]...\n", command->run ? "or:" : "Usage:", title.text);
}

static void print_examples(const char *lines) {
  print("\nExamples:\n");
  while (*lines) {
    int length = (int)strcspn(lines, "\n");
    print("  %.*s\n", length, lines);
    lines += length + (lines[length] == '\n');
  }
}

void print_help(const Arguments *arguments) {
  const Command *command = arguments->command;
  const Command *const *subcommand = command->name ? NULL : arguments->program->subcommands;
  print_usage(arguments, subcommand != NULL);
  print_wrapped(command->summary, 0);
  print_examples(command->examples);
  for (const char *text = command->details; text && *text; text = print_wrapped(text, 0))
    print("\n");
  if (subcommand) print("\nCommands, each with its own --help:\n");
  for (; subcommand && *subcommand; subcommand++)
    print_entry((*subcommand)->name, (*subcommand)->summary, COMMAND_INDENT);
  print_options(command);
}
