package org.jmpirun.providers.select;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.jmpirun.providers.select.Hosts.net;
import static org.jmpirun.providers.select.InterfaceLimit.OPEN_MPI_EXCLUDE;
import static org.jmpirun.providers.select.InterfaceLimit.OPEN_MPI_INCLUDE;

import java.util.stream.Collectors;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.jmpirun.providers.fabric.NetInterface;
import org.junit.jupiter.api.Test;

class SharedNetworkTest {
  private static final NetInterface DOCKER = net("docker0", "172.17.0.1/16", 100);

  private static Hosts twoNetworks() {
    return new Hosts(Hosts.OPEN_MPI)
        .hostOn(net("eth0", "10.0.0.1/24", 1), net("ens1", "10.1.0.1/24", 25), DOCKER)
        .hostOn(DOCKER, net("eth0", "10.0.0.2/24", 1), net("ens2", "10.1.0.2/24", 25));
  }

  @Test
  void theFastestCommonSubnetWinsUnderEachHostsOwnName() {
    ProviderChoice choice = twoNetworks().choose("tcp");
    assertThat(choice.transport()).endsWith("ens1, ens2 (10.1.0.0/24), 25 Gbit/s");
    assertThat(choice.variables(1)).containsEntry(OPEN_MPI_INCLUDE, "ens2");
  }

  @Test
  void anAddressThatEveryHostHasIsNoSharedNetwork() {
    NetInterface internal = net("usb0", "192.168.7.1/24", 0);
    Hosts hosts =
        new Hosts(Hosts.INTEL)
            .hostOn(internal, net("eth0", "10.0.0.1/24", 1))
            .hostOn(internal, net("eth0", "10.0.9.2/24", 1));
    assertThat(hosts.choose("tcp").transport()).endsWith("eth0 (routed), 1 Gbit/s");
  }

  @Test
  void aBridgeIsDemotedButNotBanned() {
    NetInterface first = net("virbr0", "192.168.122.1/24", 10);
    NetInterface second = net("virbr0", "192.168.122.2/24", 10);
    assertThat(new Hosts(Hosts.INTEL).hostOn(first).hostOn(second).choose("tcp").variables(0))
        .containsEntry("FI_TCP_IFACE", "virbr0");
    Hosts hosts =
        new Hosts(Hosts.INTEL)
            .hostOn(first, net("eth0", "10.0.0.1/24", 1))
            .hostOn(second, net("eth0", "10.0.0.2/24", 1));
    assertThat(hosts.choose("tcp").variables(0)).containsEntry("FI_TCP_IFACE", "eth0");
  }

  @Test
  void ifaceTakesANameOrASubnetWhoeverChoosesTheTransport() {
    assertThat(twoNetworks().iface("eth0").choose("tcp").transport())
        .endsWith("eth0 (10.0.0.0/24), 1 Gbit/s");
    assertThat(twoNetworks().iface("10.0.0.0/16").choose("native").variables(0))
        .containsEntry(OPEN_MPI_INCLUDE, "eth0");
  }

  @Test
  void aHostThatLacksTheIfaceIsNamedWithWhatItHas() {
    for (String provider : new String[] {"auto", "tcp", "native"}) {
      assertThatThrownBy(() -> twoNetworks().iface("ens1").choose(provider))
          .hasMessageContaining(
              "n2: --iface ens1 leaves none of its interfaces (docker0 172.17.0.0/16, eth0 10.0.0.0/24, ens2 10.1.0.0/24)");
    }
    assertThatThrownBy(() -> twoNetworks().iface("10.0.0/33").choose("tcp"))
        .hasMessageContaining("is not a subnet");
  }

  @Test
  void openMpisOwnFiltersStandAndTheOppositeIsNeverSet() {
    ProviderChoice included = twoNetworks().env(OPEN_MPI_INCLUDE, "eth0").choose("auto");
    ProviderChoice excluded = twoNetworks().env(OPEN_MPI_EXCLUDE, "lo,10.1.0.0/16").choose("auto");
    assertThat(included.transport())
        .isEqualTo(excluded.transport())
        .endsWith("eth0 (10.0.0.0/24), 1 Gbit/s");
    assertThat(included.variables(0)).doesNotContainKeys(OPEN_MPI_INCLUDE, OPEN_MPI_EXCLUDE);
    assertThat(excluded.variables(0)).doesNotContainKeys(OPEN_MPI_INCLUDE, OPEN_MPI_EXCLUDE);
  }

  @Test
  void loopbackJoinsHostsOnlyWhereNothingElseIsNamed() {
    assertThat(twoNetworks().iface("lo").choose("tcp").transport()).endsWith("lo (one machine)");
    assertThat(twoNetworks().iface("lo,eth0").choose("tcp").transport()).contains("on eth0");
  }

  @Test
  void hostsWithNothingButLoopbackAreOneMachine() {
    assertThat(new Hosts(Hosts.OPEN_MPI).hostOn().hostOn().choose("auto").variables(1))
        .containsEntry(OPEN_MPI_INCLUDE, "lo");
  }

  @Test
  void soAreHostsWithTheSameAddresses() {
    NetInterface same = net("eth0", "10.0.0.1/24", 1);
    assertThat(new Hosts(Hosts.OPEN_MPI).hostOn(same).hostOn(same).choose("auto").variables(1))
        .containsEntry(OPEN_MPI_INCLUDE, "lo");
  }

  @Property
  void anAddressIsOnItsOwnSubnetAndOneWithAnotherPrefixIsNot(
      @ForAll int address, @ForAll @IntRange(min = 1, max = 32) int length) {
    String subnet = net("eth0", dotted(address) + "/" + length, 1).subnets().getFirst();
    assertThat(subnet).isEqualTo(dotted(address >>> (32 - length) << (32 - length)) + "/" + length);
    assertThat(net("eth0", dotted(address ^ (1 << (32 - length))) + "/" + length, 1).subnets())
        .doesNotContain(subnet);
  }

  private static String dotted(int address) {
    return IntStream.of(24, 16, 8, 0)
        .mapToObj(shift -> String.valueOf((address >>> shift) & 255))
        .collect(Collectors.joining("."));
  }
}
