package org.ragnavoxel.examples.plugins;

import static java.util.Comparator.comparingInt;

import java.util.Set;
import java.util.TreeSet;
import org.joml.Vector3i;
import org.ragnavoxel.engine.Phase;
import org.ragnavoxel.engine.Plugin;
import org.ragnavoxel.engine.PluginContext;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.VoxelBlock;
import org.ragnavoxel.world.Cause;
import org.ragnavoxel.world.ChangeSet;
import org.ragnavoxel.world.Edit;
import org.ragnavoxel.world.VoxelWorld;

/** Once something near them changes, the voxels of a material fall and slide into heaps. */
public record FallingSand(String material) implements Plugin {
    private static final Cause FALL = Cause.flow("falling sand");
    private static final int[][] WAYS = {{0, 0}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    private static final int EDGE = VoxelBlock.CELLS;

    @Override
    public void install(PluginContext context) {
        // The corners of the blocks in which sand may move, the lowest first.
        var byHeight = comparingInt(Vector3i::y).thenComparingInt(Vector3i::x);
        Set<Vector3i> awake = new TreeSet<>(byHeight.thenComparingInt(Vector3i::z));
        var terrain = context.engine().terrain();
        terrain.subscribe(world -> follow(world, awake));
        context.addSystem(
                Phase.FIXED_STEP,
                "fall",
                (_, _) -> terrain.current().ifPresent(it -> step(it, awake)));
    }

    private void follow(VoxelWorld world, Set<Vector3i> awake) {
        awake.clear();
        var names = world.palette().materials().stream().map(it -> it.name()).toList();
        if (world.finestLevel() == 0 && names.contains(material)) {
            world.subscribe(changes -> wake(changes, awake));
        }
    }

    /** Sand may fall into a changed block from the nine at its height and the nine above. */
    private static void wake(ChangeSet changes, Set<Vector3i> awake) {
        for (var block : changes.chunks().stream().flatMap(it -> it.blocks().stream()).toList()) {
            var at = block.after().region();
            for (int i = 0; i < 18; i++) {
                var offset = new Vector3i(i % 3 - 1, i / 9, i / 3 % 3 - 1).mul(EDGE);
                awake.add(offset.add(at.minX(), at.minY(), at.minZ()));
            }
        }
    }

    private void step(VoxelWorld world, Set<Vector3i> awake) {
        world.publish();
        for (Vector3i at : awake.toArray(Vector3i[]::new)) {
            // A block far from every focus stays awake until it and its surroundings are loaded.
            if (world.canEdit(new Vector3i(-1).add(at), new Vector3i(EDGE + 1).add(at))) {
                awake.remove(at);
                int sand = world.palette().idOf(material);
                world.blockAround(at.x, at.y, at.z)
                        .filter(block -> block.contains(sand))
                        .ifPresent(block -> sweep(world, block, at, sand));
            }
        }
    }

    private static void sweep(VoxelWorld world, VoxelBlock block, Vector3i at, int sand) {
        int[] ids = new int[8 * 8 * 8];
        for (int b = 0; b < 8 * 8 * 8; b++) {
            var brick = new Vector3i(b % 8, b / 64, b / 8 % 8).mul(8).add(at);
            block.readBrick(brick.x, brick.y, brick.z, ids);
            for (int i = 0; i < ids.length; i++) {
                if (ids[i] == sand) {
                    move(world, brick.x + i % 8, brick.y + i / 64, brick.z + i / 8 % 8, sand);
                }
            }
        }
    }

    private static void move(VoxelWorld world, int x, int y, int z, int sand) {
        for (int i = 0; i < WAYS.length; i++) {
            int[] way = WAYS[i == 0 ? 0 : 1 + (i + x + y + z & 3)];
            int toX = x + way[0];
            int toZ = z + way[1];
            if (world.voxelAt(toX, y - 1, toZ) == Palette.AIR
                    && (i == 0 || world.voxelAt(toX, y, toZ) == Palette.AIR)) {
                world.submit(Edit.setVoxel(toX, y - 1, toZ, sand).because(FALL));
                // A scene clips edits, so its floor and its sides hold the grain where it is.
                if (world.voxelAt(toX, y - 1, toZ) == sand) {
                    world.submit(Edit.setVoxel(x, y, z, Palette.AIR).because(FALL));
                    return;
                }
            }
        }
    }
}
