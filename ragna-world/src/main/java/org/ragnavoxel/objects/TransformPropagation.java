package org.ragnavoxel.objects;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.Consumer;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Lookup;
import org.ragnavoxel.ecs.Query;
import org.ragnavoxel.ecs.Query1;
import org.ragnavoxel.ecs.World;

/**
 * Works out the {@link Transform} of each child that has a {@link LocalTransform}. An engine does
 * so in every frame and after each physics step.
 */
public final class TransformPropagation {
    private static final int WIDTH = TransformArrays.WIDTH;
    private static final Transform ORIGIN = Transform.at(0, 0, 0);

    /** In place of a parent: the entity has none, or its values are in world space by now. */
    private static final long PLACED = Entity.NONE.bits();

    /** Looking a parent up costs as much as passing this many entities, and may allocate. */
    private static final int ROWS_A_LOOKUP = 8;

    private final World world;
    private final Lookup<Transform> transforms;
    private final Query1<LocalTransform> lacking;
    private final Query<?> children;
    private final Query<?> others;
    private final BitSet parentIndices = new BitSet();
    private final Consumer<ChunkView> readParents = this::readParents;
    private final Consumer<ChunkView> read = this::read;
    private final Consumer<ChunkView> write = this::write;
    private final double[] root = new double[WIDTH];

    // Each child has a slot, in the order of the query, which a run first fills with its local
    // transform. Their parents may follow. An entry of the last array counts only if that slot
    // holds the entity.
    private double[] values = {};
    private long[] entities = {};
    private long[] parents = {};
    private int[] path = {};
    private int[] slotOfIndex = {};
    private int count;
    private int written;

    /** Makes one that keeps its buffers, and so allocates nothing in a steady {@link #run}. */
    public TransformPropagation(World world) {
        this.world = world;
        transforms = world.lookup(Transform.class);
        lacking = world.query(LocalTransform.class).without(Transform.class);
        children = world.query(LocalTransform.class, Transform.class);
        others = world.query(Transform.class).without(LocalTransform.class);
    }

    /** Does one {@link #run}. */
    public static void propagate(World world) {
        new TransformPropagation(world).run();
    }

    /**
     * Places the children, parents first, and gives a transform to any that lacks one. A parent
     * with no transform counts as the world's origin. A transform that is right already is not
     * written. Call it on the world's thread, outside any iteration.
     */
    public void run() {
        if (lacking.count() > 0) {
            for (Entity entity : lacking.entities()) {
                if (world.parent(entity).isPresent()) {
                    world.add(entity, ORIGIN);
                }
            }
        }
        int needed = children.count();
        if (2 * needed > entities.length) {
            values = new double[3 * needed * WIDTH];
            entities = new long[3 * needed];
            parents = new long[3 * needed];
            path = new int[3 * needed];
        }
        count = 0;
        parentIndices.clear();
        children.forEachChunk(read);
        if (needed > 0 && others.count() / ROWS_A_LOOKUP <= needed) {
            others.forEachChunk(readParents);
        }
        for (int slot = 0; slot < count; slot++) {
            place(slot);
        }
        written = 0;
        children.forEachChunk(write);
    }

    private void read(ChunkView chunk) {
        TransformArrays.LOCAL.read(chunk, 0, chunk.count(), values, count);
        for (int row = 0, rows = chunk.count(); row < rows; row++) {
            long entity = bitsAt(chunk, row);
            long parent = parentOf(entity);
            if (parent == PLACED) {
                TransformArrays.put(transforms.get(Entity.ofBits(entity)), values, count * WIDTH);
            } else {
                parentIndices.set(indexOf(parent));
            }
            add(entity, parent);
        }
    }

    // Handles stay inside these three, which are small enough for the JIT to allocate none.

    private static long bitsAt(ChunkView chunk, int row) {
        return chunk.entity(row).bits();
    }

    private static int indexOf(long entity) {
        return Entity.ofBits(entity).index();
    }

    private long parentOf(long entity) {
        Optional<Entity> parent = world.parent(Entity.ofBits(entity));
        return parent.isPresent() ? parent.get().bits() : PLACED;
    }

    private void readParents(ChunkView chunk) {
        for (int row = 0, rows = chunk.count(); row < rows; row++) {
            int first = row;
            int slot = count;
            for (; row < rows && parentIndices.get(indexOf(bitsAt(chunk, row))); row++) {
                add(bitsAt(chunk, row), PLACED);
            }
            if (row > first) {
                TransformArrays.WORLD.read(chunk, first, row, values, slot);
            }
        }
    }

    private void add(long entity, long parent) {
        int index = indexOf(entity);
        if (index >= slotOfIndex.length) {
            slotOfIndex = Arrays.copyOf(slotOfIndex, 2 * index + 1);
        }
        slotOfIndex[index] = count;
        entities[count] = entity;
        parents[count++] = parent;
    }

    private void place(int slot) {
        int depth = 0;
        for (int at = slot; at >= 0 && parents[at] != PLACED; at = slotOf(parents[at])) {
            path[depth++] = at;
        }
        while (depth > 0) {
            int child = path[--depth];
            int parent = slotOf(parents[child]);
            if (parent < 0) {
                readRoot(parents[child]);
            }
            TransformArrays.compose(
                    parent < 0 ? root : values, Math.max(parent, 0) * WIDTH, values, child * WIDTH);
            parents[child] = PLACED;
        }
    }

    private void readRoot(long bits) {
        Entity entity = Entity.ofBits(bits);
        if (world.has(entity, Transform.class)) {
            TransformArrays.put(transforms.get(entity), root, 0);
        } else {
            TransformArrays.put(ORIGIN, root, 0);
        }
    }

    private int slotOf(long bits) {
        int index = indexOf(bits);
        int slot = index < slotOfIndex.length ? slotOfIndex[index] : count;
        return slot < count && entities[slot] == bits ? slot : -1;
    }

    private void write(ChunkView chunk) {
        TransformArrays.WORLD.write(chunk, values, written);
        written += chunk.count();
    }
}
