package org.jmpirun.launcher.topology;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jmpirun.base.CacheFiles;
import org.jmpirun.base.Installation;
import org.jmpirun.base.Sysroot;
import org.jmpirun.launcher.topology.Topology.Cpu;

/**
 * Remembers a host's CPUs until it reboots or some go offline, since hwloc reads dozens of files
 * for each CPU.
 */
final class TopologyCache {
  record Entry(String key, List<Cpu> cpus) {}

  private final Path file;
  private final Optional<String> key;

  TopologyCache(Path folder, Sysroot host) {
    String name = host.hostName().replace('/', '_');
    file = folder.resolve("topology-" + name);
    String online = host.read("sys/devices/system/cpu/online").orElse("");
    key =
        host.read("proc/sys/kernel/random/boot_id")
            .map(boot -> Installation.version() + " " + boot + " " + online);
  }

  List<Cpu> get(Supplier<List<Cpu>> discover) {
    Optional<Entry> stored =
        CacheFiles.read(file, Entry.class).filter(entry -> key.equals(Optional.of(entry.key)));
    if (stored.isPresent()) {
      return stored.get().cpus;
    }
    List<Cpu> cpus = discover.get();
    if (key.isPresent() && !cpus.isEmpty()) {
      CacheFiles.write(file, Entry.class, new Entry(key.get(), cpus));
    }
    return cpus;
  }
}
