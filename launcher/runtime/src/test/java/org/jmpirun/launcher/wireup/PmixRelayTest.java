package org.jmpirun.launcher.wireup;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.base.ffi.CCallback;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.wireup.ffi.PmixProc;
import org.jmpirun.launcher.wireup.ffi.PmixReply;
import org.junit.jupiter.api.Test;

class PmixRelayTest {
  private static final int PMIX_ERROR = -1;

  @Test
  void requestsOfAnEarlierAttemptsRankFailWithoutReachingTheHead() {
    List<ToHead> sent = new ArrayList<>();
    List<Integer> statuses = new ArrayList<>();
    long callback = CCallback.pointer(arguments -> statuses.add((int) arguments[0]) ? 0 : 1);
    PmixRelay relay = new PmixRelay(new Namespaces("now"), new HeadRequests(sent::add), null, null);
    PmixProc earlier = new Namespaces("before").proc(new RankId(0, 0));

    relay.publish(earlier, List.of(), new PmixReply.Status(callback, 0));
    relay.unpublish(earlier, List.of(), new PmixReply.Status(callback, 0));
    relay.spawn(earlier, List.of(), List.of(), new PmixReply.Spawn(callback, 0));

    assertThat(statuses).containsExactly(PMIX_ERROR, PMIX_ERROR, PMIX_ERROR);
    assertThat(sent).isEmpty();
  }
}
