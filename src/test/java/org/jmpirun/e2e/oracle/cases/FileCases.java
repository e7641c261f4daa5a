package org.jmpirun.e2e.oracle.cases;

import java.util.ArrayList;
import java.util.List;
import org.jmpirun.e2e.oracle.model.Element;

/** Draws the cases of files for a world of some size. Each writes a file and reads it back. */
public final class FileCases {
  private static final List<String> REPRESENTATIONS = List.of("native", "internal", "external32");

  private final Dealer dealer;
  private final int world;

  public FileCases(long seed, int world) {
    dealer = new Dealer(seed);
    this.world = world;
  }

  /** Every call x form x data representation x kind of view. */
  public List<Case> everyForm() {
    List<Case> cases = new ArrayList<>();
    for (FileCall call : FileCall.values()) {
      for (FileCall.Form form : call.forms()) {
        for (String representation : REPRESENTATIONS) {
          for (ViewKind view : ViewKind.values()) {
            // A shared pointer needs the same view on all ranks.
            if (view != ViewKind.STRIPES || !call.sharesPointer()) {
              cases.add(form(call, form, representation, view));
            }
          }
        }
      }
    }
    return cases;
  }

  private Case form(FileCall call, FileCall.Form form, String representation, ViewKind view) {
    Case made = new Case().with("file", call).with("form", form).with("datarep", representation);
    made.with("view", view)
        .with("comm", dealer.deal("comm", List.of(CommKind.INTRA, CommKind.SHUFFLED)));
    Element element = dealer.deal(representation + " element", Element.class);
    made.with("ranks", dealer.ranks("ranks", 1, world)).with("element", element);
    dealer.shapes(representation, made, true);
    made.with("elements", dealer.elements(representation + " size", element));
    made.with("pastEnd", dealer.deal(call + " past end", List.of(false, false, true)));
    List<Storage> storages =
        form == FileCall.Form.REQUEST ? Storage.NATIVE : List.of(Storage.values());
    return made.with("storage", dealer.deal("storage", storages)).with("seed", dealer.below(1000));
  }
}
