package org.ragnavoxel.ecs.internal.run;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A queue of commands, held in arrays so that recording allocates nothing. Thread-safe. */
public final class CommandBuffer {
    /** What a command does. */
    public enum Kind {
        CREATE,
        DESTROY,
        ADD,
        REMOVE,
        SET_PARENT,
        REMOVE_PARENT,
        CUSTOM
    }

    /** Applies one command. */
    public interface Handler {
        void apply(Kind kind, long entity, Object argument);
    }

    /** How many times over commands may record further ones in one drain. */
    private static final int MAX_ROUNDS = 1 << 20;

    private Kind[] kinds = new Kind[16];
    private long[] entities = new long[16];
    private @Nullable Object[] arguments = new Object[16];
    private int head;
    private int tail;

    public synchronized void add(Kind kind, long entity, Object argument) {
        if (tail == kinds.length) {
            kinds = Arrays.copyOf(kinds, tail * 2);
            entities = Arrays.copyOf(entities, tail * 2);
            arguments = Arrays.copyOf(arguments, tail * 2);
        }
        kinds[tail] = kind;
        entities[tail] = entity;
        arguments[tail++] = argument;
    }

    /** Takes commands until none is left. The handler may add more, drain again or throw. */
    public void drain(Handler handler) {
        int rounds = 0;
        int roundEnd = 0;
        while (true) {
            Kind kind;
            long entity;
            Object argument;
            synchronized (this) {
                if (head == tail) {
                    head = 0;
                    tail = 0;
                    return;
                }
                if (head >= roundEnd) {
                    roundEnd = tail;
                    if (++rounds > MAX_ROUNDS) {
                        throw new IllegalStateException(
                                "Commands have recorded further commands "
                                        + MAX_ROUNDS
                                        + " times over, so this flush would never end. Work that"
                                        + " repeats belongs in a system.");
                    }
                }
                kind = kinds[head];
                entity = entities[head];
                argument = Objects.requireNonNull(arguments[head]);
                arguments[head++] = null;
            }
            handler.apply(kind, entity, argument);
        }
    }
}
