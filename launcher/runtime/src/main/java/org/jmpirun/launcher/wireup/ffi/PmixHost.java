package org.jmpirun.launcher.wireup.ffi;

import java.util.List;

/**
 * What libpmix asks of a launcher. Calls arrive on its one progress thread, where a call to {@link
 * PmixServer} would deadlock. A reply may come later, from any thread, and exactly once.
 */
public interface PmixHost {
  void connected(PmixProc client);

  void finalized(PmixProc client);

  void aborted(PmixProc client, int exitCode);

  /** The members on this host have entered a fence that spans hosts. */
  void fence(List<PmixProc> members, byte[] data, PmixReply.Data reply);

  void fetch(PmixProc remote, PmixReply.Data reply);

  /** The members on this host are ready to join the others, or to part from them. */
  void meet(List<PmixProc> members, PmixReply.Status reply);

  /** The members on this host are forming the group behind a communicator. */
  void group(String name, List<PmixProc> members, byte[] data, PmixReply.Group reply);

  void publish(PmixProc client, List<PmixInfo> infos, PmixReply.Status reply);

  void lookUp(List<String> keys, List<PmixInfo> directives, PmixReply.Lookup reply);

  void unpublish(PmixProc client, List<String> keys, PmixReply.Status reply);

  /** Messages for the user. libpmix holds a lock meanwhile that the reply needs. */
  void log(List<PmixInfo> messages, PmixReply.Status reply);

  void spawn(PmixProc parent, List<PmixInfo> infos, List<PmixApp> apps, PmixReply.Spawn reply);
}
