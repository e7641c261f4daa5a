package org.jmpirun.launcher.wireup;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;

/** Collects the lines of a PMI-1 spawn: a block for each program, from mcmd=spawn to endcmd. */
final class Pmi1Spawn {
  private final List<SpawnedProgram> programs = new ArrayList<>();
  private final Map<String, String> fields = new HashMap<>();

  /** Returns the programs when the last block has ended, and is then ready for another spawn. */
  Optional<List<SpawnedProgram>> add(String line) {
    if (!line.equals("endcmd")) {
      fields.put(StringUtils.substringBefore(line, '='), StringUtils.substringAfter(line, '='));
      return Optional.empty();
    }
    programs.add(program());
    boolean last = number("spawnssofar") >= number("totspawns");
    fields.clear();
    if (!last) {
      return Optional.empty();
    }
    List<SpawnedProgram> all = List.copyOf(programs);
    programs.clear();
    return Optional.of(all);
  }

  private SpawnedProgram program() {
    List<String> arguments = new ArrayList<>();
    while (fields.containsKey("arg" + (arguments.size() + 1))) {
      arguments.add(fields.get("arg" + (arguments.size() + 1)));
    }
    Map<String, String> info = pairs("info");
    String command = fields.getOrDefault("execname", "");
    String hosts = info.getOrDefault("host", info.getOrDefault("hosts", ""));
    return new SpawnedProgram(
        command,
        arguments,
        info.getOrDefault("wdir", ""),
        Map.of(),
        number("nprocs"),
        SpawnedProgram.hostsIn(hosts),
        info.getOrDefault("path", ""),
        pairs("preput"));
  }

  private Map<String, String> pairs(String kind) {
    Map<String, String> pairs = new HashMap<>();
    for (int i = 0; fields.containsKey(kind + "_key_" + i); i++) {
      pairs.put(fields.get(kind + "_key_" + i), fields.getOrDefault(kind + "_val_" + i, ""));
    }
    return pairs;
  }

  private int number(String name) {
    return NumberUtils.toInt(fields.get(name), 0);
  }
}
