"""The peer of ObjectPingPong.java: the same values, bounced and timed in the same way."""
import sys
from dataclasses import dataclass
from statistics import median
from time import perf_counter

from mpi4py import MPI

WARM_UP_TURNS, TURNS, REPEATS = 5, 51, int(sys.argv[1])


@dataclass
class Sample:
    id: int
    value: float
    label: str


CASES = {
    "str": "a short text",
    "int": 123_456,
    "dataclass": Sample(7, 2.5, "seven"),
    "list": [7, 2.5, "seven"],
    "dict": {"id": 7, "value": 2.5, "label": "seven"},
}


def one_way_microseconds(world, value):
    send, recv = world.send, world.recv
    start = perf_counter()
    if world.rank == 0:
        for _ in range(REPEATS):
            send(value, 1, 0)
            recv(None, 1, 0)
    else:
        for _ in range(REPEATS):
            send(recv(None, 0, 0), 0, 0)
    return (perf_counter() - start) * 1e6 / 2 / REPEATS


samples = {name: [] for name in CASES}
for _ in range(WARM_UP_TURNS + TURNS):
    for name, value in CASES.items():
        samples[name].append(one_way_microseconds(MPI.COMM_WORLD, value))
if MPI.COMM_WORLD.rank == 0:
    for name, times in samples.items():
        print(f"mpi4py {name}\t{median(times[WARM_UP_TURNS:])}")
