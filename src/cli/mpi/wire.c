#include "cli/mpi/wire.h"

#include <mpi.h>
#include <stdlib.h>

#include "base/clock.h"
#include "cli/common/report.h"

enum { TAG_ORDER, TAG_REPORT, TAG_SUMS, TAG_GRANT };

#define POLL_SECONDS 0.001

void sleep_briefly(void) { sleep_seconds(POLL_SECONDS); }

static void send_bytes(const void *message, size_t size, int rank, int tag) {
  MPI_Request request;
  MPI_Isend(message, (int)size, MPI_BYTE, rank, tag, MPI_COMM_WORLD, &request);
  for (int sent; MPI_Request_get_status(request, &sent, MPI_STATUS_IGNORE), !sent;) sleep_briefly();
  MPI_Wait(&request, MPI_STATUS_IGNORE);
}

// A probe that finds nothing also takes in what has arrived, so a second one may succeed.
static int poll_bytes(void *message, size_t capacity, int tag) {
  int waiting = 0;
  MPI_Status status;
  for (int probe = 0; probe < 2 && !waiting; probe++)
    MPI_Iprobe(MPI_ANY_SOURCE, tag, MPI_COMM_WORLD, &waiting, &status);
  if (!waiting) return ANY_RANK;
  MPI_Recv(message, (int)capacity, MPI_BYTE, status.MPI_SOURCE, tag, MPI_COMM_WORLD,
           MPI_STATUS_IGNORE);
  return status.MPI_SOURCE;
}

void send_order(const Order *order, int rank) { send_bytes(order, sizeof *order, rank, TAG_ORDER); }

void send_report(const Report *report, const uint128 *sums, size_t sum_count) {
  send_bytes(report, offsetof(Report, results) + report->count * sizeof *report->results, LEADER,
             TAG_REPORT);
  size_t bytes = report->count * sum_count * sizeof *sums;
  if (bytes) send_bytes(sums, bytes, LEADER, TAG_SUMS);
}

void send_grant(const Grant *grant, int rank) {
  send_bytes(grant, offsetof(Grant, units) + grant->count * sizeof *grant->units, rank, TAG_GRANT);
}

void await_order(Order *order) {
  while (poll_bytes(order, sizeof *order, TAG_ORDER) == ANY_RANK) sleep_briefly();
}

void await_grant(Grant *grant) {
  while (poll_bytes(grant, sizeof *grant, TAG_GRANT) == ANY_RANK) sleep_briefly();
}

int poll_report(Report *report) { return poll_bytes(report, sizeof *report, TAG_REPORT); }

uint128 *await_sums(Report *report, int rank, size_t sum_count) {
  size_t bytes = report->count * sum_count * sizeof(uint128);
  uint128 *sums = bytes ? allocated(malloc(bytes)) : NULL;
  if (sums) MPI_Recv(sums, (int)bytes, MPI_BYTE, rank, TAG_SUMS, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  for (uint32_t i = 0; i < report->count; i++)
    report->results[i].sums = sums ? sums + i * sum_count : NULL;
  return sums;
}
