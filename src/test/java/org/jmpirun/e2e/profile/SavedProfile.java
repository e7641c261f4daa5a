package org.jmpirun.e2e.profile;

import static org.assertj.core.api.Assertions.contentOf;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;

/** The file of {@code --profile-json}, read as a user's script would. */
record SavedProfile(JsonObject json) {
  static SavedProfile read(Path file) {
    return new SavedProfile(JsonParser.parseString(contentOf(file.toFile())).getAsJsonObject());
  }

  boolean complete() {
    return json.get("complete").getAsBoolean();
  }

  JsonObject rank(int rank) {
    return json.getAsJsonArray("ranks").get(rank).getAsJsonObject();
  }

  double figure(int rank, String name) {
    return rank(rank).get(name).getAsDouble();
  }

  JsonObject call(int rank, String name) {
    return rank(rank).getAsJsonObject("calls").getAsJsonObject(name);
  }

  /** Each function's "COUNT calls, BYTES B". */
  Map<String, String> calls(int rank) {
    Map<String, String> calls = new TreeMap<>();
    for (String name : rank(rank).getAsJsonObject("calls").keySet()) {
      JsonObject call = call(rank, name);
      calls.put(name, totals(call.get("count").getAsLong(), call.get("bytes").getAsLong()));
    }
    return calls;
  }

  /** The number of messages in each size class, by its smallest size. */
  Map<Integer, Integer> histogram(int rank, String name) {
    Map<Integer, Integer> counts = new TreeMap<>();
    for (var element : call(rank, name).getAsJsonArray("sizes")) {
      JsonObject size = element.getAsJsonObject();
      counts.put(size.get("fromBytes").getAsInt(), size.get("count").getAsInt());
    }
    return counts;
  }

  long bytesTo(int sender, int receiver) {
    return rank(sender).getAsJsonObject("bytesToPeer").get("" + receiver).getAsLong();
  }

  static String totals(long count, long bytes) {
    return count + " calls, " + bytes + " B";
  }
}
