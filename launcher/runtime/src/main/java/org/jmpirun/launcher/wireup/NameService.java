package org.jmpirun.launcher.wireup;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** The names that a job's ranks have published. */
final class NameService {
  private record Entry(ToHost.Publication publication, boolean once) {}

  private record Waiter(int host, ToHead.Lookup lookup) {}

  private final Exchange.Outbox outbox;
  private final Map<String, Entry> entries = new HashMap<>();
  private final List<Waiter> waiters = new ArrayList<>();

  NameService(Exchange.Outbox outbox) {
    this.outbox = outbox;
  }

  void publish(int host, ToHead.Publish publish) {
    if (!Collections.disjoint(entries.keySet(), publish.values().keySet())) {
      outbox.send(host, new ToHost.Failed(publish.request()));
      return;
    }
    for (Map.Entry<String, byte[]> named : publish.values().entrySet()) {
      var publication = new ToHost.Publication(named.getKey(), publish.owner(), named.getValue());
      entries.put(named.getKey(), new Entry(publication, publish.once()));
    }
    outbox.send(host, new ToHost.Done(publish.request()));
    for (Iterator<Waiter> each = waiters.iterator(); each.hasNext(); ) {
      Waiter waiter = each.next();
      if (entries.keySet().containsAll(waiter.lookup.names())) {
        each.remove();
        answer(waiter.host, waiter.lookup);
      }
    }
  }

  void lookUp(int host, ToHead.Lookup lookup) {
    if (lookup.waits() && !entries.keySet().containsAll(lookup.names())) {
      waiters.add(new Waiter(host, lookup));
    } else {
      answer(host, lookup);
    }
  }

  void unpublish(int host, ToHead.Unpublish unpublish) {
    List<String> names = unpublish.names();
    boolean removed =
        entries
            .values()
            .removeIf(
                entry ->
                    entry.publication.owner().equals(unpublish.owner())
                        && (names.isEmpty() || names.contains(entry.publication.name())));
    int request = unpublish.request();
    outbox.send(
        host, removed || names.isEmpty() ? new ToHost.Done(request) : new ToHost.Failed(request));
  }

  private void answer(int host, ToHead.Lookup lookup) {
    List<ToHost.Publication> found = new ArrayList<>();
    for (String name : lookup.names()) {
      Entry entry = entries.get(name);
      if (entry != null) {
        found.add(entry.publication);
        if (entry.once) {
          entries.remove(name);
        }
      }
    }
    int request = lookup.request();
    outbox.send(
        host, found.isEmpty() ? new ToHost.Failed(request) : new ToHost.Found(request, found));
  }
}
