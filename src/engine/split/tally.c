#include "engine/split/tally.h"

#include <stdlib.h>

void tallier_empty(Tallier *tallier) {
  for (int team = 0; team < 2; team++)
    for (int kind = 0; kind < HELD_KINDS; kind++) free(tallier->held[team][kind].item);
  placements_release(&tallier->placements);
  buffer_release(&tallier->folding);
  buffer_release(&tallier->tables);
  buffer_release(&tallier->kernel_scratch);
  buffer_release(&tallier->frontier);
  *tallier = (Tallier){.board = tallier->board,
                       .kernel = tallier->kernel,
                       .stop = tallier->stop,
                       .store = tallier->store};
}
