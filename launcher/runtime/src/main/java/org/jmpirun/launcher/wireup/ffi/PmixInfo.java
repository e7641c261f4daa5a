package org.jmpirun.launcher.wireup.ffi;

import java.util.List;
import java.util.Optional;

/** A key and its value, the currency of PMIx. */
public record PmixInfo(String key, PmixValue value) {
  private static final int BOOL = 1;
  private static final int SIZE = 4;
  private static final int UINT16 = 13;
  private static final int UINT32 = 14;
  private static final int PROC_RANK = 40;

  public static PmixInfo text(String key, String text) {
    return new PmixInfo(key, new PmixValue.Text(text));
  }

  public static PmixInfo flag(String key) {
    return new PmixInfo(key, new PmixValue.Scalar(BOOL, 1));
  }

  public static PmixInfo size(String key, long size) {
    return new PmixInfo(key, new PmixValue.Scalar(SIZE, size));
  }

  public static PmixInfo uint16(String key, int number) {
    return new PmixInfo(key, new PmixValue.Scalar(UINT16, number));
  }

  public static PmixInfo uint32(String key, int number) {
    return new PmixInfo(key, new PmixValue.Scalar(UINT32, number));
  }

  public static PmixInfo rank(String key, int rank) {
    return new PmixInfo(key, new PmixValue.Scalar(PROC_RANK, rank));
  }

  public static PmixInfo array(String key, List<PmixInfo> infos) {
    return new PmixInfo(key, new PmixValue.Infos(infos));
  }

  public static Optional<PmixValue> find(List<PmixInfo> infos, String key) {
    for (PmixInfo info : infos) {
      if (info.key.equals(key)) {
        return Optional.of(info.value);
      }
    }
    return Optional.empty();
  }
}
