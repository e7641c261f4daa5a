! Each of two ranks waits for the other to send first.
program deadlock
  use mpi_f08
  implicit none
  integer :: rank, halo
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  call MPI_Recv(halo, 1, MPI_INTEGER, 1 - rank, 3, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
  call MPI_Finalize()
end program deadlock
