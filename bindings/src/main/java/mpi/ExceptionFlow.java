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
  enum Fate {
    /** The exception, or one that replaces it, leaves the method. */
    THROWN,
    /** A handler ends the process. */
    EXITED,
    /** A handler may go back to the method's ordinary code. */
    RECOVERED
  }

  /**
   * The rest of a handler that never goes back to ordinary code.
   *
   * @param slot the variable that holds its exception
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
      List<Integer> throwsAt = throwsBeforeLeaving(start, place);
      if (throwsAt != null && instructions.get(start) instanceof StoreInstruction store) {
        exits.add(new Exit(store.slot(), throwsAt));
      }
    }
    return exits;
  }

  /** What becomes of an exception once its present handler is through. */
  Fate fateAfter(Exit exit, Throwable exception) {
    return fateOf(exit.throwsAt, exception, new HashSet<>());
  }

  /** What becomes of an exception that is thrown at a place. */
  Fate fateAt(int place, Throwable exception) {
    return fateOf(List.of(place), exception, new HashSet<>());
  }

  private Fate fateOf(List<Integer> throwsAt, Throwable exception, Set<Handler> passed) {
    Fate fate = Fate.EXITED;
    for (int place : throwsAt) {
      Handler handler = handlerFor(place, exception);
      if (handler == null) {
        fate = Fate.THROWN;
      } else if (passed.add(handler)) {
        List<Integer> further = throwsBeforeLeaving(handler.start, handler.start);
        Fate next = further == null ? Fate.RECOVERED : fateOf(further, exception, passed);
        if (next == Fate.RECOVERED) {
          return next;
        }
        fate = next == Fate.THROWN ? next : fate;
      }
    }
    return fate;
  }

  private @Nullable Handler handlerFor(int place, Throwable exception) {
    for (Handler handler : handlers) {
      if (handler.from <= place && place < handler.to && catches(handler, exception.getClass())) {
        return handler;
      }
    }
    return null;
  }

  private static boolean catches(Handler handler, @Nullable Class<?> type) {
    return handler.type == null
        || (type != null
            && (type.getName().equals(handler.type) || catches(handler, type.getSuperclass())));
  }

  /** Where a handler throws from a place on, or null if it may return or rejoin other code. */
  private @Nullable List<Integer> throwsBeforeLeaving(int handlerStart, int from) {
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
    return ends ? throwsAt : null;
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

  private static List<Integer> successorsOf(
      Instruction instruction, int place, CodeAttribute code) {
    int following = place + instruction.sizeInBytes();
    return switch (instruction) {
      case ReturnInstruction _, ThrowInstruction _ -> List.of();
      case InvokeInstruction call when endsProcess(call) -> List.of();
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
