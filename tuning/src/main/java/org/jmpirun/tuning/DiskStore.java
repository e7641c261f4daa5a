package org.jmpirun.tuning;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collection;
import java.util.zip.InflaterInputStream;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Sysroot;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jmpirun.tuning.cpu.CpuIdentity;
import org.jmpirun.tuning.cpu.CpuTable;
import org.jmpirun.tuning.file.TuningFile;

/** The head's own files. */
public record DiskStore(Installation installation) implements TuningStore {
  /** The zlib header with which every one of Intel's files starts. */
  private static final byte[] INTEL_MAGIC = {0x78, (byte) 0x9C};

  @Override
  public CpuTable cpuTable() {
    return CpuTable.read(installation);
  }

  @Override
  public boolean exists(Path path) {
    return Files.exists(path);
  }

  @Override
  public boolean isIntelBinary(Path file) {
    if (!Files.isRegularFile(file)) {
      return false;
    }
    try (InputStream in = Files.newInputStream(file)) {
      return Arrays.equals(in.readNBytes(INTEL_MAGIC.length), INTEL_MAGIC);
    } catch (IOException reportedWhenReadAsText) {
      return false;
    }
  }

  @Override
  public TuningFile read(Path file) {
    return TuningFile.read(file);
  }

  @Override
  public IntelVerdict tryOnIntel(Path file, MpiInstallation intel, Collection<CpuIdentity> cpus) {
    if (!isWhole(file)) {
      return IntelVerdict.REJECTED;
    }
    // Which files Intel MPI takes depends on the CPU that it runs on.
    String vendor = CpuIdentity.of(Sysroot.LIVE).vendor();
    boolean alike = cpus.stream().allMatch(cpu -> cpu.vendor().equals(vendor));
    return alike ? IntelTrial.run(intel, file) : IntelVerdict.UNTRIED;
  }

  /** Intel MPI hangs on a file that was cut short. Only the compression's checksum is looked at. */
  private static boolean isWhole(Path file) {
    try (InputStream in = new InflaterInputStream(Files.newInputStream(file))) {
      in.transferTo(OutputStream.nullOutputStream());
      return true;
    } catch (IOException damaged) {
      return false;
    }
  }
}
