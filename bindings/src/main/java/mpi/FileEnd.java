package mpi;

/**
 * Keeps a file's reads from passing its end. There, libraries count bytes that they never read,
 * deliver stale ones, or never complete the request.
 */
final class FileEnd implements AutoCloseable {
  private final File file;

  /** The file's ranks, who must agree on where each one's ordered read starts. */
  private final Comm ranks;

  /** The bytes of the view that the file held when last asked. A file rarely shrinks. */
  private volatile long visible;

  FileEnd(File file, Comm comm) throws MPIException {
    this.file = file;
    ranks = comm.dup();
  }

  /** To be called when the view changes, or the file may have shrunk. */
  void forget() {
    visible = 0;
  }

  /** How many of so many bytes a read gets. The offset counts only where the routine takes one. */
  long readable(Routine routine, long offset, long bytes) throws MPIException {
    FileView view = file.getView();
    long unit = view.getEType().layout().size();
    long start =
        switch (routine) {
          case File_read, File_iread, File_read_all, File_iread_all -> file.getPosition() * unit;
          case File_read_shared, File_iread_shared -> file.getPositionShared() * unit;
          case File_read_ordered -> orderedStart(bytes, unit);
          default -> offset * unit;
        };
    if (start + bytes > visible) {
      visible = dataBelow(file.getSize() - view.getDisp(), view.getFileType().layout());
    }
    return Math.clamp(visible / unit * unit - start, 0, bytes);
  }

  @Override
  public void close() throws MPIException {
    ranks.free();
  }

  /** The pointer stands still between the two collectives. */
  private long orderedStart(long bytes, long unit) throws MPIException {
    long[] sizes = new long[ranks.getSize()];
    ranks.allGather(new long[] {bytes}, 1, MPI.LONG, sizes, 1, MPI.LONG);
    long start = file.getPositionShared() * unit;
    ranks.barrier();
    for (int rank = ranks.getRank() - 1; rank >= 0; rank--) {
      start += sizes[rank];
    }
    return start;
  }

  /** The bytes of data below an offset, where copies of a filetype follow each other. */
  private static long dataBelow(long limit, Layout tile) {
    if (tile.size() == 0 || tile.extent() <= 0) {
      return tile.size() == 0 ? 0 : Long.MAX_VALUE;
    }
    long whole = Math.max(0, Math.floorDiv(limit - tile.trueUb(), tile.extent()) + 1);
    long[] data = {whole * tile.size()};
    for (long at = whole * tile.extent(); at + tile.trueLb() < limit; at += tile.extent()) {
      tile.walk(
          (offset, bytes) -> data[0] += Math.clamp(limit - offset, 0, bytes),
          at,
          1,
          Long.MAX_VALUE);
    }
    return data[0];
  }
}
