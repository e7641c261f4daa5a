package org.jmpirun.launcher.agent;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jmpirun.base.Exhaustion;
import org.jmpirun.base.IoFailures;
import org.jmpirun.base.Plural;
import org.jmpirun.base.RawPaths;
import org.jmpirun.base.RawText;
import org.jmpirun.base.Refusal;
import org.jmpirun.base.ThisProcess;
import org.jmpirun.base.ThreadOwner;
import org.jmpirun.launcher.loop.EventLoop;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.plan.WorkingFiles;
import org.jmpirun.launcher.posix.OpenFiles;
import org.jmpirun.launcher.posix.ffi.Processes;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.recorder.HostRecorder;
import org.jmpirun.launcher.recorder.Recording;
import org.jmpirun.launcher.survey.HostSurvey;
import org.jmpirun.launcher.survey.HostSurveyor;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.launcher.wireup.PmixLibrary;
import org.jmpirun.providers.mpi.MpiInstallation;
import org.jspecify.annotations.Nullable;

/** The job's folders on this host, the files in them, and the keeper that will remove them. */
final class HostJob implements Agent.JobResources {
  /** Its stdout, its stderr and its connection to the wire-up. */
  static final int FILES_PER_RANK = 3;

  private final Map<String, String> environment = ThisProcess.environment();
  private JobFolders folders = JobFolders.choose(environment);
  private final EventLoop loop;
  private final ThreadOwner threads;
  private final Consumer<AgentEvent> head;
  private final DirectOutput direct;
  private final Consumer<Keeper> onKeeper;
  private final PmixLibrary pmix = new PmixLibrary();
  private Optional<MpiInstallation> mpi = Optional.empty();
  private @Nullable Keeper keeper;
  private @Nullable PreloadedFiles preloaded;

  HostJob(
      EventLoop loop,
      ThreadOwner threads,
      Consumer<AgentEvent> head,
      DirectOutput direct,
      Consumer<Keeper> onKeeper) {
    this.loop = loop;
    this.threads = threads;
    this.head = head;
    this.direct = direct;
    this.onKeeper = onKeeper;
  }

  /**
   * The keeper takes native calls, so it starts after the survey, while those are being linked.
   * Only the GPU probe needs it first, since that writes into the job's folder.
   */
  @Override
  public HostSurvey survey(SurveyRequest request) {
    if (keeper == null) {
      folders = request.temporaryFolders().onThisHost().map(folders::movedTo).orElse(folders);
    }
    if (request.gpus().isPresent()) {
      createFolders();
    }
    HostSurvey survey = HostSurveyor.survey(request, folders.files());
    mpi = survey.mpi().installation();
    createFolders();
    return survey;
  }

  @Override
  public void write(Order.FilePiece piece) {
    Path file = folders.files().resolve(piece.path()).normalize();
    try {
      if (!file.startsWith(folders.files().normalize())) {
        throw new IOException(piece.path() + " is outside the job's folder");
      }
      if (!piece.first()) {
        Files.write(file, piece.bytes(), StandardOpenOption.APPEND);
        return;
      }
      Files.createDirectories(file.resolveSibling(""));
      Files.write(file, piece.bytes());
      if (piece.executable()) {
        Files.setPosixFilePermissions(file, PosixFilePermissions.fromString("rwx------"));
      }
    } catch (IOException e) {
      throw cannotPrepare(e);
    }
  }

  @Override
  public Agent.AttemptResources prepareAttempt(Order.Start start) {
    int ranks = start.plan().ranks().size();
    OpenFiles.require(FILES_PER_RANK * ranks + start.inputRanks().size(), Plural.of(ranks, "rank"));
    start
        .plan()
        .writtenFiles()
        .forEach(
            (path, text) -> write(new Order.FilePiece(path, false, true, RawText.encode(text))));
    if (preloaded == null) {
      preload(start.plan());
    }
    try {
      if (start.restarts() > 0) {
        folders.emptySharedMemory();
      }
      RankCommands commands = new RankCommands(start, folders, withHome());
      Optional<HostRecorder> recorder =
          start.recording() == Recording.OFF
              ? Optional.empty()
              : Optional.of(HostRecorder.open(folders.sharedMemory().orElse(folders.files()), mpi));
      return new HostAttempt(
          start,
          commands,
          folders.files(),
          recorder,
          pmix,
          createFolders(),
          loop,
          threads,
          head,
          direct);
    } catch (IOException e) {
      throw cannotPrepare(e);
    }
  }

  @Override
  public void close() {
    pmix.close();
    if (preloaded != null) {
      preloaded.removeUnchanged();
    }
    if (keeper != null) {
      keeper.close();
    }
  }

  private void preload(HostPlan plan) {
    Path received = folders.files().resolve(WorkingFiles.PRELOADED);
    PreloadedArchives.unpack(folders.files().resolve(WorkingFiles.ARCHIVES), received);
    PreloadedFiles files = new PreloadedFiles(received);
    preloaded = files;
    plan.programs().stream()
        .filter(program -> !program.executable().isEmpty())
        .forEach(program -> files.copyTo(RawPaths.of(program.workingFolder())));
  }

  /**
   * libpmix crashes, here and in the ranks, where neither HOME nor the passwd file names a home.
   */
  private Map<String, String> withHome() {
    if (environment.containsKey("HOME") || !System.getProperty("user.home").equals("?")) {
      return environment;
    }
    Map<String, String> variables = new HashMap<>(environment);
    variables.put("HOME", folders.files().toString());
    Processes.setVariable("HOME", folders.files().toString());
    return variables;
  }

  /** The keeper comes first, so that no folder is ever without one. */
  private Keeper createFolders() {
    if (keeper == null) {
      keeper = new Keeper(folders, environment, threads);
      onKeeper.accept(keeper);
      folders.create();
    }
    return keeper;
  }

  private Refusal cannotPrepare(IOException failure) {
    return Refusal.cannotLaunch(
        "cannot prepare the job in "
            + folders.files().getParent()
            + ": "
            + IoFailures.reason(failure)
            + ". "
            + Exhaustion.cureFor(failure).orElse("Name another folder in TMPDIR."));
  }
}
