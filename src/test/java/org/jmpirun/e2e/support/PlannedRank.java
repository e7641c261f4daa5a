package org.jmpirun.e2e.support;

import com.google.gson.Gson;
import com.google.gson.JsonParser;
import java.util.List;

/** A rank as {@code --json} prints it. */
public record PlannedRank(String host, List<Integer> cpus, List<Integer> gpus) {
  /** Runs a command that has {@code --json}, and expects it to succeed. */
  public static List<PlannedRank> of(Command dryRun) {
    return of(dryRun.run());
  }

  public static List<PlannedRank> of(Result dryRun) {
    String json = dryRun.succeeded().out();
    return List.of(
        new Gson()
            .fromJson(
                JsonParser.parseString(json).getAsJsonObject().get("ranks"), PlannedRank[].class));
  }
}
