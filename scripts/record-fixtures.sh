#!/bin/bash
# Writes a finished and a half-finished record into tests/fixtures, where the tests find them. Run it
# when a plan is released; a fixture is never made again, since it stands for users' old records.
#
#   scripts/record-fixtures.sh split-1-even -n 12 --engine split
set -eu

if [[ $# -lt 2 ]]; then
  echo "usage: $0 NAME NQ-COUNT-OPTION..." >&2
  exit 2
fi
name=tests/fixtures/$1
shift
if [[ -e $name.finished.rec ]]; then
  echo "$0: $name.finished.rec exists; choose another name" >&2
  exit 2
fi
mkdir -p tests/fixtures
"${BUILD:-build}/nq-count" "$@" --record "$name.finished.rec"

# As a kill leaves it: half of the units, and a torn line.
lines=$(($(wc -l < "$name.finished.rec") / 2 + 2))
head -n "$lines" "$name.finished.rec" | head -c -5 > "$name.half.rec"
