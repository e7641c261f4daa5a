package org.jmpirun.launcher.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.jmpirun.base.Refusal;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HostFileTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          w.1.test slots=2/w.2.test slots=2/  | w.1.test:2 w.2.test:2
          localhost                           | localhost
          a/b                                 | a b
          localhost/localhost/                | localhost:2
          a/b/a/                              | a:2 b
          a:4/b slots=3/a                     | a:5 b:3
          Node1 SLOTS = 2/node1:1             | Node1:3
          localhost:2/head:1                  | localhost:3
          a max_slots=4/b slots=1 max-slots=8 | a:4 b:1
          a slots=0/b cpu=2                   | b:2
          a cpu_max=3/b max-count=2           | a:3 b:2
          a # first/ # none//b:2#second       | a b:2
          n[08-10,7]:2                        | n08:2 n09:2 n10:2 n7:2
          r[1-2]n[1-2].ib                     | r1n1.ib r1n2.ib r2n1.ib r2n2.ib
          fd00::2/[fd00::3]:4/[fd00::4]       | fd00::2 fd00::3:4 fd00::4
          """)
  void readsBothDialects(String lines, String expected) {
    assertThat(summary(parse(lines.replace('/', '\n')))).isEqualTo(expected);
  }

  @Test
  void aBindingStaysWithItsHost() {
    assertThat(parse("a\nb:2\na:2 binding=user:0+1,2\n"))
        .extracting(Host::binding)
        .containsExactly(Optional.of("user:0+1,2"), Optional.empty());
    assertThatThrownBy(() -> parse("a binding=rr\na binding=core\n"))
        .hasMessageContainingAll("line 2", "two bindings");
  }

  @Test
  void aPortAndAnInterfaceStayWithTheirHost() {
    assertThat(parse("a port=2222\na:2 IFHN=fd00::7\n").getFirst().settings())
        .isEqualTo(new HostSettings(Optional.empty(), Optional.of("2222"), Optional.of("fd00::7")));
    assertThatThrownBy(() -> parse("a port=1\na port=2\n")).hasMessageContaining("two ports");
  }

  @Test
  void openMpisOtherCommentsAreSkipped() {
    assertThat(summary(parse("// x\na /* y\nz */\n# see /etc/*\nb // c\n"))).isEqualTo("a b");
    assertThatThrownBy(() -> parse("/* x\r\n*/\r\nb c")).hasMessageContaining("line 3");
    assertThatThrownBy(() -> parse("a\n/* x\nb\n")).hasMessageContaining("no */");
  }

  @Test
  void aUserIsNoPartOfTheName() {
    assertThat(parse("alice@a slots=2\nb:1 user=bob\n"))
        .extracting(host -> host.user().orElseThrow() + " on " + host.name())
        .containsExactly("alice on a", "bob on b");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          192.0.2.1 worker1    | unexpected word "worker1"
          b slots=two          | "two" is not a slot count
          b:-1                 | "-1" is not a slot count
          b slots              | "slots" needs = and a value
          b:2 slots=3          | disagrees
          b slots=3 max_slots=2| "max_slots" is less
          b ifhn=$(id)         | "$(id)" is not a host name
          b port=-oX           | "-oX" is not a port
          b port=65536         | "65536" is not a port
          -oProxyCommand       | "-oProxyCommand" is not a host name
          b;reboot             | "b;reboot" is not a host name
          $(id)                | "$(id)" is not a host name
          -l@b                 | "-l" is not a user name
          bob@a                | two users, alice and bob
          n[3-1]               | runs backwards
          n[1-3                | lacks a closing bracket
          b:2:3                | neither host:slots nor an IPv6 address
          n[1-100001]          | 100,000 hosts
          n[1-100000]          | 100,000 hosts
          n[1-999][1-999][1-9] | 100,000 hosts
          b:1000000            | 1,000,000 slots
          b:99999999999        | 1,000,000 slots
          """)
  void aBadLineGetsFileLineWordAndForms(String line, String fault) {
    assertThatThrownBy(() -> parse("alice@a\n" + line + "\n"))
        .isInstanceOf(Refusal.class)
        .hasMessageContainingAll("host file f, line 2: ", fault, "host:4, host slots=4");
  }

  @Test
  void aFileWithoutHostsIsRefused() {
    assertThatThrownBy(() -> parse("# none\n\n")).hasMessageContaining("names no host");
  }

  @Test
  void theLimitsThemselvesAreAllowed() {
    assertThat(parse("n[1-100000]:10")).hasSize(100_000);
  }

  @Property(seed = "3", tries = 200)
  void slotsAddUpInAnyDialectAndLayout(
      @ForAll @Size(min = 1, max = 30) List<@IntRange(min = 1, max = 24) Integer> counts) {
    String[] forms = {"h%d:%d\r\n", "\th%d \u00a0slots=%d # x\n\n", "h%d\tSlots = %d\r"};
    StringBuilder text = new StringBuilder();
    counts.forEach(count -> text.append(forms[count % 3].formatted(count % 4, count)));

    List<Host> hosts = parse(text.toString());

    assertThat(hosts)
        .extracting(Host::name)
        .isEqualTo(counts.stream().map(count -> "h" + count % 4).distinct().toList());
    assertThat(hosts.stream().mapToInt(host -> host.slots().orElseThrow()).sum())
        .isEqualTo(counts.stream().mapToInt(count -> count).sum());
  }

  @Property(seed = "3", tries = 3000)
  void anyTextGivesHarmlessNamesOrARefusal(
      @ForAll
          @StringLength(max = 8)
          @Chars({'a', '1', '2', '-', '[', ']', ':', '@', ',', ' ', '=', '\n', '$', '\'', '%'})
          String text) {
    try {
      for (Host host : parse(text)) {
        assertThat(host.name()).matches("[\\w:][\\w:.-]*");
        assertThat(host.user().or(() -> Optional.of("u")).get()).matches("\\w[\\w@.-]*");
      }
    } catch (Refusal refusal) {
      assertThat(refusal).hasMessageContaining("Accepted forms");
    }
  }

  private static List<Host> parse(String text) {
    ThisHost head = new ThisHost("head");
    return HostFile.parse(text, "host file f", head, new RelativeHosts(List.of(), "nothing", head))
        .hosts();
  }

  private static String summary(List<Host> hosts) {
    return hosts.stream()
        .map(h -> h.name() + (h.slots().isPresent() ? ":" + h.slots().getAsInt() : ""))
        .collect(Collectors.joining(" "));
  }
}
