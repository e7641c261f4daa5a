package org.jmpirun.launcher.run;

import static org.jmpirun.launcher.options.MpirunOptions.EXEC_AGENT;
import static org.jmpirun.launcher.options.MpirunOptions.INDEX_NAMES;
import static org.jmpirun.launcher.options.MpirunOptions.IN_JOB_FOLDER;
import static org.jmpirun.launcher.options.MpirunOptions.LOCAL_TEMPORARY_FOLDER;
import static org.jmpirun.launcher.options.MpirunOptions.MEMORY_KINDS;
import static org.jmpirun.launcher.options.MpirunOptions.MEMORY_POLICY;
import static org.jmpirun.launcher.options.MpirunOptions.PRELOAD_FILES;
import static org.jmpirun.launcher.options.MpirunOptions.PROCESS_SET;
import static org.jmpirun.launcher.options.MpirunOptions.REMOTE_TEMPORARY_FOLDER;
import static org.jmpirun.launcher.options.MpirunOptions.TEMPORARY_FOLDER;
import static org.jmpirun.launcher.options.MpirunOptions.TOOLS;
import static org.jmpirun.launcher.options.MpirunOptions.TOOL_FILE;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.Sysroot;
import org.jmpirun.base.UserText;
import org.jmpirun.launcher.command.Segment;
import org.jmpirun.launcher.options.Option;
import org.jmpirun.launcher.options.Setting;
import org.jmpirun.launcher.options.Settings;
import org.jmpirun.launcher.plan.MemoryPolicy;
import org.jmpirun.launcher.plan.ProcessOptions;
import org.jmpirun.launcher.plan.RankTool;
import org.jmpirun.launcher.plan.WorkingFiles;
import org.jmpirun.launcher.survey.FileStamp;
import org.jmpirun.launcher.survey.TemporaryFolders;

/** Reads the options about how ranks' processes start, and in what surroundings. */
final class ProcessRequests {
  private static final int TOOL_FILE_MEBIBYTES = 1;

  private ProcessRequests() {}

  static ProcessOptions process(Settings settings, List<Segment> programs) {
    return new ProcessOptions(
        List.of(StringUtils.split(settings.get(EXEC_AGENT).orElse(""))),
        tools(settings),
        settings.isOn(INDEX_NAMES),
        new OutputOptions(settings).mergesStreams(),
        memory(settings),
        settings.get(MEMORY_KINDS),
        programs.stream().map(program -> program.own().get(PROCESS_SET).orElse("")).toList());
  }

  static Optional<MemoryPolicy> memory(Settings settings) {
    Optional<Setting> option = settings.setting(MEMORY_POLICY);
    return option.isPresent()
        ? MemoryPolicy.parse(option.get().text(), option.get().origin().toString())
        : MemoryPolicy.ofIntelVariables(settings.environment());
  }

  static WorkingFiles workingFiles(Settings settings) {
    Map<String, FileStamp> files = new TreeMap<>();
    for (Setting list : settings.inForce(PRELOAD_FILES)) {
      for (String name : StringUtils.split(list.text(), ',')) {
        Path file = Path.of(name);
        FileStamp stamp =
            FileStamp.of(file.toAbsolutePath().normalize().toString(), "")
                .orElseThrow(
                    () ->
                        Refusal.badInput(
                            "cannot read "
                                + name
                                + ", which "
                                + list.origin()
                                + " names. Check the path."));
        FileStamp namesake = files.put(WorkingFiles.copyOf(file), stamp);
        if (namesake != null && !namesake.path().equals(stamp.path())) {
          throw Refusal.badInput(
              "%s would copy %s and %s to one name. Rename one."
                  .formatted(list.origin(), namesake.path(), stamp.path()));
        }
      }
    }
    return new WorkingFiles(settings.isOn(IN_JOB_FOLDER), files);
  }

  static TemporaryFolders temporaryFolders(Settings settings) {
    Optional<String> onHead = folder(settings, LOCAL_TEMPORARY_FOLDER);
    Optional<String> elsewhere = folder(settings, REMOTE_TEMPORARY_FOLDER);
    return new TemporaryFolders(Sysroot.LIVE.hostName(), onHead, elsewhere);
  }

  private static Optional<String> folder(Settings settings, Option<Path> own) {
    return settings
        .get(own)
        .or(() -> settings.get(TEMPORARY_FOLDER))
        .map(folder -> folder.toAbsolutePath().normalize().toString());
  }

  private static List<RankTool> tools(Settings settings) {
    List<RankTool> tools = new ArrayList<>();
    settings
        .setting(TOOLS)
        .ifPresent(list -> addTools(list.text(), list.origin().toString(), tools));
    settings
        .get(TOOL_FILE)
        .ifPresent(
            file -> {
              List<String> lines =
                  UserText.read(file, "tool file", TOOL_FILE_MEBIBYTES).lines().toList();
              for (int i = 0; i < lines.size(); i++) {
                addTools(
                    lines.get(i).replace('\u00A0', ' ').replaceFirst("(^|\\s)#.*", ""),
                    file + ", line " + (i + 1),
                    tools);
              }
            });
    return tools;
  }

  private static void addTools(String list, String origin, List<RankTool> tools) {
    Stream.of(list.split(";", -1))
        .filter(text -> !text.isBlank())
        .forEach(text -> tools.add(RankTool.parse(text, origin)));
  }
}
