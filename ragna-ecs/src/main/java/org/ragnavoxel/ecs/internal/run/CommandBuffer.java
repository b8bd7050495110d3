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
        CUSTOM
    }

    /** Applies one command. */
    public interface Handler {
        void apply(Kind kind, long entity, Object argument);
    }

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
                kind = kinds[head];
                entity = entities[head];
                argument = Objects.requireNonNull(arguments[head]);
                arguments[head++] = null;
            }
            handler.apply(kind, entity, argument);
        }
    }
}
