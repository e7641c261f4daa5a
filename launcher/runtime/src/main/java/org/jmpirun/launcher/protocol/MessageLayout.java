package org.jmpirun.launcher.protocol;

import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jmpirun.base.RecordCodec;

/**
 * Sums up all that {@link RecordCodec} relies on. It writes fields, alternatives and constants by
 * position, so a build that adds or moves one would misread another build's messages.
 */
final class MessageLayout {
  private final StringBuilder text = new StringBuilder();
  private final Set<Class<?>> seen = new HashSet<>();

  private MessageLayout() {}

  /** Covers these types and every type that they can hold. */
  static String checksum(List<Class<?>> types) {
    MessageLayout layout = new MessageLayout();
    types.forEach(layout::add);
    return Integer.toHexString(layout.text.toString().hashCode());
  }

  private void add(Type type) {
    if (type instanceof ParameterizedType container) {
      add(container.getRawType());
      for (Type content : container.getActualTypeArguments()) {
        add(content);
      }
      return;
    }
    Class<?> plain = (Class<?>) type;
    text.append(plain.getSimpleName()).append('(');
    if (seen.add(plain)) {
      addParts(plain);
    }
    text.append(')');
  }

  private void addParts(Class<?> type) {
    if (type.isRecord()) {
      for (RecordComponent field : type.getRecordComponents()) {
        text.append(field.getName()).append(':');
        add(field.getGenericType());
      }
    } else if (type.isEnum()) {
      for (Object constant : type.getEnumConstants()) {
        text.append(((Enum<?>) constant).name()).append(',');
      }
    } else if (type.isSealed()) {
      for (Class<?> alternative : type.getPermittedSubclasses()) {
        add(alternative);
      }
    }
  }
}
