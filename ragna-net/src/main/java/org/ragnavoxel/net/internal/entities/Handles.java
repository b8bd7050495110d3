package org.ragnavoxel.net.internal.entities;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.ecs.data.CompactContext;
import org.ragnavoxel.voxel.internal.bytes.ByteReader;
import org.ragnavoxel.voxel.internal.bytes.ByteWriter;

/**
 * Pairs the server's ids with a client's handles, and holds the shared values that have come. An
 * entity that is referred to has a reserved handle while it is not here.
 */
final class Handles implements CompactContext {
    private static final int MAX_HANDLES = 1 << 21;
    private static final int SPARE_HANDLES = 4096;

    /** Hears of each id that a component or a message names, before it is looked up. */
    LongConsumer onNamed = _ -> {};

    private final World world;
    private final Map<Long, Entity> handles = new HashMap<>();
    private final Map<Entity, Long> ids = new HashMap<>();
    private final Set<Entity> referred = new HashSet<>();
    private final Map<Long, byte[]> shared = new HashMap<>();
    private final ByteWriter arriving = new ByteWriter();
    private long sharedBytes;
    private int sweepAt = SPARE_HANDLES;

    Handles(World world) {
        this.world = world;
    }

    @Override
    public long idOf(Entity entity) {
        return ids.getOrDefault(entity, NO_ENTITY);
    }

    @Override
    public Entity entityOf(long id) {
        onNamed.accept(id);
        Entity entity = obtain(id);
        referred.add(entity);
        return entity;
    }

    @Override
    public boolean trusted() {
        return true;
    }

    @Override
    public byte @Nullable [] findApart(long key) {
        return shared.get(key);
    }

    /** Returns a handle that is alive or reserved. */
    Entity obtain(long id) {
        Entity entity = handles.get(id);
        if (entity == null || !(world.alive(entity) || world.isReserved(entity))) {
            entity = world.reserve();
            put(id, entity);
        }
        return entity;
    }

    void put(long id, Entity entity) {
        Entity old = handles.put(id, entity);
        if (old != null) {
            ids.remove(old);
            referred.remove(old);
            world.release(old);
        }
        ids.put(entity, id);
        if (handles.size() > MAX_HANDLES) {
            throw ByteReader.damaged("the server has sent over two million entities");
        }
    }

    /** Takes an entity with no children out of the world. */
    void remove(Entity entity) {
        if (world.alive(entity) && referred.contains(entity)) {
            world.suspend(entity);
            return;
        }
        if (world.alive(entity)) {
            world.destroy(entity);
        }
        forget(entity);
    }

    boolean isDueForSweep() {
        return referred.size() > sweepAt;
    }

    /** Gives up the reserved handles but for some. */
    void sweep(Set<Entity> used) {
        for (Entity entity : List.copyOf(referred)) {
            if (!used.contains(entity) && !world.alive(entity)) {
                forget(entity);
            }
        }
        sweepAt = 2 * referred.size() + SPARE_HANDLES;
    }

    void readShared(ByteReader in) {
        long key = in.word();
        int size = in.upTo(Wire.MAX_SHARED_BYTES);
        byte[] slice = in.bytes();
        sharedBytes += slice.length;
        if (slice.length > size - arriving.size()
                || sharedBytes > (long) Wire.KEPT_SHARED_BYTES + Wire.MAX_SHARED_BYTES
                || shared.size() > MAX_HANDLES) {
            throw ByteReader.damaged("the shared values are too large");
        }
        if (arriving.raw(slice).size() == size) {
            shared.put(key, arriving.toArray());
            arriving.clear();
        }
    }

    void forgetShared(long key) {
        byte[] bytes = shared.remove(key);
        sharedBytes -= bytes == null ? 0 : bytes.length;
    }

    private void forget(Entity entity) {
        handles.remove(ids.remove(entity));
        referred.remove(entity);
        world.release(entity);
    }
}
