package org.jmpirun.e2e.oracle.cases;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jmpirun.e2e.oracle.model.Element;
import org.jmpirun.e2e.oracle.model.Operation;

/** Draws the cases of one-sided calls for a world of some size. */
public final class OneSidedCases {
  /** Open MPI 5 makes a round trip for each piece of a datatype with gaps. */
  private static final int MAX_PIECES = 2100;

  private static final Set<String> ONE_PIECE = Set.of("PLAIN", "CONTIGUOUS", "SHIFTED", "WHOLE");

  private static final List<Integer> UNITS = List.of(1, 4, 8, 24);

  private final Dealer dealer;
  private final int world;

  public OneSidedCases(long seed, int world) {
    dealer = new Dealer(seed);
    this.world = world;
  }

  /** Every call x kind of window x synchronization. */
  public List<Case> everyForm() {
    List<Case> cases = new ArrayList<>();
    for (OneSidedCall call : OneSidedCall.values()) {
      List<Operation> ops = Stream.of(Operation.values()).filter(call::takes).toList();
      for (WindowKind window : WindowKind.values()) {
        for (Synchronization sync : Synchronization.values()) {
          Operation op = ops.isEmpty() ? Operation.REPLACE : dealer.deal("op", ops);
          cases.add(form(call, window, sync, op, dealer.deal("element", elements(call, op))));
        }
      }
    }
    return cases;
  }

  /** Every operation x every element that it accepts. */
  public List<Case> everyOperation() {
    List<Case> cases = new ArrayList<>();
    for (Operation op : Operation.values()) {
      List<OneSidedCall> calls = Stream.of(OneSidedCall.values()).filter(c -> c.takes(op)).toList();
      for (Element element : Element.values()) {
        if (!calls.isEmpty() && op.accepts(element)) {
          cases.add(
              form(
                  dealer.deal("call", calls),
                  dealer.deal("window", WindowKind.class),
                  dealer.deal("sync", Synchronization.class),
                  op,
                  element));
        }
      }
    }
    return cases;
  }

  /** Every operation x kind of window, on the words that a transport's own atomics can serve. */
  public List<Case> everyAtomic() {
    List<Case> cases = new ArrayList<>();
    for (Operation op : Operation.values()) {
      for (Element element : List.of(Element.INT, Element.LONG, Element.DOUBLE)) {
        if (OneSidedCall.FETCH_AND_OP.takes(op) && op.accepts(element)) {
          for (WindowKind window : WindowKind.values()) {
            Synchronization sync = dealer.deal("sync", Synchronization.class);
            cases.add(form(OneSidedCall.FETCH_AND_OP, window, sync, op, element));
          }
        }
      }
    }
    return cases;
  }

  /** Every kind of window x call, with one element more than fits the libraries' 4 KiB pieces. */
  public List<Case> everyShortTail() {
    List<Case> cases = new ArrayList<>();
    for (WindowKind window : WindowKind.values()) {
      for (OneSidedCall call : List.of(OneSidedCall.ACCUMULATE, OneSidedCall.GET_ACCUMULATE)) {
        Synchronization sync = dealer.deal("sync", Synchronization.class);
        Case drawn = form(call, window, sync, Operation.SUM, Element.LONG);
        cases.add(
            drawn.with("shape", Shape.PLAIN).with("otherShape", Shape.PLAIN).with("elements", 513));
      }
    }
    return cases;
  }

  /** Every kind of window x call, with padded pairs that overfill one of MPICH's 16 KiB cells. */
  public List<Case> everyLongPair() {
    List<Case> cases = new ArrayList<>();
    for (WindowKind window : WindowKind.values()) {
      for (OneSidedCall call :
          List.of(OneSidedCall.PUT, OneSidedCall.GET, OneSidedCall.GET_ACCUMULATE)) {
        Synchronization sync = dealer.deal("sync", Synchronization.class);
        Element pair =
            dealer.deal("pair", List.of(Element.DOUBLE_INT, Element.SHORT_INT, Element.FLOAT_INT));
        Case drawn = form(call, window, sync, Operation.REPLACE, pair);
        cases.add(
            drawn
                .with("shape", Shape.PLAIN)
                .with("otherShape", Shape.PLAIN)
                .with("elements", 2800));
      }
    }
    return cases;
  }

  private static List<Element> elements(OneSidedCall call, Operation op) {
    return Stream.of(Element.values())
        .filter(
            element ->
                switch (call) {
                  case PUT, GET -> true;
                  case COMPARE_AND_SWAP -> element.isInteger() || element == Element.BOOLEAN;
                  default -> op.accepts(element);
                })
        .toList();
  }

  private Case form(
      OneSidedCall call, WindowKind window, Synchronization sync, Operation op, Element element) {
    Case made = new Case().with("oneSided", call).with("window", window).with("sync", sync);
    boolean mayRequest = sync.isPassive() && !call.takesOneElement();
    made.with("request", mayRequest && dealer.flip(call + " request"));
    CommKind comm = dealer.deal("comm", List.of(CommKind.INTRA, CommKind.SHUFFLED));
    made.with("comm", window == WindowKind.SHARED ? CommKind.HOST : comm);
    made.with("ranks", dealer.ranks("ranks", 1, world)).with("target", dealer.below(world));
    made.with("unevenSizes", dealer.flip("sizes"));
    int unit = dealer.deal("unit", UNITS);
    made.with("unit", unit)
        .with("otherUnit", dealer.flip("units") ? unit : dealer.deal("other unit", UNITS));
    // Writes of several ranks to one place must commute, or tell their order by what they fetch.
    boolean mayContend = call != OneSidedCall.PUT && (call.fetches() || op != Operation.REPLACE);
    boolean contended = mayContend && dealer.flip(call + " contended");
    made.with("contended", contended).with("op", op).with("element", element);
    if (call.takesOneElement()) {
      made.with("shape", Shape.PLAIN).with("otherShape", Shape.PLAIN).with("elements", 1);
    } else {
      dealer.shapes(call.name(), made, true);
      int elements = dealer.elements(call + " size", element);
      boolean inOnePiece =
          ONE_PIECE.containsAll(List.of(made.text("shape"), made.text("otherShape")));
      made.with("elements", inOnePiece ? elements : Math.min(elements, MAX_PIECES));
    }
    return made.with("storage", dealer.deal("storage", Storage.EXPOSABLE))
        .with("seed", dealer.below(1000));
  }
}
