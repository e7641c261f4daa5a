package org.jmpirun.launcher.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.jmpirun.launcher.command.CommandLines.jmpirun;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.net.Inet4Address;
import java.net.NetworkInterface;
import java.util.Map;
import java.util.Optional;
import org.jmpirun.launcher.hosts.HostOptions;
import org.jmpirun.launcher.scheduler.Allocations;
import org.junit.jupiter.api.Test;

class NamedAddressesTest {
  @Test
  void aSchedulersAgentsCallTheAddressThatLocalhostNames() throws IOException {
    Optional<String> own =
        NetworkInterface.networkInterfaces()
            .flatMap(NetworkInterface::inetAddresses)
            .filter(address -> address instanceof Inet4Address && !address.isLoopbackAddress())
            .map(address -> address.getHostAddress())
            .findFirst();
    assumeTrue(own.isPresent(), "this machine has no network");

    assertThat(network("--iface ib0 -localhost " + own.get())).contains(own.get() + "/32");
  }

  @Test
  void aLoopbackAddressIsOfNoUseToThem() {
    assertThat(network("-localhost 127.0.1.1")).isEmpty();
    assertThat(network("-localhost 127.0.1.1 --iface ib0")).contains("ib0");
  }

  private static Optional<String> network(String flags) {
    Map<String, String> lsf = Map.of("LSB_JOBID", "1", "LSB_MCPU_HOSTS", "x 1 y 1");
    return NamedAddresses.ofHead(
        jmpirun(flags).flags(), Allocations.resolve(HostOptions.NONE, lsf));
  }
}
