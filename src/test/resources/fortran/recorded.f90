! Seven allreduces of 80 bytes and one exchange of 12, through each of the three bindings.
subroutine with_header()
  include 'mpif.h'
  double precision :: values(10) = 0
  integer :: numbers(3) = 0, rank, error, i
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  do i = 1, 7
    call MPI_Allreduce(MPI_IN_PLACE, values, 10, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, error)
  end do
  call MPI_Sendrecv_replace(numbers, 3, MPI_INTEGER, 1 - rank, 0, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
end subroutine

subroutine with_module()
  use mpi
  double precision :: values(10) = 0
  integer :: numbers(3) = 0, rank, error, i
  call MPI_Comm_rank(MPI_COMM_WORLD, rank, error)
  do i = 1, 7
    call MPI_Allreduce(MPI_IN_PLACE, values, 10, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD, error)
  end do
  call MPI_Sendrecv_replace(numbers, 3, MPI_INTEGER, 1 - rank, 0, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE, error)
end subroutine

program recorded
  use mpi_f08
  double precision :: values(10) = 0
  integer :: numbers(3) = 0, rank, i
  call MPI_Init()
  call MPI_Comm_rank(MPI_COMM_WORLD, rank)
  do i = 1, 7
    call MPI_Allreduce(MPI_IN_PLACE, values, 10, MPI_DOUBLE_PRECISION, MPI_SUM, MPI_COMM_WORLD)
  end do
  call MPI_Sendrecv_replace(numbers, 3, MPI_INTEGER, 1 - rank, 0, 1 - rank, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE)
  call with_header()
  call with_module()
  call MPI_Finalize()
end program
