/*
 * The live communicators and windows, and the world ranks of their members. MPI is asked about a
 * handle only after a call with it has succeeded, since a bad one would raise an error of our own.
 */
#pragma once

#include "record.h"

struct communicator {
  int references; /* the table's, and those of calls and requests in progress */
  int entry;      /* in the record, or NONE */
  int own_rank, own_size;
  int peer_count; /* differs from own_size only in an intercommunicator */
  int world_ranks[];
};

/* The call's communicator or window, or NULL if it has none or an unknown one. Needs the lock. */
struct communicator *hold_communicator(const struct call *call);

/* Needs the lock. */
void release_communicator(struct communicator *communicator);

/* Enters a valid communicator, or MPI_COMM_NULL. It is named after its origin if it has no name. */
void add_communicator(word handle, const char *origin);

/* Enters what a successful call of the shape CREATE or DUPLICATE has made from the parent. */
void add_created(const struct call *call, struct communicator *parent);

void rename_communicator(const struct communicator *communicator, word handle);

/* Forgets what a call of the shape FREE is about to free, and holds it. Needs the lock. */
struct communicator *remove_communicator(const struct call *call);

/* A rank in the communicator as a world rank, ANY or NONE. */
int world_rank(const struct communicator *communicator, int rank);
