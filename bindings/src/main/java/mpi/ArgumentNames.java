package mpi;

import java.util.List;
import java.util.StringJoiner;

/** Names the numbers that a program passed to a routine, for fatal errors and recordings. */
final class ArgumentNames {
  private ArgumentNames() {}

  /** Such as {@code MPI_Send(count=1, dest=7, tag=0)}. */
  static String describe(Routine routine, long[] arguments) {
    StringJoiner text = new StringJoiner(", ", "MPI_" + routine + "(", ")");
    text.setEmptyValue("MPI_" + routine);
    String[] names = names(routine).split(" ", -1);
    for (int i = 0; i < names.length; i++) {
      if (!names[i].equals("-")) {
        text.add(names[i] + "=" + arguments[i]);
      }
    }
    return text.toString();
  }

  /** The place of the routine's first argument that has one of these names, or -1. */
  static int indexOf(Routine routine, String... wanted) {
    String[] names = names(routine).split(" ", -1);
    for (int i = 0; i < names.length; i++) {
      if (List.of(wanted).contains(names[i])) {
        return i;
      }
    }
    return -1;
  }

  /** In C's order, with a dash for each pointer and handle up to the last number. */
  private static String names(Routine routine) {
    return switch (routine) {
      case Send, Bsend, Ssend, Rsend, Isend, Ibsend, Issend, Irsend -> "- count - dest tag";
      case Send_init, Bsend_init, Ssend_init, Rsend_init -> "- count - dest tag";
      case Recv, Irecv, Recv_init -> "- count - source tag";
      case Sendrecv -> "- sendcount - dest sendtag - recvcount - source recvtag";
      case Sendrecv_replace -> "- count - dest sendtag source recvtag";
      case Probe, Iprobe, Mprobe, Improbe -> "source tag";
      case Mrecv, Imrecv -> "- count";
      case Bcast, Ibcast -> "- count - root";
      case Gather, Igather, Scatter, Iscatter -> "- sendcount - - recvcount - root";
      case Gatherv, Igatherv -> "- sendcount - - - - - root";
      case Scatterv, Iscatterv -> "- - - - - recvcount - root";
      case Allgather, Iallgather, Alltoall, Ialltoall -> "- sendcount - - recvcount";
      case Allgatherv, Iallgatherv -> "- sendcount";
      case Reduce, Ireduce -> "- - count - - root";
      case Allreduce, Iallreduce, Scan, Iscan, Exscan, Iexscan -> "- - count";
      case Comm_split -> "- colour key";
      case Comm_split_type -> "- splitType key";
      case Comm_create_group -> "- - tag";
      case Intercomm_create -> "- localLeader - remoteLeader tag";
      case Dims_create -> "nnodes dimensions";
      case Graph_neighbors_count, Graph_neighbors -> "- rank";
      case Put, Rput, Get, Rget, Accumulate, Raccumulate ->
          "- orgCount - targetRank targetDisp targetCount";
      case Get_accumulate, Rget_accumulate ->
          "- orgCount - - resultCount - targetRank targetDisp targetCount";
      case Fetch_and_op -> "- - - targetRank targetDisp";
      case Compare_and_swap -> "- - - - targetRank targetDisp";
      case Win_fence, Win_lock_all -> "assertion";
      case Win_start, Win_post -> "- assertion";
      case Win_lock -> "lockType rank assertion";
      case Win_unlock, Win_flush, Win_flush_local -> "rank";
      case File_seek, File_seek_shared -> "- offset whence";
      case File_set_size, File_preallocate -> "- size";
      default -> "-";
    };
  }
}
