package org.jmpirun.e2e.oracle.ranks;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import mpi.Comm;
import mpi.Datatype;
import mpi.File;
import mpi.MPI;
import mpi.MPIException;
import mpi.Request;
import mpi.Status;
import org.jmpirun.e2e.oracle.cases.FileCall;

/**
 * Writes a file through MPI and compares its bytes with the oracle's. Then MPI reads the oracle's
 * bytes, so that two faults cannot cancel. Where the format is the library's own affair, it reads
 * what it wrote.
 */
final class FileCheck {
  private final Trial trial;
  private final Path path;
  private final Comm comm;
  private final int rank;
  private final FileCall call;
  private final FileImage image;

  FileCheck(Trial trial, Path folder) throws MPIException {
    this.trial = trial;
    path = folder.resolve("data.bin");
    comm = trial.peers().comm();
    rank = trial.peers().rank();
    call = trial.spec().choice("file", FileCall.class);
    image = new FileImage(trial);
  }

  void run() throws IOException, MPIException {
    if (rank == 0) {
      Files.write(path, image.before());
    }
    write();
    boolean cut = image.isSpecified() && trial.spec().is("pastEnd");
    if (rank == 0 && image.isSpecified()) {
      byte[] found = Files.readAllBytes(path);
      byte[] expected = image.after();
      int at = Arrays.mismatch(found, expected);
      if (at >= 0) {
        trial.fault(
            "on disk, byte %d of %d (expected %d) is wrong: %s"
                .formatted(
                    at,
                    found.length,
                    expected.length,
                    GuardedBuffer.contrast(found, expected, at)));
      }
      Files.write(path, cut ? Arrays.copyOf(expected, image.lengthCutShort()) : expected);
    }
    read(cut ? image.elementsWithin(rank, image.lengthCutShort()) : image.elements(rank));
  }

  private void write() throws MPIException {
    ModelledType type = trial.type("shape", 2);
    GuardedBuffer data = trial.input("written buffer", type.map().end(items(type)));
    data.put(type.map(), 0, image.message(rank));
    transfer("write", data.load(), type, image.elements(rank));
  }

  private void read(int available) throws MPIException {
    ModelledType type = trial.type("otherShape", 2);
    GuardedBuffer data = trial.output("read buffer", type.map().end(items(type)));
    data.expect(
        type.map(), 0, Arrays.copyOf(image.message(rank), available * trial.element().fields()));
    transfer("read", data.load(), type, available);
  }

  private void transfer(String verb, Object buffer, ModelledType type, int expected)
      throws MPIException {
    comm.barrier();
    File file =
        new File(comm, path.toString(), verb.equals("read") ? MPI.MODE_RDONLY : MPI.MODE_RDWR);
    Datatype etype = trial.types().base().handle();
    file.setView(image.displacement(rank), etype, image.filetype(), trial.spec().text("datarep"));
    if (call.sharesPointer()) {
      file.seekShared(FileImage.SKIPPED, MPI.SEEK_SET);
    } else if (!call.takesOffset()) {
      file.seek(image.offset(rank), MPI.SEEK_SET);
    }
    // Ranks take turns at the shared pointer, so that their order is known.
    boolean inTurn = call == FileCall.SHARED;
    awaitTurns(inTurn ? rank : 0);
    Status status = call(file, verb + call.suffix(), buffer, type);
    awaitTurns(inTurn ? comm.getSize() - rank : 1);
    trial.expectEqual(
        "the count of elements in " + verb + "'s status", status.getCount(etype), expected);
    if (verb.equals("write") || !trial.spec().is("pastEnd")) {
      checkPointer(file, verb);
    }
    file.close();
    comm.barrier();
  }

  private Status call(File file, String method, Object buffer, ModelledType type)
      throws MPIException {
    List<Object> offset = call.takesOffset() ? List.of(image.offset(rank)) : List.of();
    Object[] arguments = {offset, buffer, items(type), type.handle()};
    return switch (trial.spec().choice("form", FileCall.Form.class)) {
      case BLOCKING -> (Status) Api.call(file, method, arguments);
      case REQUEST -> ((Request) Api.call(file, Api.prefixed("i", method), arguments)).waitStatus();
      case SPLIT -> {
        Api.call(file, method + "Begin", arguments);
        yield (Status) Api.call(file, method + "End", buffer);
      }
    };
  }

  private void checkPointer(File file, String verb) throws MPIException {
    int last = call.sharesPointer() ? comm.getSize() - 1 : rank;
    trial.expectEqual(
        "the file pointer after " + verb,
        call.sharesPointer() ? file.getPositionShared() : file.getPosition(),
        call.takesOffset() ? 0 : image.offset(last) + image.elements(last));
  }

  private void awaitTurns(int turns) throws MPIException {
    for (int turn = 0; turn < turns; turn++) {
      comm.barrier();
    }
  }

  private int items(ModelledType type) {
    return image.weight(rank) * type.items(trial.elements());
  }
}
