package org.jmpirun.gpu.compiler;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;
import org.jmpirun.gpu.ffi.KernelBinary;
import org.jmpirun.gpu.ffi.KernelParameter;

/**
 * A folder of compiled kernels that concurrent jobs share. An entry appears whole or not at all,
 * and gzip's checksum makes a damaged one count as absent. Where the folder can't be written,
 * everything is compiled afresh. {@link CacheEviction} bounds its size.
 */
public final class KernelCache {
  /** Names the folder. */
  public static final String VARIABLE = "JMPIRUN_KERNEL_CACHE";

  /** Part of every key, so that a release with another layout of entries never meets ours. */
  static final String FORMAT = "2";

  private static final Duration RESERVATION = Duration.ofDays(7);

  private final Optional<Path> folder;

  private KernelCache(Optional<Path> folder) {
    this.folder = folder;
  }

  /** The cache that {@link #VARIABLE} names; without it, one that keeps nothing. */
  public static KernelCache of(Map<String, String> environment) {
    return new KernelCache(
        Optional.ofNullable(environment.get(VARIABLE))
            .filter(name -> !name.isEmpty())
            .map(Path::of));
  }

  public Optional<KernelBinary> find(String key) {
    if (folder.isEmpty()) {
      return Optional.empty();
    }
    try (InputStream file = Files.newInputStream(folder.get().resolve(key));
        InputStream content = new GZIPInputStream(file)) {
      byte[] entry = content.readAllBytes();
      CacheEviction.markUsed(folder.get().resolve(key), Instant.now());
      return Optional.of(read(new DataInputStream(new ByteArrayInputStream(entry))));
    } catch (IOException absentOrDamaged) {
      return Optional.empty();
    }
  }

  /** Puts an entry last in line for eviction, since a job's ranks can't compile it again. */
  public void reserve(String key) {
    folder.ifPresent(
        at -> CacheEviction.markUsed(at.resolve(key), Instant.now().plus(RESERVATION)));
  }

  KernelBinary get(String key, Supplier<KernelBinary> compiler) {
    return find(key)
        .orElseGet(() -> folder.map(at -> compileOnce(at, key, compiler)).orElseGet(compiler));
  }

  /** The lock only saves work; the atomic move keeps entries whole where locks don't exist. */
  private KernelBinary compileOnce(Path at, String key, Supplier<KernelBinary> compiler) {
    // A file lock belongs to the process, so our own threads must take turns.
    synchronized (KernelCache.class) {
      try (var _ = lock(at, key)) {
        return find(key).orElseGet(() -> store(at, key, compiler.get()));
      } catch (IOException noLock) {
        return store(at, key, compiler.get());
      } finally {
        // Jobs that wait for the lock keep the file open, and later ones find the entry.
        var _ = at.resolve(key + ".lock").toFile().delete();
      }
    }
  }

  private static FileChannel lock(Path at, String key) throws IOException {
    FileChannel file =
        FileChannel.open(Files.createDirectories(at).resolve(key + ".lock"), CREATE, WRITE);
    try {
      file.lock();
      return file;
    } catch (IOException e) {
      file.close();
      throw e;
    }
  }

  private static KernelBinary store(Path at, String key, KernelBinary binary) {
    try {
      Path draft = Files.createTempFile(at, key, ".draft");
      try {
        try (var out = new DataOutputStream(new GZIPOutputStream(Files.newOutputStream(draft)))) {
          write(binary, out);
        }
        Files.move(draft, at.resolve(key), StandardCopyOption.ATOMIC_MOVE);
        CacheEviction.makeRoomFor(at.resolve(key));
      } finally {
        Files.deleteIfExists(draft);
      }
      return binary;
    } catch (IOException readOnlyOrFull) {
      return binary;
    }
  }

  private static void write(KernelBinary binary, DataOutputStream out) throws IOException {
    out.writeUTF(binary.api());
    out.writeInt(binary.signatures().size());
    for (Map.Entry<String, List<KernelParameter>> kernel : binary.signatures().entrySet()) {
      out.writeUTF(kernel.getKey());
      out.writeInt(kernel.getValue().size());
      for (KernelParameter parameter : kernel.getValue()) {
        out.writeUTF(parameter.kind().name());
        out.writeInt(parameter.bytes());
      }
    }
    out.write(binary.code());
  }

  private static KernelBinary read(DataInputStream in) throws IOException {
    String api = in.readUTF();
    Map<String, List<KernelParameter>> signatures = new HashMap<>();
    for (int kernels = in.readInt(); kernels > 0; kernels--) {
      List<KernelParameter> parameters = new ArrayList<>();
      signatures.put(in.readUTF(), parameters);
      for (int count = in.readInt(); count > 0; count--) {
        parameters.add(
            new KernelParameter(KernelParameter.Kind.valueOf(in.readUTF()), in.readInt()));
      }
    }
    return new KernelBinary(api, in.readAllBytes(), signatures);
  }
}
