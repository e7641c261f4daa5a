package org.jmpirun.bench.scale;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import org.jmpirun.launcher.model.RankId;
import org.jmpirun.launcher.plan.HostPlan;
import org.jmpirun.launcher.protocol.AgentEvent;
import org.jmpirun.launcher.protocol.EncodedMessage;
import org.jmpirun.launcher.protocol.Order;
import org.jmpirun.launcher.protocol.Protocol;
import org.jmpirun.launcher.survey.SurveyRequest;
import org.jmpirun.launcher.transport.Channel;
import org.jmpirun.launcher.transport.Link;
import org.jmpirun.launcher.wireup.Exchange;
import org.jmpirun.launcher.wireup.ToHead;
import org.jmpirun.launcher.wireup.ToHost;
import org.jspecify.annotations.Nullable;

/**
 * Says all that an agent says for an MPI job, with no processes behind it: a survey, the ranks'
 * wire-up, a line from each rank, and the exits.
 */
final class SimulatedHost implements Protocol.Peer<Order> {
  private static final Map<SurveyRequest, EncodedMessage> SURVEYS = new ConcurrentHashMap<>();

  private final Link link;
  private final Scenario scenario;
  private final Semaphore ended = new Semaphore(0);
  private @Nullable SimulatedRanks running;
  private boolean mayPrint;

  SimulatedHost(Channel channel, Scenario scenario) {
    this.scenario = scenario;
    link = Protocol.linkToHead(channel, this);
  }

  void serve() {
    link.start();
    ended.acquireUninterruptibly();
  }

  @Override
  public void received(Order order) {
    switch (order) {
      case Order.Survey(SurveyRequest request) ->
          SURVEYS.computeIfAbsent(request, SimulatedHost::survey).sendOver(link);
      case Order.Start start -> start(start.plan());
      case Order.Wireup(ToHost message) when running != null -> running.receive(message);
      case Order.Credit _ -> mayPrint = true;
      case Order.Finish _, Order.Abandon _ ->
          send(new AgentEvent.Finished(Optional.empty(), 0, List.of()));
      default -> {}
    }
    if (mayPrint && running != null && running.haveFinalized()) {
      running.ranks.forEach(this::exit);
      running = null;
    }
  }

  @Override
  public void lost(String reason) {
    ended.release();
  }

  private static EncodedMessage survey(SurveyRequest request) {
    return EncodedMessage.of(new AgentEvent.Surveyed(SimulatedSurvey.of(request)));
  }

  private void start(HostPlan plan) {
    running =
        switch (scenario) {
          case PMIX -> new PmixRanks(plan, this::tell, !Exchange.isLarge(plan.world()));
          case COLLECT -> new PmixRanks(plan, this::tell, true);
          case PMI1, WRAPPED -> new Pmi1Ranks(plan, this::tell);
        };
    send(new AgentEvent.Started(running.ranks));
    send(new AgentEvent.Joined(0));
    running.init();
  }

  private void exit(int rank) {
    RankId id = new RankId(0, rank);
    byte[] line = ("hello from rank " + rank + "\n").getBytes(US_ASCII);
    send(new AgentEvent.Output(id, AgentEvent.Stream.STDOUT, line));
    send(new AgentEvent.Exited(id, 0, 0, AgentEvent.Progress.FINALIZED));
  }

  private void tell(ToHead message) {
    send(new AgentEvent.Wireup(message));
  }

  private void send(AgentEvent event) {
    EncodedMessage.of(event).sendOver(link);
  }
}
