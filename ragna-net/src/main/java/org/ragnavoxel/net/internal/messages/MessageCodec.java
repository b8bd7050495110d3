package org.ragnavoxel.net.internal.messages;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.data.CompactCodec;
import org.ragnavoxel.ecs.data.CompactContext;
import org.ragnavoxel.ecs.data.ComponentRegistry;
import org.ragnavoxel.net.Disconnect;
import org.ragnavoxel.net.internal.session.Connection;
import org.ragnavoxel.net.internal.session.Refusal;
import org.ragnavoxel.net.internal.session.Session;
import org.ragnavoxel.net.internal.transport.Lane;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/** Turns messages into frames and back. A frame is the number of the class, and then the value. */
final class MessageCodec {
    private static final int MAX_UNRELIABLE_BYTES = 1080;
    private static final int MAX_ITEMS = 1 << 20;

    /** Within one engine an entity is its own handle. */
    static final CompactContext SAME_WORLD =
            new CompactContext() {
                @Override
                public long idOf(Entity entity) {
                    return entity.bits();
                }

                @Override
                public Entity entityOf(long id) {
                    return Entity.ofBits(id);
                }
            };

    /** A frame, and the number of items in its collections. */
    @SuppressWarnings("ArrayRecordComponent") // None is compared.
    record Encoded(byte[] bytes, int items) {}

    record Decoded(Object message, int items) {}

    private record Kind<T>(int number, Class<T> type, CompactCodec<T> codec, Lane lane) {
        byte[] encode(Object message, CompactContext context) {
            return new ByteWriter()
                    .unsigned(number)
                    .raw(codec.encode(type.cast(message), context))
                    .toArray();
        }
    }

    private final Session<?> session;
    private final List<Kind<?>> kinds = new ArrayList<>();
    private final Map<Class<?>, Kind<?>> byClass = new HashMap<>();

    MessageCodec(Session<?> session) {
        this.session = session;
    }

    /** Returns the class of the protocol that a class is or belongs to, as to a sealed type. */
    Class<?> declared(Class<?> type) {
        return session.protocol().messages().values().stream()
                .filter(known -> known.isAssignableFrom(type))
                .findFirst()
                .orElseThrow(
                        () ->
                                new IllegalArgumentException(
                                        type.getName()
                                                + " is no message of the protocol. Add it with message(name, type)."));
    }

    Lane laneOf(Object message) {
        return kindOf(message).lane;
    }

    Encoded encode(Object message, CompactContext context) {
        Kind<?> kind = kindOf(message);
        var counter = new ItemCounter(context, Long.MAX_VALUE);
        byte[] frame = kind.encode(message, counter);
        if (counter.items > MAX_ITEMS) {
            throw new IllegalArgumentException(
                    "A %s holds %d items, and may hold %d"
                            .formatted(kind.type.getSimpleName(), counter.items, MAX_ITEMS));
        }
        int limit = kind.lane == Lane.DATAGRAM ? MAX_UNRELIABLE_BYTES : Connection.MAX_CLIENT_FRAME;
        if (frame.length > limit) {
            throw new IllegalArgumentException(
                    "A %s takes %d bytes, and may take %d"
                            .formatted(kind.type.getSimpleName(), frame.length, limit));
        }
        return new Encoded(frame, (int) counter.items);
    }

    Decoded decode(ByteReader frame, CompactContext context) {
        Kind<?> kind = kinds().get(frame.upTo(kinds().size() - 1));
        var counter = new ItemCounter(context, MAX_ITEMS);
        Object message = kind.codec.decode(frame.rest(), counter);
        return new Decoded(message, (int) counter.items);
    }

    /**
     * Runs the game's listeners. What they throw is its own fault, which the other side is not
     * shown.
     */
    static void tell(Runnable listeners) {
        try {
            listeners.run();
        } catch (RuntimeException failure) {
            throw Refusal.logged(
                    failure, Disconnect.Reason.MALFORMED, "The game could not handle a message");
        }
    }

    private Kind<?> kindOf(Object message) {
        return byClass.computeIfAbsent(
                message.getClass(),
                type -> {
                    Class<?> declared = declared(type);
                    return kinds().stream()
                            .filter(kind -> kind.type == declared)
                            .findFirst()
                            .orElseThrow();
                });
    }

    /** Made late, since a game declares its codecs after the plugins are installed. */
    private List<Kind<?>> kinds() {
        if (kinds.isEmpty()) {
            session.protocol().messages().values().forEach(type -> kinds.add(kind(type)));
        }
        return kinds;
    }

    private <T> Kind<T> kind(Class<T> type) {
        Lane lane = session.protocol().isUnreliable(type) ? Lane.DATAGRAM : Lane.MESSAGES;
        return new Kind<>(
                kinds.size(),
                type,
                ComponentRegistry.of(session.engine().world()).compact(type),
                lane);
    }

    private static final class ItemCounter implements CompactContext {
        private final CompactContext entities;
        private final long limit;
        long items;

        ItemCounter(CompactContext entities, long limit) {
            this.entities = entities;
            this.limit = limit;
        }

        @Override
        public long idOf(Entity entity) {
            return entities.idOf(entity);
        }

        @Override
        public Entity entityOf(long id) {
            return entities.entityOf(id);
        }

        @Override
        public void countItems(int count) {
            items += count;
            if (items > limit) {
                throw ByteReader.damaged("a message holds too many items");
            }
        }
    }
}
