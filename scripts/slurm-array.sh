#!/bin/bash
# A count as a Slurm array, with a record for each shard. For N = 26 in 64 shards:
#
#   sbatch --export=ALL --array=1-64 slurm-array.sh 26 64
#   nq-count merge q26-*-of-64.rec
#
# A task saves before its time is up, and requeues itself until it is done. After a failure or a
# cancellation, submit the same line again. Further arguments go to nq-count.
#
#   SHARDS_PER_TASK  Each task counts this many consecutive shards, in turn. Default: 1
#   SHARD_OFFSET     Task 1 begins after this many shards. Default: 0
#   NQ_COUNT         The program, if it is not on the PATH
#
# These variables reach the job only if sbatch exports them, which --export=ALL makes sure of.
#
# The memory asked for is all that a thread can put to use on the largest boards. To ask for less,
# give sbatch --mem-per-cpu=700M, and not --mem, which Slurm refuses beside it.
#
#SBATCH --job-name=nq-count
#SBATCH --ntasks=1
#SBATCH --cpus-per-task=8
#SBATCH --mem-per-cpu=2800M
#SBATCH --time=12:00:00
#SBATCH --requeue
#SBATCH --open-mode=append
#SBATCH --signal=B:USR1@60
set -eu

readonly EXIT_USAGE=2 EXIT_INCOMPLETE=3 EXIT_SYSTEM=4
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

# The count runs in the background, because bash runs no trap during a command in the foreground.
count() { # ARGUMENT...
  local status
  [[ ! $signalled ]] || return $EXIT_INCOMPLETE
  "$program" "$@" &
  child=$!
  # A trap ends a wait early. Under POSIX a status is given only once, so each wait's is kept.
  while true; do
    wait "$child" && status=0 || status=$?
    kill -0 "$child" 2>/dev/null || break
  done
  child=''
  # A count that has only just started dies of the signal.
  if [[ $signalled ]] && ((status > 128)); then return $EXIT_INCOMPLETE; fi
  return $status
}

requeue() {
  [[ ! $ended_by_slurm ]] || exit $EXIT_INCOMPLETE
  [[ $progressed ]] ||
    fail $EXIT_INCOMPLETE "not requeued, since this run saved nothing; submit with a longer --time"
  scontrol requeue "$task" ||
    fail $EXIT_INCOMPLETE "Slurm did not requeue this task; submit the same line again"
  exit $EXIT_INCOMPLETE
}

# A site may keep sbatch from exporting the variables, and a task would then count other shards than
# were meant. An array with a task for each shard cannot have been given any.
check_variables_arrived() { # SHARDS
  [[ ,${SLURM_EXPORT_ENV:-ALL}, != *,[Aa][Ll][Ll],* && -z ${SHARDS_PER_TASK:-}${SHARD_OFFSET:-} ]] ||
    return 0
  ((${SLURM_ARRAY_TASK_MAX:-0} == $1)) ||
    fail $EXIT_USAGE "SHARDS_PER_TASK or SHARD_OFFSET may be lost; submit with sbatch --export=ALL"
}

# Slurm is asked, since SLURM_MEM_PER_NODE and its like may be left over from an enclosing job.
job_mebibytes() { # CPUS
  local job
  job=$(scontrol show job "$task") || fail $EXIT_SYSTEM "cannot ask Slurm for this job's memory"
  [[ $job =~ MinMemory(Node|CPU)=([0-9.]+)([KMGTP]?) ]] ||
    fail $EXIT_SYSTEM "Slurm does not tell this job's memory; give --memory after the shards"
  local bytes
  bytes=$(LC_ALL=C numfmt --from=iec "${BASH_REMATCH[2]}${BASH_REMATCH[3]:-M}")
  if [[ ${BASH_REMATCH[1]} = CPU ]]; then bytes=$((bytes * $1)); fi
  echo $((bytes >> 20))
}

if [[ $# -lt 2 || -z ${SLURM_ARRAY_TASK_ID:-} ]]; then
  fail $EXIT_USAGE "usage: sbatch --array=1-TASKS slurm-array.sh SIZE SHARDS [OPTION]..."
fi
# SLURM_JOB_ID would not do, since for one of the tasks it names the whole array.
readonly task=${SLURM_ARRAY_JOB_ID:-}_$SLURM_ARRAY_TASK_ID
size=$1 shards=$2
shift 2
last_shard=$(number SHARDS "$shards" 1)
check_variables_arrived "$last_shard"
per_task=$(number SHARDS_PER_TASK "${SHARDS_PER_TASK:-1}" 1)
offset=$(number SHARD_OFFSET "${SHARD_OFFSET:-0}" 0)
first=$((offset + (SLURM_ARRAY_TASK_ID - 1) * per_task + 1))
last=$((first + per_task - 1 < last_shard ? first + per_task - 1 : last_shard))
((first >= 1 && first <= last)) ||
  fail $EXIT_USAGE "task $SLURM_ARRAY_TASK_ID would begin at shard $first, outside 1 to $shards"

# By default Slurm does not enforce what a job asked for, so nq-count is told. As under a cgroup, it
# gets three quarters of the memory. A further -t or --memory overrides.
export OMP_NUM_THREADS=${SLURM_CPUS_PER_TASK:-1}
if [[ " $*" != *" --mem"* ]]; then
  mebibytes=$(job_mebibytes "$OMP_NUM_THREADS")
  if ((mebibytes)); then set -- --memory "$((mebibytes * 3 / 4))M" "$@"; fi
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
