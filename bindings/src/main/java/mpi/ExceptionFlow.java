package mpi;

import java.io.IOException;
import java.io.InputStream;
import java.lang.StackWalker.StackFrame;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeElement;
import java.lang.classfile.Instruction;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.Opcode;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.instruction.BranchInstruction;
import java.lang.classfile.instruction.ExceptionCatch;
import java.lang.classfile.instruction.InvokeInstruction;
import java.lang.classfile.instruction.LoadInstruction;
import java.lang.classfile.instruction.LookupSwitchInstruction;
import java.lang.classfile.instruction.ReturnInstruction;
import java.lang.classfile.instruction.StoreInstruction;
import java.lang.classfile.instruction.SwitchCase;
import java.lang.classfile.instruction.TableSwitchInstruction;
import java.lang.classfile.instruction.ThrowInstruction;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Where exceptions go in one method, read from its bytecode. Places are bytecode indices. */
final class ExceptionFlow {
  /** Where an exception can end up, the least hopeful first. */
  enum Fate {
    /** A handler ends the process as a failure. */
    EXITED,
    /** It leaves the method. */
    THROWN,
    /** Another exception, of any class, leaves the method. */
    REPLACED,
    /** A handler may go back to the method's ordinary code. */
    RECOVERED
  }

  /**
   * The rest of a handler that never goes back to ordinary code.
   *
   * @param slot the variable that holds its exception, or -1
   * @param throwsAt the places where it throws; none if it always ends the process
   */
  record Exit(int slot, List<Integer> throwsAt) {}

  /** The calls that don't return, by owner and name. */
  private static final Set<String> ENDINGS =
      Set.of("java/lang/System.exit", "java/lang/Runtime.exit", "java/lang/Runtime.halt");

  private static final ClassValue<Map<String, Optional<ExceptionFlow>>> KNOWN =
      new ClassValue<>() {
        @Override
        protected Map<String, Optional<ExceptionFlow>> computeValue(Class<?> type) {
          return new ConcurrentHashMap<>();
        }
      };

  private record Handler(int from, int to, int start, @Nullable String type) {}

  private final Map<Integer, Instruction> instructions = new HashMap<>();
  private final Map<Integer, Instruction> preceding = new HashMap<>();
  private final Map<Integer, List<Integer>> successors = new HashMap<>();
  private final List<Handler> handlers = new ArrayList<>();

  /** For each handler's start, the places that the method can reach without passing it. */
  private final Map<Integer, Set<Integer>> outside = new ConcurrentHashMap<>();

  private ExceptionFlow(CodeAttribute code) {
    int place = 0;
    for (CodeElement element : code) {
      if (element instanceof Instruction instruction) {
        instructions.put(place, instruction);
        successors.put(place, successorsOf(instruction, place, code));
        place += instruction.sizeInBytes();
        preceding.put(place, instruction);
      }
    }
    for (ExceptionCatch entry : code.exceptionHandlers()) {
      handlers.add(
          new Handler(
              code.labelToBci(entry.tryStart()),
              code.labelToBci(entry.tryEnd()),
              code.labelToBci(entry.handler()),
              entry.catchType().map(type -> type.asInternalName().replace('/', '.')).orElse(null)));
    }
  }

  /**
   * The flow of a frame's method, or null if its class file is not to be had. The JDK's own methods
   * are left out: where they catch an exception, as a pool does, the task has still been given up.
   */
  static @Nullable ExceptionFlow of(StackFrame frame) {
    Class<?> type = frame.getDeclaringClass();
    if (type.getClassLoader() == null) {
      return null;
    }
    return KNOWN
        .get(type)
        .computeIfAbsent(frame.getMethodName() + frame.getDescriptor(), name -> read(type, name))
        .orElse(null);
  }

  /** The handlers that a place is in and that have no way back from it, the innermost first. */
  List<Exit> exitsFrom(int place) {
    List<Exit> exits = new ArrayList<>();
    for (int start :
        handlers.stream()
            .map(Handler::start)
            .distinct()
            .sorted(Comparator.reverseOrder())
            .toList()) {
      Exit exit = exitFrom(start, place);
      if (exit != null && exit.slot >= 0) {
        exits.add(exit);
      }
    }
    return exits;
  }

  /** What becomes of an exception once its present handler is through. */
  Fate fateAfter(Exit exit, @Nullable Class<?> type) {
    return fateAfter(exit, type, new HashSet<>());
  }

  /** What becomes of an exception that is thrown at a place. A null class stands for any. */
  Fate fateAt(int place, @Nullable Class<?> type) {
    return fateAt(place, type, new HashSet<>());
  }

  private Fate fateAfter(Exit exit, @Nullable Class<?> type, Set<Handler> passed) {
    Fate fate = Fate.EXITED;
    for (int place : exit.throwsAt) {
      boolean same =
          preceding.get(place) instanceof LoadInstruction load && load.slot() == exit.slot;
      fate = moreHopeful(fate, fateAt(place, same ? type : null, passed));
    }
    return fate;
  }

  private Fate fateAt(int place, @Nullable Class<?> type, Set<Handler> passed) {
    Fate fate = Fate.EXITED;
    for (Handler handler : handlers) {
      boolean covers = handler.from <= place && place < handler.to;
      if (!covers || (type != null && !catches(handler, type))) {
        continue;
      }
      if (passed.add(handler)) {
        Exit exit = exitFrom(handler.start, handler.start);
        fate = moreHopeful(fate, exit == null ? Fate.RECOVERED : fateAfter(exit, type, passed));
      }
      if (type != null || handler.type == null) {
        return fate;
      }
    }
    return moreHopeful(fate, type == null ? Fate.REPLACED : Fate.THROWN);
  }

  private static Fate moreHopeful(Fate first, Fate second) {
    return first.compareTo(second) >= 0 ? first : second;
  }

  private static boolean catches(Handler handler, @Nullable Class<?> type) {
    return handler.type == null
        || (type != null
            && (type.getName().equals(handler.type) || catches(handler, type.getSuperclass())));
  }

  /** The rest of a handler from a place on, or null if it may return or rejoin other code. */
  private @Nullable Exit exitFrom(int handlerStart, int from) {
    Set<Integer> ordinary = outside.computeIfAbsent(handlerStart, start -> reach(0, start, true));
    List<Integer> throwsAt = new ArrayList<>();
    boolean ends = false;
    for (int place : reach(from, -1, false)) {
      Instruction instruction = instructions.get(place);
      if (ordinary.contains(place) || instruction instanceof ReturnInstruction) {
        return null;
      }
      if (instruction instanceof ThrowInstruction) {
        throwsAt.add(place);
      }
      ends |= successors.getOrDefault(place, List.of()).isEmpty();
    }
    // A handler that only loops is carrying on.
    int slot = instructions.get(handlerStart) instanceof StoreInstruction store ? store.slot() : -1;
    return ends ? new Exit(slot, throwsAt) : null;
  }

  /** The places that can follow one, never passing another, and through handlers if asked. */
  private Set<Integer> reach(int from, int avoided, boolean throughHandlers) {
    Set<Integer> reached = new HashSet<>();
    Deque<Integer> next = new ArrayDeque<>(List.of(from));
    while (!next.isEmpty()) {
      int place = next.pop();
      if (place == avoided || !reached.add(place)) {
        continue;
      }
      next.addAll(successors.getOrDefault(place, List.of()));
      for (Handler handler : handlers) {
        if (throughHandlers && handler.from <= place && place < handler.to) {
          next.add(handler.start);
        }
      }
    }
    return reached;
  }

  private List<Integer> successorsOf(Instruction instruction, int place, CodeAttribute code) {
    int following = place + instruction.sizeInBytes();
    return switch (instruction) {
      case ReturnInstruction _, ThrowInstruction _ -> List.of();
      case InvokeInstruction call when endsProcess(call) && !followsZero(place) -> List.of();
      case BranchInstruction jump
          when jump.opcode() == Opcode.GOTO || jump.opcode() == Opcode.GOTO_W ->
          List.of(code.labelToBci(jump.target()));
      case BranchInstruction branch -> List.of(following, code.labelToBci(branch.target()));
      case TableSwitchInstruction table -> targets(table.defaultTarget(), table.cases(), code);
      case LookupSwitchInstruction table -> targets(table.defaultTarget(), table.cases(), code);
      default -> List.of(following);
    };
  }

  private static List<Integer> targets(
      Label otherwise, List<SwitchCase> cases, CodeAttribute code) {
    return Stream.concat(Stream.of(otherwise), cases.stream().map(SwitchCase::target))
        .map(code::labelToBci)
        .toList();
  }

  /** An exit with 0 is the program's normal end, reached by way of an exception. */
  private boolean followsZero(int place) {
    Instruction before = preceding.get(place);
    return before != null && before.opcode() == Opcode.ICONST_0;
  }

  private static boolean endsProcess(InvokeInstruction call) {
    String owner = call.owner().asInternalName();
    String name = call.name().stringValue();
    return ENDINGS.contains(owner + "." + name)
        || (owner.startsWith("mpi/") && name.equals("abort"));
  }

  private static Optional<ExceptionFlow> read(Class<?> type, String nameAndDescriptor) {
    try (InputStream in =
        type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
      List<MethodModel> methods =
          in == null ? List.of() : ClassFile.of().parse(in.readAllBytes()).methods();
      return methods.stream()
          .filter(
              method ->
                  nameAndDescriptor.equals(
                      method.methodName().stringValue() + method.methodType().stringValue()))
          .flatMap(method -> method.code().stream())
          .map(code -> new ExceptionFlow((CodeAttribute) code))
          .findFirst();
    } catch (IOException | IllegalArgumentException unreadable) {
      return Optional.empty();
    }
  }
}
