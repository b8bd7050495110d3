package org.ragnavoxel.destruction.internal.load;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.joml.Vector3d;
import org.ragnavoxel.cells.internal.VoxelBoxes;
import org.ragnavoxel.ecs.Entity;
import org.ragnavoxel.ecs.World;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.voxel.ChunkCoord;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.chunks.Chunk;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.ChunkChange;

/** Keeps {@link LoadLimits} on entities, which are saved and streamed with their chunks. */
public final class LimitStore {
    /** The edits of a chunk since the last update. */
    private record Edited(Chunk before, Chunk after, Box voxels) {
        Edited then(Edited later) {
            return new Edited(before, later.after, voxels.union(later.voxels));
        }
    }

    private final Map<ChunkCoord, Edited> edited = new HashMap<>();
    private final World world;
    private final ShapeCache shapes;
    private final int cellLevel;
    private final double cubeMetres;

    public LimitStore(World world, LoadSolver solver) {
        this.world = world;
        shapes = solver.shapes;
        cellLevel = solver.grades.cellShift + solver.level;
        cubeMetres = solver.grades.cellMetres() * (1 << LoadLimits.SHIFT);
    }

    /** Returns all that are loaded. */
    public List<LoadLimits> read() {
        List<LoadLimits> all = new ArrayList<>();
        world.query(LoadLimits.class).forEach((_, limits) -> all.add(limits));
        return all;
    }

    public void add(List<LoadLimits> cubes) {
        if (!cubes.isEmpty()) {
            whenFree(() -> cubes.forEach(this::add));
        }
    }

    /** Hears of a change, which may come within any system. */
    public void changed(ChangeSet changes) {
        Cause cause = changes.cause();
        if (cause.isConsequence() || cause.equals(Cause.UNDO) || cause.equals(Cause.REDO)) {
            return;
        }
        for (ChunkChange chunk : changes.chunks()) {
            edited.merge(
                    chunk.coord(),
                    new Edited(chunk.before(), chunk.after(), VoxelBoxes.changedBy(chunk)),
                    Edited::then);
        }
    }

    /** Forgets the limits of empty cells that edits have built in: they were of what has gone. */
    public void update() {
        if (edited.isEmpty()) {
            return;
        }
        List<Edited> edits = List.copyOf(edited.values());
        edited.clear();
        whenFree(
                () ->
                        world.query(LoadLimits.class)
                                .entities()
                                .forEach(holder -> forgetRebuilt(holder, edits)));
    }

    public boolean isSettled() {
        return edited.isEmpty();
    }

    /** Forgets all, as the level that they are of closes. */
    public void clear() {
        whenFree(() -> world.query(LoadLimits.class).entities().forEach(world::destroy));
    }

    private void add(LoadLimits cube) {
        Map<GridPoint, Entity> holders = new HashMap<>();
        world.query(LoadLimits.class)
                .forEach((entity, limits) -> holders.put(limits.cube(), entity));
        Entity holder = holders.get(cube.cube());
        if (holder == null) {
            var middle = new Vector3d(cube.x() + 0.5, cube.y() + 0.5, cube.z() + 0.5);
            world.create(Transform.at(middle.mul(cubeMetres)), cube);
        } else {
            world.set(holder, world.get(holder, LoadLimits.class).and(cube));
        }
    }

    private void forgetRebuilt(Entity holder, List<Edited> edits) {
        LoadLimits all = world.get(holder, LoadLimits.class);
        Box cube = Box.cube(all.x(), all.y(), all.z(), 1).scaled(1 << LoadLimits.SHIFT);
        LoadLimits left = all;
        for (Edited edit : edits) {
            Box cells = edit.voxels.touched(cellLevel);
            if (cells.overlaps(cube)) {
                CellGrid before = gridOf(edit.before().voxels());
                CellGrid after = gridOf(edit.after().voxels());
                left =
                        left.without(
                                cell ->
                                        cells.contains(cell.x(), cell.y(), cell.z())
                                                && before.isEmpty(cell)
                                                && !after.isEmpty(cell));
            }
        }
        if (left.cells().length == 0) {
            world.destroy(holder);
        } else if (left.cells().length < all.cells().length) {
            world.set(holder, left);
        }
    }

    private CellGrid gridOf(VoxelVolume chunk) {
        return new CellGrid(shapes, LoadSolver.blocksOf(BlockSource.of(chunk)), null);
    }

    private void whenFree(Runnable change) {
        if (world.isIterating()) {
            world.commands().custom(_ -> change.run());
        } else {
            change.run();
        }
    }
}
