package org.jmpirun.e2e.oracle.cases;

import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jmpirun.e2e.oracle.model.Element;
import org.jmpirun.e2e.oracle.model.Operation;

/** Draws the cases of collectives for a world of some size. */
public final class CollectiveCases {
  private final Dealer dealer;
  private final int world;
  private final boolean promised;

  /**
   * @param promised whether to keep to commutative operations and like datatypes
   */
  public CollectiveCases(long seed, int world, boolean promised) {
    dealer = new Dealer(seed);
    this.world = world;
    this.promised = promised;
  }

  /** Every call x kind of communicator x blocking or not x in place or not. */
  public List<Case> everyForm() {
    List<Case> cases = new ArrayList<>();
    for (CollectiveCall call : CollectiveCall.values()) {
      for (CommKind comm : call.communicators()) {
        cases.addAll(forms(call, comm, true));
        if (call != CollectiveCall.REDUCE_LOCAL) {
          cases.addAll(forms(call, comm, false));
        }
      }
    }
    return cases;
  }

  /** A call in the forms that tuning rules reach: blocking, in place or not, within one group. */
  public List<Case> tunedForms(CollectiveCall call) {
    return Stream.of(CommKind.INTRA, CommKind.SHUFFLED)
        .flatMap(comm -> forms(call, comm, true).stream())
        .toList();
  }

  /**
   * Every call that has a root x in place or not x root x long on the world or middling on a
   * shuffled world, with predefined types. That is where libraries take their hierarchical paths.
   */
  public List<Case> everyRoot() {
    List<Case> cases = new ArrayList<>();
    for (CollectiveCall call : CollectiveCall.values()) {
      int most = call.reduces() || call == CollectiveCall.BCAST ? 70_000 : 9000;
      for (int root = 0; root < world && call.hasRoot(); root++) {
        for (int elements : List.of(300, most)) {
          CommKind comm = elements == most ? CommKind.INTRA : CommKind.SHUFFLED;
          for (Case made : forms(call, comm, true)) {
            made.with("ranks", world).with("root", root).with("elements", elements);
            made.with("element", Element.LONG).with("shape", Shape.PLAIN);
            cases.add(
                call.reduces()
                    ? made.with("op", Operation.SUM)
                    : made.with("otherShape", Shape.PLAIN));
          }
        }
      }
    }
    return cases;
  }

  /** Every predefined operation x every element that it accepts, on long enough vectors. */
  public List<Case> everyOperation() {
    List<CollectiveCall> calls =
        Stream.of(CollectiveCall.values()).filter(CollectiveCall::reduces).toList();
    List<Case> cases = new ArrayList<>();
    for (Operation op : Operation.values()) {
      for (Element element : Element.values()) {
        if (op.accepts(element) && !op.isUsers() && !op.isOneSidedOnly()) {
          CollectiveCall call = dealer.deal("call", calls);
          boolean blocking = call == CollectiveCall.REDUCE_LOCAL || dealer.flip("blocking");
          Case made = form(call, CommKind.INTRA, blocking, false).with("ranks", world);
          made.with("element", element).with("op", op).with("shape", Shape.PLAIN);
          made.with("storage", dealer.deal("storage", Storage.NATIVE));
          cases.add(made.with("elements", 131 * world + dealer.below(64)));
        }
      }
    }
    return cases;
  }

  private List<Case> forms(CollectiveCall call, CommKind comm, boolean blocking) {
    Case apart = form(call, comm, blocking, false);
    return call.hasInPlaceForm() && comm != CommKind.INTER
        ? List.of(apart, form(call, comm, blocking, true))
        : List.of(apart);
  }

  private Case form(CollectiveCall call, CommKind comm, boolean blocking, boolean inPlace) {
    int ranks = dealer.ranks(call + " ranks", comm == CommKind.INTER ? 2 : 1, world);
    Case made = new Case().with("call", call).with("blocking", blocking).with("inPlace", inPlace);
    made.with("comm", comm).with("ranks", ranks);
    if (comm == CommKind.CARTESIAN) {
      made.with("grid", grid(ranks));
    } else if (comm != CommKind.INTRA) {
      made.with("variant", dealer.below(3));
    }
    if (call.hasRoot() || call == CollectiveCall.BARRIER) {
      made.with("root", dealer.deal(call + " root", IntStream.range(0, ranks).boxed().toList()));
    }
    if (call != CollectiveCall.BARRIER) {
      addData(made, call);
      boolean anyStorage = blocking && call != CollectiveCall.ALLTOALLW;
      List<Storage> storages = anyStorage ? List.of(Storage.values()) : Storage.NATIVE;
      Storage storage = dealer.deal(call + " storage", storages);
      // An array of integers that is reduced as floating-point numbers is a mistake, and refused.
      boolean mistaken =
          storage == Storage.OTHER_ARRAY
              && call.reduces()
              && made.choice("element", Element.class).carrier().isFloating();
      made.with("storage", mistaken ? Storage.ARRAY : storage);
    }
    return made.with("seed", dealer.below(1000));
  }

  private void addData(Case made, CollectiveCall call) {
    Element element;
    if (call.reduces()) {
      Operation op = operation(call);
      element = dealer.deal("element", Stream.of(Element.values()).filter(op::accepts).toList());
      // The standard defines predefined operations on predefined datatypes only.
      made.with("op", op)
          .with("shape", op.isUsers() ? dealer.deal(call + " shape", Shape.class) : Shape.PLAIN);
    } else {
      element = dealer.deal(call + " element", Element.class);
      dealer.shapes(call.name(), made, !promised);
      made.with("byRank", dealer.flip(call + " byRank"));
    }
    int elements = dealer.elements(call + " size", element);
    // The vector of a reduce-scatter is up to a dozen times as long.
    boolean scatters = call.name().startsWith("REDUCE_SCATTER");
    made.with("element", element)
        .with("elements", scatters ? Math.min(elements, 20_000) : elements);
  }

  private Operation operation(CollectiveCall call) {
    if (dealer.flip(call + " user's")) {
      boolean commutative = promised || dealer.deal(call + " order", List.of(true, false, false));
      return commutative ? Operation.USER_SUM : Operation.USER_COMPOSE;
    }
    return dealer.deal(call + " op", List.copyOf(EnumSet.range(Operation.MAX, Operation.MAXLOC)));
  }

  /** Dimensions such as {@code 2px1x3p}, where p marks a periodic one. */
  private String grid(int ranks) {
    StringJoiner grid = new StringJoiner("x");
    int left = ranks;
    for (int more = dealer.below(3); more >= 0; more--) {
      int rest = left;
      List<Integer> divisors =
          IntStream.rangeClosed(1, rest).filter(d -> rest % d == 0).boxed().toList();
      int length = more == 0 ? rest : dealer.deal("dimension", divisors);
      grid.add(length + dealer.deal("periodic " + length, List.of("p", "p", "")));
      left /= length;
    }
    return grid.toString();
  }
}
