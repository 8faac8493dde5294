#!/usr/bin/env bash
# Usage: manual.sh [EMULATOR...] PROGRAM
# Writes the program's manual page from the --help of it and its subcommands.
set -euo pipefail
export LC_ALL=C # In Turkish, for one, [a-z] lacks the letter i.
program=("$@")
name=$(basename "${!#}")
help=$("${program[@]}" --help)

escaped() { sed -e 's/\\/\\e/g; s/-/\\-/g' -e "s/'/\\\\(aq/g" -e 's/^\./\\\&./'; }

# Prints the lines of a help text under a heading, up to the next blank line.
section() { sed -n "/^$1.*:\$/,/^\$/{/^  /p}"; }

usage() { sed -n 's/^\(Usage\|   or\): //p' | escaped | sed 's/.*/.B &\n.br/'; }

# The summary and the paragraphs after it.
prose() {
  sed -E '/^(Usage|   or): /d; /^Examples:$/,/^$/d; /^(Commands.*|Options):$/,$d' | escaped |
    sed '$d; s/^$/.PP/'
}

# A long list of choices may break after any bar.
options() {
  section Options | escaped |
    sed -E 's/\|/|\\:/g; s/^ {2,6}(\\-[^ ]*( [^ ]+)*) */.TP\n.B \1\n/; s/^ +//; s/\n$//'
}

examples() {
  echo .EX
  section Examples | sed 's/^  //' | escaped
  echo .EE
}

echo ".TH ${name^^} 1 \"\" \"$("${program[@]}" --version)\" \"User Commands\""
echo .nh
echo .ad l
echo .SH NAME
echo "$name - $(sed -nE '/^(Usage|   or): /!{s/./\l&/p;q}' <<<"$help")" | escaped
echo .SH SYNOPSIS && usage <<<"$help"
echo .SH DESCRIPTION && prose <<<"$help"
echo .SH OPTIONS && options <<<"$help"
echo .SH EXAMPLES && examples <<<"$help"

for command in $(section Commands <<<"$help" | sed -n 's/^  \([a-z]\+\).*/\1/p'); do
  help=$("${program[@]}" "$command" --help)
  echo ".SH COMMAND: ${command^^}" && usage <<<"$help"
  prose <<<"$help"
  options <<<"$help"
  echo .PP && examples <<<"$help"
done

echo .SH SEE ALSO
printf '.BR %s (1),\n' nq-count nq-count-mpi nq-board | grep -v " $name " | sed '$s/,$//' |
  sed 's/-/\\-/g'
