package org.ragnavoxel.destruction.internal.fracture;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.Damage;
import org.ragnavoxel.physics.internal.BlockSource;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;
import org.ragnavoxel.voxel.internal.storage.Bricks;

/**
 * What withstands some damage, as seen from its source: a cube map of the distance to the first
 * such voxel, whose texels are traced as they are asked for. Once it has its occluders, any threads
 * may ask.
 */
public final class Cover {
    private static final double TEXEL_METRES = 0.03;
    private static final int MOST_TEXELS = 192;

    private record Source(Supplier<BlockSource> cells, PhysicsMaterials materials, CellFrame at) {}

    /** The blocks of one thing that have cells which withstand it. */
    private final class Occluder {
        final PhysicsMaterials materials;
        final CellFrame place;
        final Vector3dc start;
        final Box box;
        final @Nullable Block[] blocks;
        boolean any;

        Occluder(Source of) {
            materials = of.materials;
            place = of.at;
            start = of.at.toCells(source);
            BlockSource cells = of.cells.get();
            Box wanted = ShatterPattern.around(start, new Vector3d(reach / of.at.cellMetres()));
            box = cells.limit(wanted.touched(6));
            blocks = new @Nullable Block[box.count()];
            box.forEach((x, y, z) -> take(cells.around(x, y, z), x, y, z));
        }

        private void take(@Nullable VoxelVolume cells, int x, int y, int z) {
            Block block = cells == null ? Block.AIR : cells.grid().block(x, y, z);
            boolean has = block.uniformId() != Bricks.MIXED && resists(block.uniformId());
            for (int brick = 0;
                    block.uniformId() == Bricks.MIXED && !has && brick < Block.BRICKS;
                    brick++) {
                has = resists(block, brick);
            }
            blocks[box.indexOf(x, y, z)] = has ? block : null;
            any |= has;
        }

        private boolean resists(int id) {
            return materials.toughness(id) > strength;
        }

        private boolean resists(Block block, int brick) {
            if (block.brickId(brick) != Bricks.MIXED) {
                return resists(block.brickId(brick));
            }
            for (int index = 0; index < block.idCount(brick); index++) {
                if (resists(block.id(brick, index))) {
                    return true;
                }
            }
            return false;
        }

        /** Starts half a cell out, so that a source on a surface is outside it. */
        double trace(Vector3dc direction, double metres) {
            Vector3d way = place.rotation().transformInverse(direction, new Vector3d());
            var at = new Vector3d();
            double end = metres / place.cellMetres();
            for (double gone = 0.5; gone < end; ) {
                start.fma(gone, way, at);
                int x = (int) Math.floor(at.x);
                int y = (int) Math.floor(at.y);
                int z = (int) Math.floor(at.z);
                Block block =
                        box.contains(x >> 6, y >> 6, z >> 6)
                                ? blocks[box.indexOf(x >> 6, y >> 6, z >> 6)]
                                : null;
                int edge = 1;
                if (block == null) {
                    edge = Block.CELLS;
                } else if (!resists(block, Block.brickIndex(x >> 3, y >> 3, z >> 3))) {
                    edge = Bricks.EDGE;
                } else if (resists(block.get(x & 63, y & 63, z & 63))) {
                    return gone * place.cellMetres();
                }
                double exit = toExit(at.x, x, way.x, edge);
                exit = Math.min(exit, toExit(at.y, y, way.y, edge));
                gone += 1e-3 + Math.min(exit, toExit(at.z, z, way.z, edge));
            }
            return metres;
        }
    }

    private final Vector3dc source;
    private final double strength;
    private final double reach;
    private final int texels;
    private final List<Source> sources = new ArrayList<>();
    private volatile @Nullable List<Occluder> occluders;

    /** 0 until traced. Threads that race write the same. */
    private float[] distances = {};

    /** Starts with no occluder, for all within a distance of the source. */
    public Cover(Damage damage, double reachMetres) {
        source = damage.source();
        strength = damage.strength();
        reach = reachMetres;
        texels = Math.clamp((int) (2 * reach / TEXEL_METRES), 16, MOST_TEXELS);
    }

    /** Adds some cells if their materials may withstand it. They are read when first needed. */
    public void add(Supplier<BlockSource> cells, PhysicsMaterials materials, CellFrame at) {
        if (materials.greatestToughness() > strength) {
            sources.add(new Source(cells, materials, at));
        }
    }

    /** Returns about how much heap it may come to keep alive. */
    public long bytes() {
        return 24L * texels * texels;
    }

    public boolean hasCandidates() {
        return !sources.isEmpty();
    }

    /** Returns whether something withstands it on the way to a point in the world. */
    public boolean hides(Vector3dc point) {
        Vector3d way = point.sub(source, new Vector3d());
        double metres = Math.min(way.length(), reach);
        return metres > 0 && trace(way.normalize(), metres) < metres;
    }

    boolean isEmpty() {
        return occluders().isEmpty();
    }

    /** Does the same, to within a texel, for an offset from the source. It must not be empty. */
    boolean hidesOffset(Vector3dc offset) {
        int axis = offset.maxComponent();
        double major = offset.get(axis);
        if (major == 0) {
            return false;
        }
        double scale = 0.5 * texels / Math.abs(major);
        int u = Math.min((int) (0.5 * texels + scale * offset.get((axis + 1) % 3)), texels - 1);
        int v = Math.min((int) (0.5 * texels + scale * offset.get((axis + 2) % 3)), texels - 1);
        int index = ((2 * axis + (major < 0 ? 1 : 0)) * texels + u) * texels + v;
        float distance = distances[index];
        if (distance == 0) {
            var way = new Vector3d().setComponent(axis, Math.signum(major));
            way.setComponent((axis + 1) % 3, (2.0 * u + 1) / texels - 1);
            way.setComponent((axis + 2) % 3, (2.0 * v + 1) / texels - 1);
            double hit = trace(way.normalize(), reach);
            distance = hit < reach ? (float) hit : Float.POSITIVE_INFINITY;
            distances[index] = distance;
        }
        return offset.lengthSquared() > distance * distance;
    }

    private double trace(Vector3dc direction, double metres) {
        double nearest = metres;
        for (Occluder occluder : occluders()) {
            nearest = occluder.trace(direction, nearest);
        }
        return nearest;
    }

    private List<Occluder> occluders() {
        List<Occluder> known = occluders;
        return known != null ? known : read();
    }

    private synchronized List<Occluder> read() {
        List<Occluder> known = occluders;
        if (known == null) {
            known = sources.stream().map(Occluder::new).filter(each -> each.any).toList();
            distances = new float[known.isEmpty() ? 0 : 6 * texels * texels];
            sources.clear();
            occluders = known;
        }
        return known;
    }

    /** Returns how far a ray goes until it leaves the aligned cube of a power of two around it. */
    private static double toExit(double at, int cell, double way, int edge) {
        int low = cell & -edge;
        return way == 0 ? Double.POSITIVE_INFINITY : ((way > 0 ? low + edge : low) - at) / way;
    }
}
