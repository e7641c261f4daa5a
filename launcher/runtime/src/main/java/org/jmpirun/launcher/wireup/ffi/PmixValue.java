package org.jmpirun.launcher.wireup.ffi;

import java.util.List;

/** The kinds of {@code pmix_value_t} that MPI libraries and their launcher exchange. */
@SuppressWarnings("ArrayRecordComponent")
public sealed interface PmixValue {
  record Text(String text) implements PmixValue {}

  record Bytes(byte[] bytes) implements PmixValue {}

  /** A flag, an integer or an address, under its {@code pmix_data_type_t}. */
  record Scalar(int type, long bits) implements PmixValue {}

  record Proc(PmixProc proc) implements PmixValue {}

  record Procs(List<PmixProc> procs) implements PmixValue {}

  record Infos(List<PmixInfo> infos) implements PmixValue {}
}
