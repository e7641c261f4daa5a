package org.jmpirun.launcher.survey;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a host must look up for one of the job's programs.
 *
 * @param words the command to run, or the wrapper around a JVM; none for a plain Java program
 * @param jvm the JVM that the command line names by its path
 * @param folderRequired whether the user named the working folder, so that no other will do
 * @param environment the variables for this program alone
 * @param unset patterns of the job's variables that it doesn't get
 * @param searchPath folders to search for it before the PATH; may be empty
 * @param sent the head's executable, if hosts that lack it are to get a copy
 */
public record ProgramQuery(
    List<String> words,
    Optional<String> jvm,
    String workingFolder,
    boolean folderRequired,
    Map<String, String> environment,
    List<String> unset,
    String searchPath,
    Optional<FileStamp> sent) {}
