package org.jmpirun.base;

import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Turns plain records into bytes and back. Their components may be booleans, ints, longs, doubles,
 * {@link RawText} strings, byte arrays, enums, optionals, lists, maps, {@link Packable}s, records
 * and sealed interfaces of records. The bytes name no class and no field: the reader's declared
 * type alone decides what is built, so both sides need the same version of jmpirun.
 */
public final class RecordCodec {
  private static final Map<Type, Codec> CODECS = new ConcurrentHashMap<>();

  private RecordCodec() {}

  public static <T> byte[] encode(Class<T> type, T value) {
    PackedOutput out = new PackedOutput();
    codec(type).writer.write(value, out);
    return out.toByteArray();
  }

  /**
   * Reads what {@link #encode} wrote, in time and memory proportional to its length.
   *
   * @throws IOException if the bytes are not exactly one value of the type
   */
  public static <T> T decode(Class<T> type, byte[] bytes) throws IOException {
    PackedInput in = new PackedInput(bytes);
    Object value = codec(type).reader.read(in);
    in.requireEnd();
    return type.cast(value);
  }

  private interface Writer {
    void write(Object value, PackedOutput out);
  }

  private interface Reader {
    Object read(PackedInput in) throws IOException;
  }

  private record Codec(Writer writer, Reader reader) {}

  /** Parts look their codecs up as they are used, which allows recursive types. */
  private static Codec codec(Type type) {
    return CODECS.computeIfAbsent(type, RecordCodec::create);
  }

  private static Codec create(Type type) {
    return switch (type) {
      case ParameterizedType generic -> container(generic);
      case Class<?> plain when Packable.class.isAssignableFrom(plain) -> packable(plain);
      case Class<?> plain when plain.isRecord() -> record(plain);
      case Class<?> plain when plain.isEnum() -> enumeration(plain.getEnumConstants());
      case Class<?> plain when plain.isSealed() -> choice(plain.getPermittedSubclasses());
      default -> scalar(type);
    };
  }

  private static Codec container(ParameterizedType type) {
    Type[] arguments = type.getActualTypeArguments();
    return switch (type.getRawType().getTypeName()) {
      case "java.util.List" -> list(arguments[0]);
      case "java.util.Optional" -> optional(arguments[0]);
      case "java.util.Map" -> map(arguments[0], arguments[1]);
      default -> throw new IllegalArgumentException(type + " is not plain data");
    };
  }

  private static Codec scalar(Type type) {
    return switch (type.getTypeName()) {
      case "boolean", "java.lang.Boolean" ->
          new Codec((v, out) -> out.flag((Boolean) v), PackedInput::flag);
      case "int", "java.lang.Integer" ->
          new Codec((v, out) -> out.number((Integer) v), PackedInput::integer);
      case "long", "java.lang.Long" ->
          new Codec((v, out) -> out.number((Long) v), PackedInput::number);
      case "double", "java.lang.Double" ->
          new Codec(
              (v, out) -> out.number(Double.doubleToLongBits((Double) v)),
              in -> Double.longBitsToDouble(in.number()));
      case "byte[]" -> new Codec((v, out) -> out.bytes((byte[]) v), PackedInput::bytes);
      case "java.lang.String" ->
          new Codec(
              (v, out) -> out.bytes(RawText.encode((String) v)), in -> RawText.decode(in.bytes()));
      case "java.util.OptionalInt" ->
          new Codec(
              (v, out) -> {
                out.flag(((OptionalInt) v).isPresent());
                ((OptionalInt) v).ifPresent(out::number);
              },
              in -> in.flag() ? OptionalInt.of(in.integer()) : OptionalInt.empty());
      case "java.util.OptionalLong" ->
          new Codec(
              (v, out) -> {
                out.flag(((OptionalLong) v).isPresent());
                ((OptionalLong) v).ifPresent(out::number);
              },
              in -> in.flag() ? OptionalLong.of(in.number()) : OptionalLong.empty());
      default -> throw new IllegalArgumentException(type + " is not plain data");
    };
  }

  private static Codec optional(Type content) {
    return new Codec(
        (value, out) -> {
          out.flag(((Optional<?>) value).isPresent());
          ((Optional<?>) value).ifPresent(present -> codec(content).writer.write(present, out));
        },
        in -> in.flag() ? Optional.of(codec(content).reader.read(in)) : Optional.empty());
  }

  private static Codec list(Type element) {
    return new Codec(
        (value, out) -> {
          Writer writer = codec(element).writer;
          out.number(((List<?>) value).size());
          ((List<?>) value).forEach(item -> writer.write(item, out));
        },
        in -> {
          Reader reader = codec(element).reader;
          List<Object> items = new ArrayList<>();
          for (int left = in.count(); left > 0; left--) {
            items.add(reader.read(in));
          }
          return List.copyOf(items);
        });
  }

  private static Codec map(Type key, Type content) {
    return new Codec(
        (value, out) -> {
          out.number(((Map<?, ?>) value).size());
          for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
            codec(key).writer.write(entry.getKey(), out);
            codec(content).writer.write(entry.getValue(), out);
          }
        },
        in -> {
          Map<Object, Object> entries = new LinkedHashMap<>();
          for (int left = in.count(); left > 0; left--) {
            entries.put(codec(key).reader.read(in), codec(content).reader.read(in));
          }
          return Collections.unmodifiableMap(entries);
        });
  }

  private static Codec enumeration(Object[] constants) {
    return new Codec(
        (value, out) -> out.number(Arrays.asList(constants).indexOf(value)),
        in -> constants[in.index(constants.length)]);
  }

  private static Codec choice(Class<?>[] kinds) {
    return new Codec(
        (value, out) -> {
          int kind = 0;
          while (!kinds[kind].isInstance(value)) {
            kind++;
          }
          out.number(kind);
          codec(kinds[kind]).writer.write(value, out);
        },
        in -> codec(kinds[in.index(kinds.length)]).reader.read(in));
  }

  private static Codec packable(Class<?> type) {
    return new Codec(
        (value, out) -> out.bytes(((Packable) value).pack()),
        in -> {
          try {
            return type.getMethod("unpack", byte[].class).invoke(null, (Object) in.bytes());
          } catch (InvocationTargetException e) {
            throw new IOException("malformed data: not a valid " + type.getName(), e);
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        });
  }

  private static Codec record(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    Method[] accessors = new Method[components.length];
    Class<?>[] classes = new Class<?>[components.length];
    Type[] types = new Type[components.length];
    for (int i = 0; i < components.length; i++) {
      accessors[i] = components[i].getAccessor();
      accessors[i].setAccessible(true);
      classes[i] = components[i].getType();
      types[i] = components[i].getGenericType();
    }
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(classes);
      constructor.setAccessible(true);
      return new Codec(
          (value, out) -> writeRecord(value, accessors, types, out),
          in -> readRecord(constructor, types, in));
    } catch (NoSuchMethodException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void writeRecord(
      Object value, Method[] accessors, Type[] types, PackedOutput out) {
    try {
      if (types.length == 0) {
        out.flag(false); // Every value takes a byte, so a list's length bounds its count.
      }
      for (int i = 0; i < types.length; i++) {
        codec(types[i]).writer.write(accessors[i].invoke(value), out);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }

  private static Object readRecord(Constructor<?> constructor, Type[] types, PackedInput in)
      throws IOException {
    in.descend();
    if (types.length == 0) {
      in.flag();
    }
    Object[] values = new Object[types.length];
    for (int i = 0; i < types.length; i++) {
      values[i] = codec(types[i]).reader.read(in);
    }
    in.ascend();
    try {
      return constructor.newInstance(values);
    } catch (InvocationTargetException e) {
      throw new IOException("malformed data: not a valid " + constructor.getName(), e);
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
