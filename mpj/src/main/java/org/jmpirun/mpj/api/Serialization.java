package org.jmpirun.mpj.api;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;

/** The bytes of {@link MPI#OBJECT}. The JVM's serialization filter applies to what is read. */
final class Serialization {
  private Serialization() {}

  static byte[] write(ArraySlice objects) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
      out.writeObject(objects.copy());
    } catch (NotSerializableException e) {
      throw MPIException.because(
          e.getMessage()
              + " is not Serializable. Make it so, or mark the field that holds it transient",
          e);
    } catch (IOException e) {
      throw MPIException.because("cannot serialize the objects: " + e, e);
    }
    return bytes.toByteArray();
  }

  static Object[] read(byte[] bytes, int offset, int length) {
    try (ObjectInputStream in =
        new ObjectInputStream(new ByteArrayInputStream(bytes, offset, length))) {
      return (Object[]) in.readObject();
    } catch (IOException | ClassNotFoundException e) {
      throw MPIException.because("cannot read the objects that arrived: " + e, e);
    }
  }
}
