package org.jmpirun.tuning.file;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * One section of a library's raw transport settings.
 *
 * @param ranks the sizes of the jobs that get them
 * @param settings by the library's own name, in lower case and without its variables' prefix
 */
public record Transport(Layer layer, Range ranks, Map<String, String> settings) {
  /** Settings that choose hardware, code or algorithms, which a tuning file must leave alone. */
  private static final List<String> CHOOSING_WORDS =
      List.of(
          ("base coll device devices dir directory exclude exclusivity file filename include"
                  + " library log modules netmod nic path prefix priority provider tls")
              .split(" ", -1));

  public Transport withRanks(Range other) {
    return new Transport(layer, other, settings);
  }

  /** A library that has a section of its own. */
  public enum Layer {
    OPENMPI("OMPI_MCA_", "btl_ pml_ mtl_ osc_ smsc_"),
    MPICH("MPIR_CVAR_", "ch4_ ch3_ nemesis_"),
    INTEL("I_MPI_", "shm_ ofi_"),
    UCX("UCX_", "rndv_ zcopy_ bcopy_ seg_ tm_ max_ mm_ posix_ sysv_ cma_ tcp_ ib_ rc_ dc_ ud_");

    private final String variablePrefix;
    private final String keyStarts;

    Layer(String variablePrefix, String keyStarts) {
      this.variablePrefix = variablePrefix;
      this.keyStarts = keyStarts;
    }

    public String variable(String key) {
      return variablePrefix + (this == OPENMPI ? key : key.toUpperCase(Locale.ROOT));
    }

    /** People paste the whole variable's name. */
    String withoutPrefix(String key) {
      boolean prefixed = key.regionMatches(true, 0, variablePrefix, 0, variablePrefix.length());
      return prefixed ? key.substring(variablePrefix.length()) : key;
    }

    List<String> keyStarts() {
      return List.of(keyStarts.split(" ", -1));
    }

    boolean allows(String key) {
      return keyStarts().stream().anyMatch(key::startsWith)
          && key.chars().allMatch(c -> c == '_' || (c < 128 && Character.isLetterOrDigit(c)))
          && Stream.of(key.split("_", -1)).noneMatch(CHOOSING_WORDS::contains);
    }

    /** The name of its section. */
    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
