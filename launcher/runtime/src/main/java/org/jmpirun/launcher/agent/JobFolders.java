package org.jmpirun.launcher.agent;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jmpirun.base.Exhaustion;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Secrets;
import org.jmpirun.base.Sysroot;
import org.jmpirun.launcher.posix.ffi.Processes;

/**
 * The private folders of a job on one host.
 *
 * @param sharedMemory for the MPI library's segments; empty if the host has no usable /dev/shm
 */
record JobFolders(Path files, Optional<Path> sharedMemory) {
  static final String FILES_VARIABLE = "JMPIRUN_JOB_FOLDER";

  private static final String OWNER_FILE = ".owner";
  private static final int ID_LENGTH = 12;
  private static final Path SHARED_MEMORY = Path.of("/dev/shm");

  /** Picks names that nobody can guess, in TMPDIR if that is usable. It creates nothing yet. */
  static JobFolders choose(Map<String, String> environment) {
    String name = "jmpirun-" + Secrets.create().substring(0, ID_LENGTH);
    String text = environment.getOrDefault("TMPDIR", "");
    Path named = RawPaths.of(text);
    // The folder's name goes into JVM options and files, which take only UTF-8.
    Path parent =
        named.isAbsolute() && named.toString().equals(text) && isUsable(named)
            ? named
            : Path.of("/tmp");
    return new JobFolders(
        parent.resolve(name),
        Optional.of(SHARED_MEMORY.resolve(name + "-shm")).filter(_ -> isUsable(SHARED_MEMORY)));
  }

  /**
   * The same names, with the files' folder in one that the user named, which is made if need be.
   */
  JobFolders movedTo(String parent) {
    try {
      return new JobFolders(
          Files.createDirectories(Path.of(parent)).resolve(files.getFileName()), sharedMemory);
    } catch (IOException e) {
      throw Refusal.cannotLaunch(
          "cannot create "
              + parent
              + ": "
              + IoFailures.reason(e)
              + ". Name another folder with --tmpdir.");
    }
  }

  /**
   * A pattern for an entry in the environment of each of this agent's ranks. The job's id would not
   * do, since one machine may serve a job under two names.
   */
  String processMark() {
    return FILES_VARIABLE + "=.*/" + files.getFileName();
  }

  void create() {
    // By this a later job's keeper knows whether the folder is still in use.
    byte[] owner = (processScope() + " " + Processes.ownPid() + "\n").getBytes(UTF_8);
    createPrivate(files, owner);
    sharedMemory.ifPresent(folder -> createPrivate(folder, owner));
  }

  /** Killed ranks leave their segments, which would pile up from restart to restart. */
  void emptySharedMemory() throws IOException {
    if (sharedMemory.isPresent()) {
      try (Stream<Path> tree = Files.walk(sharedMemory.get())) {
        for (Path file : tree.skip(1).toList().reversed()) {
          if (!file.endsWith(OWNER_FILE)) {
            Files.deleteIfExists(file);
          }
        }
      }
    }
  }

  /**
   * Names this boot of the machine and this container, within which a process id means something.
   * Another host may share TMPDIR.
   */
  static String processScope() {
    return Sysroot.LIVE.read("proc/sys/kernel/random/boot_id").orElse("") + "/" + pidNamespace();
  }

  private static String pidNamespace() {
    try {
      return Files.readSymbolicLink(Path.of("/proc/self/ns/pid")).toString();
    } catch (IOException kernelHasNone) {
      return "";
    }
  }

  private static boolean isUsable(Path folder) {
    return Files.isDirectory(folder) && Files.isWritable(folder);
  }

  private static void createPrivate(Path folder, byte[] owner) {
    try {
      Files.createDirectory(
          folder,
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------")));
      Files.write(folder.resolve(OWNER_FILE), owner);
    } catch (IOException e) {
      throw Refusal.cannotLaunch(
          "cannot create the job's folder in "
              + folder.getParent()
              + ": "
              + IoFailures.reason(e)
              + ". "
              + Exhaustion.cureFor(e).orElse("Name another folder in TMPDIR."));
    }
  }
}
