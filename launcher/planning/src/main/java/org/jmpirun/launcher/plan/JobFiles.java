package org.jmpirun.launcher.plan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jmpirun.launcher.plan.ProgramRequest.ClassPathEntry;
import org.jmpirun.launcher.survey.FileStamp;
import org.jmpirun.launcher.survey.HostSurvey;

/** Collects the files that one host must have in the job's folder. */
final class JobFiles {
  private final HostSurvey host;
  private final Map<String, String> written = new TreeMap<>();
  private final Map<String, String> sent = new TreeMap<>();

  JobFiles(HostSurvey host) {
    this.host = host;
  }

  /** Returns the file's path on the host. */
  String write(String name, String content) {
    written.put(pathOf(name), content);
    return pathOf(name);
  }

  /** Returns the copy's path on the host. */
  String send(String name, String source) {
    sent.put(pathOf(name), source);
    return pathOf(name);
  }

  /** Returns the copy's path on the host. */
  String sendProgram(FileStamp program) {
    return send("sent" + program.path(), program.path());
  }

  /** Sends a file of {@code --preload-files}, unless it is where all the programs look for it. */
  void preload(String name, FileStamp source, List<ProgramPlan> programs) {
    if (WorkingFiles.isArchive(source)) {
      send(WorkingFiles.ARCHIVES + "/" + name, source.path());
      return;
    }
    boolean inPlace =
        !host.unseenFiles().contains(source.path())
            && programs.stream()
                .allMatch(program -> source.path().equals(program.workingFolder() + "/" + name));
    if (!inPlace) {
      send(WorkingFiles.PRELOADED + "/" + name, source.path());
    }
  }

  /**
   * The program's command, with a class path that this host can read.
   *
   * @param otherFolder whether ranks start in another folder, where relative entries mean nothing
   */
  JavaCommand localize(ProgramRequest.Java program, String name, boolean otherFolder) {
    boolean seesAll = program.classPath().stream().noneMatch(this::isUnseen);
    JavaCommand command = program.command();
    if (program.classPath().isEmpty()
        || (seesAll && !otherFolder && program.compiledJar().isEmpty())) {
      return command;
    }
    List<String> entries = new ArrayList<>();
    program.compiledJar().ifPresent(jar -> entries.add(write(name + ".jar", jar)));
    for (ClassPathEntry entry : program.classPath()) {
      String path = entry.file().map(FileStamp::path).orElse(entry.word());
      // The copies keep their layout, so that manifests and programs find their neighbours.
      entries.add(isUnseen(entry) ? send("sent" + path, path) : path);
    }
    return new JavaCommand(
        command.options(), Optional.of(String.join(":", entries)), command.entry());
  }

  Map<String, String> written() {
    return Collections.unmodifiableMap(written);
  }

  Map<String, String> sent() {
    return Collections.unmodifiableMap(sent);
  }

  private boolean isUnseen(ClassPathEntry entry) {
    return entry.file().filter(file -> host.unseenFiles().contains(file.path())).isPresent();
  }

  private String pathOf(String name) {
    return host.jobFolder() + "/" + name;
  }
}
