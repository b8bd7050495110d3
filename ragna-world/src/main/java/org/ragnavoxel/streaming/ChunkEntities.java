package org.ragnavoxel.streaming;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.joml.Vector3i;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.ecs.ChunkView;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.Field;
import org.ragnavoxel.ecs.FloatColumn;
import org.ragnavoxel.ecs.IntColumn;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.sections.internal.SectionView.Drawn;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.world.internal.hooks.ColliderCounts;

/**
 * Keeps an entity for each resident chunk. It shows a changed chunk's own cells where there are
 * any, and else the rings'. Entities follow in {@link #flush}, so that an edit is safe inside a
 * query.
 */
final class ChunkEntities {
    private static final class Resident {
        final ChunkCoord coord;
        boolean outdated;

        /** Whether it has gone to the front of the line since it was last flushed. */
        boolean urgent;

        @Nullable VoxelVolume fromRings;
        @Nullable VoxelVolume changed;
        @Nullable Entity entity;

        Resident(ChunkCoord coord) {
            this.coord = coord;
        }

        @Nullable VoxelVolume cells() {
            return changed != null ? changed : fromRings;
        }
    }

    private static final List<Field<IntColumn>> COORD =
            Stream.of("x", "y", "z").map(axis -> Field.ofInt(ChunkCoord.class, axis)).toList();
    private static final List<Field<FloatColumn>> CORNER =
            Stream.of("x", "y", "z").map(axis -> Field.ofFloat(ChunkRender.class, axis)).toList();

    private static final int LEAST_WARM_UP_ROWS = 500;
    private static final int LEAST_A_FLUSH = 16;

    /** What waits beyond this is flushed whatever the time, so that teleports cannot pile it up. */
    private static final int LONGEST_LINE = 16_384;

    private final Map<ChunkCoord, Resident> residents = HashMap.newHashMap(1 << 15);
    private final Function<ChunkCoord, Drawn> drawn;
    private final Function<ChunkCoord, ColliderCounts.Count> colliders;
    private final Vector3i origin = new Vector3i();
    private final Deque<Resident> outdated = new ArrayDeque<>();

    /**
     * The first updates place the chunks needlessly, so that the first shift runs compiled code.
     */
    private int warmUpRows = 120_000;

    ChunkEntities(
            Function<ChunkCoord, Drawn> drawn,
            Function<ChunkCoord, ColliderCounts.Count> colliders) {
        this.colliders = colliders;
        this.drawn = drawn;
    }

    int count() {
        return residents.size();
    }

    void setFromRings(ChunkCoord coord, @Nullable VoxelVolume cells) {
        Resident resident = residents.computeIfAbsent(coord, Resident::new);
        resident.fromRings = cells;
        if (!resident.outdated) {
            resident.outdated = true;
            outdated.addLast(resident);
        }
    }

    void setChanged(ChunkCoord coord, @Nullable VoxelVolume cells) {
        Resident resident = residents.computeIfAbsent(coord, Resident::new);
        resident.changed = cells;
        resident.outdated = true;
        if (!resident.urgent) {
            resident.urgent = true;
            outdated.addFirst(resident);
        }
    }

    boolean isFlushed() {
        return outdated.isEmpty();
    }

    /**
     * Brings the world's entities up to date, edited ones first, until a deadline by {@link
     * System#nanoTime}. One that the game destroyed comes back on a change.
     */
    void flush(World world, long deadline) {
        // An observer of the world may edit, which must not keep this going.
        int most = outdated.size();
        int least = Math.max(LEAST_A_FLUSH, most - LONGEST_LINE);
        for (int i = 0; i < most && (i < least || System.nanoTime() - deadline < 0); i++) {
            Resident resident = outdated.remove();
            if (resident.outdated) {
                resident.outdated = false;
                resident.urgent = false;
                flush(world, resident.coord, resident);
            }
        }
    }

    private void flush(World world, ChunkCoord coord, Resident resident) {
        Entity entity = resident.entity;
        boolean alive = entity != null && world.alive(entity);
        VoxelVolume cells = resident.cells();
        if (cells == null) {
            residents.remove(coord);
            if (entity != null && alive) {
                world.destroy(entity);
            }
        } else if (entity != null && alive) {
            world.add(entity, new ChunkVoxelsRef(cells));
        } else {
            resident.entity =
                    world.create(
                            coord,
                            new ChunkVoxelsRef(cells),
                            new ChunkMeshRef(coord, drawn),
                            new ChunkCollider(coord, colliders),
                            place(coord));
        }
    }

    void setOrigin(World world, Vector3ic blocks) {
        boolean warmingUp = warmUpRows > 0 && !residents.isEmpty();
        if (warmingUp || !origin.equals(blocks.x(), blocks.y(), blocks.z())) {
            warmUpRows -= warmingUp ? Math.max(residents.size(), LEAST_WARM_UP_ROWS) : 0;
            origin.set(blocks);
            world.query(ChunkRender.class, ChunkCoord.class).forEachChunk(this::placeAll);
        }
    }

    /** Plain loops, since one over records is generated at its first use and starts slowly. */
    private void placeAll(ChunkView chunk) {
        for (int axis = 0; axis < 3; axis++) {
            IntColumn coords = chunk.column(COORD.get(axis));
            FloatColumn corners = chunk.column(CORNER.get(axis));
            int from = origin.get(axis);
            for (int row = 0; row < chunk.count(); row++) {
                corners.set(row, metres(coords.get(row), from));
            }
        }
    }

    private static float metres(int chunk, int origin) {
        return (float) (chunk * Units.CHUNK_METRES - origin);
    }

    /** Destroys every entity. */
    void clear(World world) {
        for (Resident resident : residents.values()) {
            if (resident.entity != null && world.alive(resident.entity)) {
                world.destroy(resident.entity);
            }
        }
        residents.clear();
        outdated.clear();
    }

    private ChunkRender place(ChunkCoord coord) {
        return new ChunkRender(
                metres(coord.x(), origin.x),
                metres(coord.y(), origin.y),
                metres(coord.z(), origin.z));
    }
}
