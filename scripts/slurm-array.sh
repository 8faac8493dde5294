#!/bin/bash
# A count as a Slurm array, with a record for each shard. For N = 26 in 64 shards:
#
#   sbatch --array=1-64 slurm-array.sh 26 64
#   nq-count merge q26-*-of-64.rec
#
# A task saves before its time is up, and requeues itself until it is done. After a failure or a
# cancellation, submit the same line again. Further arguments go to nq-count.
#
#   SHARDS_PER_TASK  Each task counts this many consecutive shards, in turn. Default: 1
#   SHARD_OFFSET     Task 1 begins after this many shards. Default: 0
#   NQ_COUNT         The program, if it is not on the PATH
#
# The memory asked for is all that a thread can put to use; sbatch --mem-per-cpu=200M asks for less.
#
#SBATCH --job-name=nq-count
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=8
#SBATCH --mem-per-cpu=700M
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
set -eu

readonly EXIT_USAGE=2 EXIT_INCOMPLETE=3
readonly program=${NQ_COUNT:-nq-count}

fail() { # STATUS MESSAGE
  echo "slurm-array.sh: $2" >&2
  exit "$1"
}

number() { # NAME TEXT LEAST
  if [[ ! $2 =~ ^[0-9]{1,10}$ ]] || ((10#$2 < $3)); then
    fail $EXIT_USAGE "$1 must be a whole number from $3, not '$2'"
  fi
  echo $((10#$2))
}

units_saved() { # RECORD
  if [[ $("$program" status --json "$1" 2>/dev/null) =~ \"done\":\ *([1-9][0-9]*) ]]; then
    echo "${BASH_REMATCH[1]}"
  fi
}

# Slurm sends USR1 as the warning that time is nearly up, and TERM when it ends the job itself.
signalled='' ended_by_slurm='' child=''
stop_count() {
  signalled=yes
  if [[ $child ]]; then kill "$child" 2>/dev/null || true; fi
}
trap stop_count USR1
trap 'ended_by_slurm=yes; stop_count' TERM INT

# In the background, because bash runs no trap during a command in the foreground.
count() { # ARGUMENT...
  local status=0
  [[ ! $signalled ]] || return $EXIT_INCOMPLETE
  "$program" "$@" &
  child=$!
  while kill -0 "$child" 2>/dev/null; do wait "$child" || true; done # a trap ends a wait early
  wait "$child" || status=$?
  child=''
  # A count that has only just started dies of the signal.
  if [[ $signalled ]] && ((status > 128)); then return $EXIT_INCOMPLETE; fi
  return $status
}

requeue() {
  [[ ! $ended_by_slurm ]] || exit $EXIT_INCOMPLETE
  [[ $progressed ]] ||
    fail $EXIT_INCOMPLETE "not requeued, since this run saved nothing; submit with a longer --time"
  # Not SLURM_JOB_ID, which for one of the tasks names the whole array.
  scontrol requeue "${SLURM_ARRAY_JOB_ID:-}_$SLURM_ARRAY_TASK_ID" ||
    fail $EXIT_INCOMPLETE "Slurm did not requeue this task; submit the same line again"
  exit $EXIT_INCOMPLETE
}

if [[ $# -lt 2 || -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  fail $EXIT_USAGE "usage: sbatch --array=1-TASKS slurm-array.sh SIZE SHARDS [OPTION]..."
fi
size=$1 shards=$2
shift 2
last_shard=$(number SHARDS "$shards" 1)
per_task=$(number SHARDS_PER_TASK "${SHARDS_PER_TASK:-1}" 1)
offset=$(number SHARD_OFFSET "${SHARD_OFFSET:-0}" 0)
first=$((offset + (SLURM_ARRAY_TASK_ID - 1) * per_task + 1))
last=$((first + per_task - 1 < last_shard ? first + per_task - 1 : last_shard))
((first >= 1 && first <= last)) ||
  fail $EXIT_USAGE "task $SLURM_ARRAY_TASK_ID would begin at shard $first, outside 1 to $shards"

# By default Slurm does not enforce what a job asked for, so nq-count is told. As under a cgroup, it
# gets three quarters of the memory. A further -t or --memory overrides.
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}
mebibytes=${SLURM_MEM_PER_NODE:-$((${SLURM_MEM_PER_CPU:-0} * OMP_NUM_THREADS))}
if ((mebibytes)) && [[ " $*" != *" --mem"* ]]; then
  set -- --memory "$((mebibytes * 3 / 4))M" "$@"
fi

progressed=''
for ((shard = first; shard <= last; shard++)); do
  record=q$size-$shard-of-$shards.rec status=0
  before=$(units_saved "$record")
  count -n "$size" --time --shard "$shard/$shards" --record "$record" "$@" || status=$?
  [[ $(units_saved "$record") = "$before" ]] || progressed=yes
  if ((status == EXIT_INCOMPLETE)); then requeue; fi
  ((status == 0)) || exit $status
done
