package mpi;

import java.io.StreamCorruptedException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A quick encoding for what most small messages are: a few numbers and strings in the JDK's usual
 * lists and maps. Java serialization takes several times as long to begin as this takes in all.
 */
final class CompactObjects {
  static final int MAX_BYTES = 4096;

  /** Bounds the depth, and the search for a collection that occurs twice. */
  private static final int MAX_COLLECTIONS = 16;

  private static final byte NULL = 0;
  private static final byte BOOLEAN = 1;
  private static final byte INT = 2;
  private static final byte LONG = 3;
  private static final byte FLOAT = 4;
  private static final byte DOUBLE = 5;
  private static final byte STRING = 6;
  private static final byte ARRAY_LIST = 7;
  private static final byte HASH_MAP = 8;
  private static final byte LIST_OF = 9;
  private static final byte MAP_OF = 10;

  private static final List<Class<?>> LIST_OF_CLASSES =
      List.of(List.of().getClass(), List.of(0).getClass());
  private static final List<Class<?>> MAP_OF_CLASSES =
      List.of(Map.of().getClass(), Map.of(0, 0).getClass());

  private final ByteBuffer out;
  private final List<Object> collections = new ArrayList<>();

  private CompactObjects(ByteBuffer out) {
    this.out = out;
  }

  /** Returns false if the value doesn't fit, holds any other class, or shares a collection. */
  static boolean write(@Nullable Object value, ByteBuffer out) {
    return new CompactObjects(out).put(value);
  }

  static @Nullable Object read(ByteBuffer in) throws StreamCorruptedException {
    byte tag = in.get();
    return switch (tag) {
      case NULL -> null;
      case BOOLEAN -> in.get() != 0;
      case INT -> in.getInt();
      case LONG -> in.getLong();
      case FLOAT -> in.getFloat();
      case DOUBLE -> in.getDouble();
      case STRING -> readString(in);
      case ARRAY_LIST -> new ArrayList<>(Arrays.asList(readElements(in)));
      case LIST_OF -> List.of(readElements(in));
      case HASH_MAP -> readMap(in);
      case MAP_OF -> Map.copyOf(readMap(in));
      default -> throw new StreamCorruptedException("a value of unknown kind " + tag);
    };
  }

  private boolean put(@Nullable Object value) {
    if (out.remaining() <= Long.BYTES) {
      return false;
    }
    // A pattern switch would cost milliseconds to link.
    if (value == null) {
      out.put(NULL);
    } else if (value instanceof String text) {
      return putString(text);
    } else if (value instanceof Integer number) {
      out.put(INT).putInt(number);
    } else if (value instanceof Double number) {
      out.put(DOUBLE).putDouble(number);
    } else if (value instanceof Long number) {
      out.put(LONG).putLong(number);
    } else if (value instanceof Float number) {
      out.put(FLOAT).putFloat(number);
    } else if (value instanceof Boolean flag) {
      out.put(BOOLEAN).put((byte) (flag ? 1 : 0));
    } else {
      return putCollection(value);
    }
    return true;
  }

  private boolean putString(String text) {
    if (text.length() > (out.remaining() - Long.BYTES) / Character.BYTES) {
      return false;
    }
    out.put(STRING).putChar((char) text.length());
    for (int i = 0; i < text.length(); i++) {
      out.putChar(text.charAt(i));
    }
    return true;
  }

  /** {@code Stream.toList} makes the class of {@code List.of}, but one that takes nulls. */
  @SuppressWarnings("ReferenceEquality")
  private boolean putCollection(Object value) {
    Class<?> type = value.getClass();
    if (type == ArrayList.class) {
      return putList(ARRAY_LIST, (List<?>) value);
    }
    if (type == HashMap.class || MAP_OF_CLASSES.contains(type)) {
      return putMap(type == HashMap.class ? HASH_MAP : MAP_OF, (Map<?, ?>) value);
    }
    return LIST_OF_CLASSES.contains(type)
        && value instanceof List<?> list
        && list.size() < MAX_BYTES
        && !Arrays.asList(list.toArray()).contains(null)
        && List.copyOf(list) == list
        && putList(LIST_OF, list);
  }

  private boolean putList(byte tag, List<?> list) {
    boolean fits = begin(tag, list, list.size());
    for (int i = 0; fits && i < list.size(); i++) {
      fits = put(list.get(i));
    }
    return fits;
  }

  private boolean putMap(byte tag, Map<?, ?> map) {
    if (!begin(tag, map, map.size())) {
      return false;
    }
    for (Map.Entry<?, ?> entry : map.entrySet()) {
      if (!put(entry.getKey()) || !put(entry.getValue())) {
        return false;
      }
    }
    return true;
  }

  @SuppressWarnings("ReferenceEquality")
  private boolean begin(byte tag, Object collection, int size) {
    for (Object earlier : collections) {
      if (earlier == collection) {
        return false;
      }
    }
    collections.add(collection);
    out.put(tag).putChar((char) size);
    return size < MAX_BYTES && collections.size() <= MAX_COLLECTIONS;
  }

  private static String readString(ByteBuffer in) {
    char[] chars = new char[in.getChar()];
    for (int i = 0; i < chars.length; i++) {
      chars[i] = in.getChar();
    }
    return new String(chars);
  }

  private static Object[] readElements(ByteBuffer in) throws StreamCorruptedException {
    Object[] elements = new Object[in.getChar()];
    for (int i = 0; i < elements.length; i++) {
      elements[i] = read(in);
    }
    return elements;
  }

  private static Map<Object, Object> readMap(ByteBuffer in) throws StreamCorruptedException {
    int size = in.getChar();
    Map<Object, Object> map = HashMap.newHashMap(size);
    for (int i = 0; i < size; i++) {
      map.put(read(in), read(in));
    }
    return map;
  }
}
