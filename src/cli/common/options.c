#include "cli/common/options.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "cli/common/help.h"
#include "machine/headroom.h"
#include "nqueens.h"

// An option as it was typed: --name, --name=value, -x or -xvalue.
typedef struct {
  const char *word;
  const char *attached; // the value inside the word, or null
  const Option *option;
  size_t offset; // of its field, in the command's settings
} Mention;

static bool mentions(Mention *mention, const Option *option) {
  const char *word = mention->word;
  if (word[1] != '-') {
    mention->attached = word[2] ? word + 2 : NULL;
    return word[1] == option->letter;
  }
  size_t length = strcspn(word + 2, "=");
  mention->attached = word[2 + length] ? word + 3 + length : NULL;
  return length == strlen(option->name) && strncmp(word + 2, option->name, length) == 0;
}

static _Noreturn void reject(const Arguments *arguments, const char *cause, const char *word) {
  fail(EXIT_USAGE, "%s '%s'; see '%s --help'", cause, word, command_title(arguments).text);
}

static Mention look_up(const Arguments *arguments, const char *word) {
  Mention mention = {.word = word};
  const OptionGroup *groups = arguments->command->groups;
  for (int group = 0; group < MAX_GROUPS && groups[group].options; group++)
    for (mention.option = groups[group].options; mention.option->name; mention.option++) {
      mention.offset = groups[group].offset + mention.option->offset;
      if (mentions(&mention, mention.option)) return mention;
    }
  reject(arguments, "unknown option", word);
}

static void remember(Arguments *arguments, const Option *option) {
  if (!option_given(arguments, option->name)) {
    assert(arguments->given_count < MAX_OPTIONS);
    arguments->given[arguments->given_count++] = option;
  } else if (option->value && !option->repeatable) {
    fail(EXIT_USAGE, "--%s is given twice; keep one", option->name);
  }
}

// Returns how many further words the option used.
static int take_option(Arguments *arguments, char **words, char *settings) {
  Mention mention = look_up(arguments, words[0]);
  const Option *option = mention.option;
  bool takes_next = option->value && !mention.attached;
  if (!option->value && mention.attached)
    fail(EXIT_USAGE, "--%s takes no value, but got '%s'", option->name, mention.attached);
  if (takes_next && !words[1]) fail(EXIT_USAGE, "%s needs a value: %s", words[0], option->value);
  remember(arguments, option);
  option->take(option, takes_next ? words[1] : mention.attached, settings + mention.offset);
  return takes_next;
}

// Help wins over any mistake elsewhere on the line.
static void answer_help_and_version(const Arguments *arguments) {
  for (char **word = arguments->words; *word && strcmp(*word, "--") != 0; word++) {
    if (strcmp(*word, "--help") == 0 || strcmp(*word, "-h") == 0)
      print_help(arguments);
    else if (strcmp(*word, "--version") == 0)
      print("%s %s\n", arguments->program->name, NQ_VERSION);
    else
      continue;
    print_flush();
    exit(EXIT_DONE);
  }
}

static void check_operands(const Arguments *arguments) {
  const Command *command = arguments->command;
  if (arguments->operand_count > command->max_operands)
    reject(arguments, "unexpected argument", arguments->operands[command->max_operands]);
  if (arguments->operand_count < command->min_operands)
    reject(arguments, "missing argument", command->operands);
}

void parse_arguments(Arguments *arguments, void *settings) {
  bool options_ended = false;
  arguments->operands = arguments->words; // gathered at the front, over words already read
  for (char **word = arguments->words; *word; word++) {
    if (options_ended || (*word)[0] != '-' || !(*word)[1])
      arguments->operands[arguments->operand_count++] = *word;
    else if (strcmp(*word, "--") == 0)
      options_ended = true;
    else
      word += take_option(arguments, word, settings);
  }
  check_operands(arguments);
}

bool option_given(const Arguments *arguments, const char *name) {
  for (int index = 0; index < arguments->given_count; index++)
    if (strcmp(arguments->given[index]->name, name) == 0) return true;
  return false;
}

void options_exclude(const Arguments *arguments, const char *name, const char *other) {
  if (option_given(arguments, name) && option_given(arguments, other))
    fail(EXIT_USAGE, "--%s cannot be combined with --%s; drop one", name, other);
}

void option_needs(const Arguments *arguments, const char *name, const char *needed) {
  if (option_given(arguments, name) && !option_given(arguments, needed))
    fail(EXIT_USAGE, "--%s needs --%s", name, needed);
}

static Arguments choose_command(const Program *program, char **words) {
  for (const Command *const *command = program->subcommands; command && *command; command++)
    if (words[0] && strcmp(words[0], (*command)->name) == 0)
      return (Arguments){.program = program, .command = *command, .words = words + 1};
  return (Arguments){.program = program, .command = program->main, .words = words};
}

int run_program(const Program *program, int argc, char **argv) {
  report_as(program->name);
  share_one_arena();
  Arguments arguments = choose_command(program, argv + (argc > 0));
  answer_help_and_version(&arguments);
  if (!arguments.command->run) {
    if (arguments.words[0]) reject(&arguments, "expected a command, not", arguments.words[0]);
    reject(&arguments, "missing argument", "COMMAND");
  }
  ExitCode code = arguments.command->run(&arguments);
  print_flush();
  return (int)code;
}
