package org.jmpirun.launcher.wireup.ffi;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.base.ffi.CMemory;
import org.jmpirun.base.ffi.NativeLibrary;

/**
 * OpenPMIx's server. A process can start it only once: libpmix 4.2 and 5.0 corrupt the heap when
 * they are initialized again.
 */
public final class PmixServer implements AutoCloseable {
  private static final String NEW_IN_VERSION_4 = "PMIx_server_define_process_set";

  private static final int RANGE_LOCAL = 2;

  private static final AtomicBoolean STARTED = new AtomicBoolean();

  private final NativeLibrary library;
  private final int user = NativeLibrary.libc().function("geteuid").callInt();
  private final int group = NativeLibrary.libc().function("getegid").callInt();

  private final List<String> namespaces = new ArrayList<>();
  private int starts;

  private PmixServer(NativeLibrary library) {
    this.library = library;
  }

  /** Links the calls to and from C, which takes longer than anything else here. */
  public static void warmUp() {
    try (CMemory memory = new CMemory()) {
      PmixStructs.writeInfos(memory, List.of(PmixInfo.flag("warm-up")));
    }
    PmixModule.table();
  }

  /** Loads the first of these libraries that is there, and new enough. */
  public static Optional<PmixServer> load(List<String> names) {
    for (String name : names) {
      Optional<NativeLibrary> library = NativeLibrary.load(name);
      if (library.isPresent() && library.get().find(NEW_IN_VERSION_4).isPresent()) {
        return Optional.of(new PmixServer(library.get()));
      }
    }
    return Optional.empty();
  }

  /**
   * Starts listening. Called again, it only forgets the namespaces so far and turns to the new
   * host.
   *
   * @param sharesTopology whether to explore the hardware once for all clients, or else not at all
   */
  public void start(
      List<PmixInfo> settings, boolean sharesTopology, PmixHost host, ThreadOwner threads) {
    if (starts > 0) {
      forgetNamespaces();
      PmixModule.leadTo(host);
      starts++;
      return;
    }
    if (STARTED.getAndSet(true)) {
      throw Refusal.cannotLaunch(
          "libpmix can serve only one job in a process. Start another jmpirun");
    }
    Upcall.reportFailuresTo(threads);
    PmixModule.leadTo(host);
    try (CMemory memory = new CMemory()) {
      List<PmixInfo> infos = new ArrayList<>(settings);
      if (sharesTopology) {
        infos.add(PmixInfo.flag("pmix.srvr.share"));
      } else if (library.find("hwloc_topology_init").isPresent()) {
        infos.add(blankTopology(memory));
      }
      long array = PmixStructs.writeInfos(memory, infos);
      call("PMIx_server_init", PmixModule.table(), array, infos.size());
    }
    starts = 1;
  }

  public int starts() {
    return starts;
  }

  private void forgetNamespaces() {
    try (CMemory memory = new CMemory()) {
      for (String namespace : namespaces) {
        long name = PmixStructs.write(memory, new PmixProc(namespace, 0));
        library.function("PMIx_server_deregister_nspace").call(name, 0, 0);
      }
    }
    namespaces.clear();
  }

  /** Unless given a topology, libpmix explores the hardware even where it has no use for it. */
  private PmixInfo blankTopology(CMemory memory) {
    // A library's symbols take in those of its dependencies, so this is the hwloc that it uses.
    long handle = memory.allocate(Long.BYTES);
    library.function("hwloc_topology_init").call(handle);
    long topology = CMemory.pointer(handle);
    library.function("hwloc_topology_set_synthetic").call(topology, memory.copy("pu:1"));
    library.function("hwloc_topology_load").call(topology);
    return new PmixInfo("pmix.topo2", PmixStructs.writeTopology(memory, topology));
  }

  public void registerNamespace(String namespace, int localRanks, List<PmixInfo> infos) {
    namespaces.add(namespace);
    try (CMemory memory = new CMemory()) {
      long name = PmixStructs.write(memory, new PmixProc(namespace, 0));
      long array = PmixStructs.writeInfos(memory, infos);
      call("PMIx_server_register_nspace", name, localRanks, array, infos.size(), 0, 0);
    }
  }

  public void registerClient(PmixProc client) {
    try (CMemory memory = new CMemory()) {
      call("PMIx_server_register_client", PmixStructs.write(memory, client), user, group, 0, 0, 0);
    }
  }

  /** The NAME=VALUE entries that lead a client to this server. */
  public List<String> environment(PmixProc client) {
    try (CMemory memory = new CMemory()) {
      long result = memory.allocate(Long.BYTES);
      call("PMIx_server_setup_fork", PmixStructs.write(memory, client), result);
      long array = CMemory.pointer(result);
      List<String> entries = CMemory.strings(array);
      for (long entry : CMemory.pointers(array)) {
        CMemory.FREE.call(entry);
      }
      CMemory.FREE.call(array);
      return entries;
    }
  }

  /** Hands over a client's data, on the progress thread, once the client has committed it. */
  public void fetch(PmixProc client, Consumer<Optional<byte[]>> receiver) {
    long continuation =
        Continuations.of(
            a ->
                receiver.accept(
                    (int) a[0] == PmixStatus.SUCCESS
                        ? Optional.of(CMemory.bytes(a[1], a[2]))
                        : Optional.empty()));
    try (CMemory memory = new CMemory()) {
      long proc = PmixStructs.write(memory, client);
      call("PMIx_server_dmodex_request", proc, Continuations.DATA_RESPONSE, continuation);
    }
  }

  /** Raises the event by which Open MPI's fault tolerance learns of a dead process. */
  public void announceDeath(PmixProc dead) {
    try (CMemory memory = new CMemory()) {
      PmixInfo affected = new PmixInfo("pmix.evproc", new PmixValue.Proc(dead));
      long infos = PmixStructs.writeInfos(memory, List.of(affected));
      call("PMIx_Notify_event", PmixStatus.PROC_ABORTED, 0, RANGE_LOCAL, infos, 1, 0, 0);
    }
  }

  /** Without this, the JVM's exit waits a third of a second for the progress thread. */
  @Override
  public void close() {
    if (starts > 0) {
      library.function("PMIx_server_finalize").call();
    }
  }

  private void call(String function, long... arguments) {
    int status = library.function(function).callInt(arguments);
    if (status != PmixStatus.SUCCESS && status != PmixStatus.OPERATION_SUCCEEDED) {
      String reason = CMemory.string(library.function("PMIx_Error_string").call(status));
      throw Refusal.cannotLaunch(
          function
              + " failed: "
              + reason
              + ". Check that the loopback interface is up and that no PMIX_MCA_* setting is"
              + " wrong");
    }
  }
}
