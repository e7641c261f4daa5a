package org.jmpirun.launcher.profile;

import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import java.io.Writer;
import java.util.Map;
import org.jmpirun.launcher.recorder.CallTotals;
import org.jmpirun.launcher.recorder.PeerBytes;
import org.jmpirun.launcher.recorder.RankProfile;

/** Writes a profile as JSON. Its names are a promise to users' scripts: see docs/profiling.md. */
public final class ProfileJson {
  static final int FORMAT = 1;

  private ProfileJson() {}

  public static void write(JobProfile profile, Writer out) throws IOException {
    JsonWriter json = new JsonWriter(out);
    json.beginObject();
    json.name("format").value(FORMAT);
    json.name("complete").value(profile.complete());
    json.name("command").value(profile.command());
    json.name("size").value(profile.hostOfRank().size());
    if (!profile.ranks().isEmpty()) {
      json.name("verdict").value(ProfileVerdict.of(profile).finding());
    }
    json.name("ranks").beginArray();
    for (RankProfile rank : profile.ranks()) {
      writeRank(rank, profile.hostOf(rank), json);
    }
    json.endArray().endObject().flush();
    out.write('\n');
  }

  private static void writeRank(RankProfile rank, String host, JsonWriter json) throws IOException {
    json.beginObject();
    json.name("rank").value(rank.rank());
    json.name("host").value(host);
    json.name("complete").value(rank.complete());
    json.name("seconds").value(toNanosecond(rank.seconds()));
    json.name("mpiSeconds").value(toNanosecond(rank.mpiSeconds()));
    json.name("initSeconds").value(toNanosecond(rank.initSeconds()));
    json.name("finalizeSeconds").value(toNanosecond(rank.finalizeSeconds()));
    json.name("cpuSeconds").value(toNanosecond(rank.usage().cpuSeconds()));
    json.name("cpuWaitSeconds").value(toNanosecond(rank.usage().cpuWaitSeconds()));
    json.name("peakMemoryBytes").value(rank.usage().peakBytes());
    json.name("calls").beginObject();
    for (Map.Entry<String, CallTotals> call : rank.calls().entrySet()) {
      writeCall(call.getValue(), json.name(call.getKey()));
    }
    json.endObject();
    json.name("bytesToPeer").beginObject();
    PeerBytes sent = rank.sent();
    for (int peer = 0; peer < sent.peerCount(); peer++) {
      json.name(String.valueOf(sent.rank(peer))).value(sent.bytes(peer));
    }
    json.endObject().endObject();
  }

  private static void writeCall(CallTotals call, JsonWriter json) throws IOException {
    json.beginObject();
    json.name("count").value(call.count());
    json.name("bytes").value(call.bytes());
    json.name("seconds").value(toNanosecond(call.seconds()));
    json.name("sizes").beginArray();
    for (CallTotals.SizeClass size : call.sizes()) {
      json.beginObject();
      json.name("fromBytes").value(size.fromBytes());
      json.name("count").value(size.count());
      json.name("bytes").value(size.bytes());
      json.name("seconds").value(toNanosecond(size.seconds()));
      json.endObject();
    }
    json.endArray().endObject();
  }

  private static double toNanosecond(double seconds) {
    return Math.round(seconds * 1e9) / 1e9;
  }
}
