/*
 * The live requests. They tell what a wait is waiting for, and let a receive be counted when it
 * completes, since only then is its size known.
 */
#pragma once

#include "message_size.h"

/* Enters the request that a successful call has returned, and owns its blocks. Needs the lock. */
void add_request(const struct call *call, struct communicator *communicator, struct message message,
                 uint64_t duration);

/* Makes and records a call of the shape START, COMPLETE or FREE_REQUEST. */
int record_request_call(const struct call *call);
