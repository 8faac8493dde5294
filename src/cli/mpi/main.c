// nq-count-mpi: rank 0 runs nq-count's own counting command, and shares each job with the rest.
#include <stdlib.h>

#include "cli/common/signals.h"
#include "cli/count/commands.h"
#include "cli/count/count_options.h"
#include "cli/mpi/follower.h"
#include "cli/mpi/leader.h"
#include "cli/mpi/world.h"

static ExitCode lead(Arguments *arguments) {
  atexit(dismiss_followers); // the command ends the program wherever it meets a mistake
  if (world()->idle_cpus > 0)
    note("the ranks are pinned, leaving %d of this machine's CPUs idle; to use them all, give "
         "mpirun --bind-to none",
         world()->idle_cpus);
  return count_with(arguments, lead_job);
}

static ExitCode take_part(Arguments *arguments) {
  catch_stop_signals();
  world_join();
  if (world()->rank == 0) {
    world_leave_at_exit();
    return lead(arguments);
  }
  follow_orders();
  world_leave();
  return EXIT_DONE;
}

int main(int argc, char **argv) {
  Command command = count_command;
  command.summary = "Count N-Queens solutions on many machines, under mpirun or srun";
  command.details =
      "Ranks take units of work as they become free, and count them on OpenMP threads. -t is for "
      "each rank; by default, ranks that share CPUs divide them. --memory is for each machine, and "
      "its ranks divide it. Rank 0 counts too, and keeps the "
      "same record as nq-count, so either program resumes the other's with any number of ranks.\n"
      "To stop cleanly, use --time-limit or send SIGUSR1 to mpirun. The exit statuses are those of "
      "nq-count.";
  command.examples =
      "mpirun -n 2 nq-count-mpi -n 18\n"
      "mpirun --map-by ppr:1:node --bind-to none nq-count-mpi -n 24 --record q24.rec\n";
  command.run = take_part;
  list_plans_in_help();
  return run_program(&(Program){"nq-count-mpi", &command, NULL}, argc, argv);
}
