package mpi;

/**
 * An object with the envelope that it came in, for a receive with wildcards.
 *
 * @param <T> the object's type
 * @param value the object
 * @param source the sender's rank
 * @param tag the message's tag
 */
public record Received<T>(T value, int source, int tag) {}
