package org.ragnavoxel.worldgen;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.worldgen.internal.field.ArrayPool;
import org.ragnavoxel.worldgen.internal.field.Node;
import org.ragnavoxel.worldgen.internal.field.Planner;
import org.ragnavoxel.worldgen.internal.field.PointPlane;
import org.ragnavoxel.worldgen.internal.field.Points;

/**
 * Finds how high each column of a world's ground stands, and which kind of layers it has.
 * Thread-safe.
 */
final class CoverLayer {
    /** Layers from the top down, which apply where a mask is 1 unless a later kind's is too. */
    record Kind(List<Biome.Layer> layers, TerrainField mask, @Nullable Grass grass) {}

    /** The tops and kinds of a region's columns, with X running fastest. They never change. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared or hashed.
    record Columns(int[] tops, byte[] kinds) {}

    /** A scatter of trees, whose leaves are the kinds from {@code firstKind} on. */
    private record Canopy(PropLayer trees, int firstKind) {}

    private record Plan(
            List<Node> masks,
            List<Canopy> canopies,
            List<Node> chances,
            List<Layers> layers,
            double depth) {}

    /** The work is cut into squares of at most so many columns, whose arrays stay in the cache. */
    static final int TILE = 160;

    /** A slope shows the sides of its cells, so a top layer is at least so many thick. */
    private static final int COAT_CELLS = 2;

    private final HeightLayer height;
    private final double sea;
    private final Palette palette;
    private final int rock;
    private final List<Kind> kinds;
    private final List<Canopy> canopies = new ArrayList<>();
    private final Memo<Integer, Plan> plans = Memo.byLevel(this::plan);

    private final ArrayPool.Shared pools = new ArrayPool.Shared();

    /** Regions over one another share their columns. */
    private final Memo<Region, Columns> recent = new Memo<>(32, this::find);

    /** The sea is at negative infinity if there is none. */
    CoverLayer(
            HeightLayer height,
            double sea,
            Palette palette,
            int rock,
            List<Kind> kinds,
            List<PropLayer> scatters) {
        this.height = height;
        this.sea = sea;
        this.palette = palette;
        this.rock = rock;
        this.kinds = kinds;
        int count = kinds.size();
        for (PropLayer scatter : scatters) {
            if (!scatter.prop.canopy.isEmpty()) {
                canopies.add(new Canopy(scatter, count));
                count += scatter.prop.canopy.size();
            }
        }
        if (count > Byte.MAX_VALUE) {
            throw new IllegalArgumentException(
                    "A world has at most 127 biomes, covers and scattered kinds of tree together, not "
                            + count);
        }
    }

    List<Kind> kinds() {
        return kinds;
    }

    /** Returns how far under the ground only rock lies, at a level and all finer. */
    double depthMetres(int level) {
        return plans.get(level).depth;
    }

    /** Returns the columns of a footprint, which is a region whose Y is always the same. */
    Columns columns(Region footprint) {
        return Math.max(footprint.sizeX(), footprint.sizeZ()) <= TILE
                ? recent.get(footprint)
                : find(footprint);
    }

    void lay(VolumeBuilder out, Columns columns) {
        out.fillColumns(columns.tops, columns.kinds, plans.get(out.region().level()).layers);
    }

    private Plan plan(int level) {
        double cell = Units.cellMetres(level);
        List<List<Biome.Layer>> all = new ArrayList<>(kinds.stream().map(Kind::layers).toList());
        List<Canopy> shown =
                canopies.stream().filter(each -> !each.trees.prop.showsAt(level)).toList();
        for (Canopy canopy : shown.isEmpty() ? shown : canopies) {
            for (Material leaves : canopy.trees.prop.canopy) {
                all.add(
                        List.of(
                                new Biome.Layer(
                                        leaves, Math.min(30, canopy.trees.prop.size.height()))));
            }
        }
        List<Layers> layers = new ArrayList<>();
        double deepest = 0;
        for (List<Biome.Layer> kind : all) {
            Layers stack = Layers.of(rock);
            double depth = 0;
            for (int i = kind.size() - 1; i >= 0; i--) {
                double metres = Math.max(kind.get(i).metres(), i == 0 ? COAT_CELLS * cell : 0);
                stack = stack.toppedWith(palette.idOf(kind.get(i).material()), metres);
                depth += metres;
            }
            layers.add(stack);
            deepest = Math.max(deepest, depth);
        }
        return new Plan(
                kinds.stream().map(kind -> Planner.mask(kind.mask.node, level)).toList(),
                shown,
                shown.stream().map(each -> Planner.mask(each.trees.chance, level)).toList(),
                layers,
                // A top may be a cell lower to keep its water, and a depth is rounded.
                deepest + 1.5 * cell);
    }

    private Columns find(Region region) {
        int count = region.sizeX() * region.sizeZ();
        var columns = new Columns(new int[count], new byte[count]);
        int across = Math.ceilDiv(region.sizeX(), Math.ceilDiv(region.sizeX(), TILE));
        int along = Math.ceilDiv(region.sizeZ(), Math.ceilDiv(region.sizeZ(), TILE));
        for (int z = 0; z < region.sizeZ(); z += along) {
            for (int x = 0; x < region.sizeX(); x += across) {
                pools.use(
                        new Tile(
                                        region,
                                        columns,
                                        x,
                                        z,
                                        Math.min(across, region.sizeX() - x),
                                        Math.min(along, region.sizeZ() - z))
                                ::fill);
            }
        }
        return columns;
    }

    /** A rectangle of a region's columns. */
    private final class Tile {
        private final int level;
        private final double cell;
        private final int[] tops;
        private final byte[] choices;
        private final int first;
        private final int stride;
        private final int minX;
        private final int minZ;
        private final int width;
        private final int depth;

        Tile(Region region, Columns columns, int x, int z, int width, int depth) {
            level = region.level();
            cell = region.cellMetres();
            tops = columns.tops;
            choices = columns.kinds;
            stride = region.sizeX();
            first = z * stride + x;
            minX = region.minX() + x;
            minZ = region.minZ() + z;
            this.width = width;
            this.depth = depth;
        }

        void fill(ArrayPool pool) {
            var plane = new PointPlane(level, minX, minZ, minX + width - 1, minZ + depth - 1, pool);
            float[] around = height.around(plane, level);
            for (int z = 0; z < depth; z++) {
                findTops(around, (z + 1) * (width + 2) + 1, first + z * stride);
            }
            Plan plan = plans.get(level);
            if (plan.masks.size() == 1 && plan.canopies.isEmpty()) {
                return;
            }
            Points ground = height.onGround(plane, level, around);
            for (int kind = 1; kind < plan.masks.size(); kind++) {
                choose(ground.values(plan.masks.get(kind)), (byte) kind);
            }
            for (int i = 0; i < plan.canopies.size(); i++) {
                plant(plan.canopies.get(i), ground.values(plan.chances.get(i)), around);
            }
        }

        /**
         * A column is as high as its highest corner, as coarsening would make it. One that lies
         * mostly under water keeps a cell of it, so that rivers show from afar.
         */
        private void findTops(float[] heights, int from, int to) {
            float perMetre = (float) (1 / cell);
            int row = width + 2;
            for (int x = 0; x < width; x++) {
                tops[to + x] = ceil(highest(heights, from + x, row) * perMetre);
            }
            int surface = (int) Math.ceil(sea / cell);
            for (int x = 0; x < width && surface != Integer.MIN_VALUE; x++) {
                int at = from + x;
                if ((tops[to + x] - surface) >>> 1 == 0
                        && heights[at] + heights[at + 1] + heights[at + row] + heights[at + row + 1]
                                < 4 * sea) {
                    tops[to + x] = surface - 1;
                }
            }
        }

        private static float highest(float[] heights, int at, int row) {
            return Math.max(
                    Math.max(heights[at], heights[at + 1]),
                    Math.max(heights[at + row], heights[at + row + 1]));
        }

        /** Rounds up in operations that the compiler turns into vector code. */
        private static int ceil(float value) {
            int whole = (int) value;
            return whole - (Float.floatToRawIntBits(whole - value) >> 31);
        }

        private void choose(float[] mask, byte kind) {
            for (int z = 0; z < depth; z++) {
                for (int x = 0, at = first + z * stride; x < width; x++) {
                    if (mask[z * width + x] > 0.5f) {
                        choices[at + x] = kind;
                    }
                }
            }
        }

        /**
         * Tops as many columns with leaves as the trees would coarsen to, and raises them a cell.
         */
        private void plant(Canopy canopy, float[] chances, float[] around) {
            Prop tree = canopy.trees.prop;
            double span = (cell + tree.size.reach() / 2) / canopy.trees.spacing;
            float share = (float) Math.min(1.5, span * span);
            for (int z = 0; z < depth; z++) {
                for (int x = 0, at = first + z * stride; x < width; x++, at++) {
                    float chance = chances[z * width + x] * share;
                    if (chance <= 0 || tops[at] * cell < sea || choices[at] >= kinds.size()) {
                        continue;
                    }
                    int bits = Hash.of(canopy.trees.seed, minX + x, minZ + z);
                    if (Hash.unit(bits) < chance) {
                        choices[at] =
                                (byte) (canopy.firstKind + (bits & 0xFF) % tree.canopy.size());
                        double crown =
                                around[(z + 1) * (width + 2) + x + 1] + 0.6 * tree.size.height();
                        tops[at] += crown > (tops[at] + 0.5) * cell ? 1 : 0;
                    }
                }
            }
        }
    }
}
