"""Each of two ranks waits for the other to send first."""
from mpi4py import MPI


def exchange(comm):
    other = 1 - comm.rank
    halo = comm.recv(source=other, tag=5)
    comm.send(halo, dest=other, tag=5)


print("up", flush=True)
exchange(MPI.COMM_WORLD)
