package org.ragnavoxel.destruction.internal.fracture;

import static org.ragnavoxel.voxel.internal.storage.Bricks.EDGE;

import java.util.ArrayList;
import java.util.List;
import org.joml.Matrix3d;
import org.joml.Matrix3dc;
import org.joml.Quaterniond;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.destruction.DamageShape;
import org.ragnavoxel.physics.internal.CellMasks;
import org.ragnavoxel.physics.internal.PhysicsMaterials;
import org.ragnavoxel.physics.internal.shape.BoxDistance;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.Strength.Breakage;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Box;

/**
 * A strike on some cells. It destroys those in its shape, and each site of a {@link ShardLattice}
 * within its rim makes a shard. Lengths are in cells, from the shape's centre.
 */
@SuppressWarnings("EnumOrdinal") // The flags and the labels are never stored.
public final class ShatterPattern {
    /** A brick's cells are within this distance of its middle. */
    private static final double BRICK_RADIUS = 7;

    /** A shard's label has the number of its site, a bit that is set, its manner, and this. */
    private static final int TURNS_TO_DUST = 1 << 31;

    private static final int MANNER_SHIFT = 28;
    private static final int IS_SHARD = 1 << 27;

    /** The flag of an id that breaks. Those that make shards also have their manner's ordinal. */
    private static final int BREAKS = 8;

    /** The flag of a hard id that does not. */
    private static final int WITHSTANDS = 9;

    private static final long[] NOTHING = new long[EDGE];

    private record Manner(Breakage breakage, double rim, double margin, ShardLattice lattice) {}

    private final PhysicsMaterials materials;
    private final CellFrame placement;
    private final @Nullable Cover cover;
    private final Vector3dc centre;
    private final Vector3dc source;
    private final Matrix3dc toShape;
    private final Vector3dc half;
    private final double radius;
    private final double margin;
    private final double clear;
    private final List<Manner> manners = new ArrayList<>();
    private final int[] flags;
    private final @Nullable Vector3dc contact;
    private final @Nullable Vector3dc thickMetres;
    private @Nullable Overburden overburden;
    private @Nullable ThickTerrain thick;

    /** Takes the axis of the cells along which splinters run. */
    public ShatterPattern(
            Strike strike, PhysicsMaterials materials, CellFrame placement, int grainAxis) {
        this.materials = materials;
        this.placement = placement;
        double cell = placement.cellMetres();
        DamageShape shape = strike.damage().shape();
        cover = strike.cover() == null || strike.cover().isEmpty() ? null : strike.cover();
        centre = placement.toCells(shape.centre());
        source = placement.toCells(strike.damage().source()).sub(centre);
        toShape =
                new Matrix3d()
                        .set(shape.rotation().invert(new Quaterniond()).mul(placement.rotation()));
        half = shape.halfSize().div(cell, new Vector3d());
        radius = shape.radiusMetres() / cell;
        contact =
                strike.impact() == null
                        ? null
                        : placement.toCells(strike.impact().contact()).floor();
        clear = strike.impact() == null ? 0 : strike.impact().clearMetres() / cell;
        thickMetres = strike.impact() == null ? null : strike.impact().thickMetres();
        flags = new int[materials.palette().size()];
        int all = 0;
        for (int id = 1; id < flags.length; id++) {
            Strength strength = materials.strength(id);
            if (materials.is(id, PhysicsMaterials.SOLID) && strike.breaks(strength)) {
                Breakage manner = strength == null ? Breakage.CHUNKS : strength.breakage();
                boolean hard = materials.is(id, PhysicsMaterials.HARD);
                flags[id] = 1 << BREAKS | (hard ? 1 << manner.ordinal() : 0);
                all |= flags[id];
            } else if (materials.is(id, PhysicsMaterials.HARD)) {
                flags[id] = 1 << WITHSTANDS;
            }
        }
        int seed = Double.hashCode(centre.x() + 31 * centre.y() + 961 * centre.z());
        for (Breakage manner : Breakage.values()) {
            if ((all >> manner.ordinal() & 1) != 0 && strike.rimFor(manner) > 0) {
                double length = manner == Breakage.SPLINTERS ? Strike.SPLINTER_LENGTH : 1;
                double pitch = Math.max(strike.shardFor(manner) / cell, 2);
                var stretch = new Vector3d(1).setComponent(grainAxis, length);
                double rim = strike.rimFor(manner) / cell;
                var lattice = new ShardLattice(seed, pitch, stretch);
                manners.add(new Manner(manner, rim, rim + length * pitch, lattice));
            }
        }
        margin = manners.stream().mapToDouble(Manner::margin).max().orElse(0);
    }

    /** Returns whether the shard of a label crumbles to dust, whatever its size. */
    static boolean turnsToDust(int label) {
        return (label & TURNS_TO_DUST) != 0;
    }

    /** Returns whether the shard of a label is a splinter, or of glass, and so is thin. */
    static boolean isSliver(int label) {
        int manner = label >> MANNER_SHIFT & 7;
        return (label & IS_SHARD) != 0
                && (manner == Breakage.SHATTERS.ordinal()
                        || manner == Breakage.SPLINTERS.ordinal());
    }

    /** Returns the cells within some distances of a point. */
    static Box around(Vector3dc point, Vector3dc reach) {
        return new Box(
                (int) Math.floor(point.x() - reach.x()),
                (int) Math.floor(point.y() - reach.y()),
                (int) Math.floor(point.z() - reach.z()),
                (int) Math.floor(point.x() + reach.x()) + 1,
                (int) Math.floor(point.y() + reach.y()) + 1,
                (int) Math.floor(point.z() + reach.z()) + 1);
    }

    /** Returns the blocks that it may change. */
    Box blocks() {
        var reach = new Vector3d();
        for (int axis = 0; axis < 3; axis++) {
            double ofBox = toShape.getColumn(axis, new Vector3d()).absolute().dot(half);
            reach.setComponent(axis, ofBox + radius + margin + 2 * BRICK_RADIUS);
        }
        return around(centre, reach).touched(6);
    }

    /** Returns whether it may change a block. */
    boolean reaches(int x, int y, int z) {
        double distance =
                distance(
                        64.0 * x + 32 - centre.x(),
                        64.0 * y + 32 - centre.y(),
                        64.0 * z + 32 - centre.z());
        return distance < margin + EDGE * BRICK_RADIUS;
    }

    /** Keeps an impact off what is thick or buried in the terrain's nodes, before any is struck. */
    void spareGround(List<SearchNode> nodes) {
        if (contact != null && thickMetres != null) {
            thick =
                    new ThickTerrain(
                            blocks(),
                            nodes,
                            materials,
                            placement.cellMetres(),
                            thickMetres,
                            contact);
        }
        if (contact != null) {
            int ceiling = (int) Math.floor(centre.y() + source.y());
            overburden = new Overburden(blocks(), nodes, flags, WITHSTANDS, ceiling);
            // What is hit lies open, though it may have a cap, as a low wall under snow does.
            if (overburden.buries((int) contact.x(), (int) contact.y(), (int) contact.z())) {
                overburden = new Overburden(blocks(), nodes, flags, WITHSTANDS, (int) contact.y());
            }
        }
    }

    /** Strikes one node, whose block is read already. Returns the cells that each brick loses. */
    long[][] apply(SearchNode node) {
        Block block = node.block();
        long[][] lost = new long[block.uniformId() == Palette.AIR ? 0 : Block.BRICKS][];
        for (int brick = 0; brick < lost.length; brick++) {
            if (block.brickId(brick) == Palette.AIR) {
                continue;
            }
            double x = EDGE * (double) node.brickX(brick) - centre.x();
            double y = EDGE * (double) node.brickY(brick) - centre.y();
            double z = EDGE * (double) node.brickZ(brick) - centre.z();
            double distance = distance(x + 4, y + 4, z + 4);
            if (distance < margin + BRICK_RADIUS) {
                lost[brick] = apply(node, brick, x, y, z, distance);
            }
        }
        return lost;
    }

    private long[] apply(
            SearchNode node, int brick, double x, double y, double z, double distance) {
        Block block = node.block();
        long[] open = new long[EDGE];
        block.select(brick, flags, BREAKS, open, 0);
        if (overburden != null && !CellMasks.isEmpty(open)) {
            overburden.spare(node, brick, open);
        }
        if (thick != null && !CellMasks.isEmpty(open)) {
            thick.spare(node, brick, open);
        }
        if (CellMasks.isEmpty(open)) {
            return NOTHING;
        }
        if (cover != null) {
            shield(cover, open, x, y, z);
        }
        long[] gone = new long[EDGE];
        for (int layer = 0; layer < EDGE && distance <= BRICK_RADIUS; layer++) {
            gone[layer] =
                    open[layer] & (distance < -BRICK_RADIUS ? -1 : inside(x, y + layer, z, 0));
            open[layer] &= ~gone[layer];
        }
        long[] lost = gone.clone();
        List<BrickPart> parts = new ArrayList<>(2);
        long[] mask = new long[EDGE];
        long[] cleared = new long[EDGE];
        for (int layer = 0; layer < EDGE && clear > 0 && distance < clear + BRICK_RADIUS; layer++) {
            cleared[layer] = inside(x, y + layer, z, clear);
        }
        for (Manner manner : manners) {
            if (distance < manner.margin + BRICK_RADIUS) {
                block.select(brick, flags, manner.breakage.ordinal(), mask, 0);
                if (keep(mask, open)) {
                    for (ShardLattice.Site site : manner.lattice.sitesOf(x, y, z)) {
                        boolean whole = distance(site.x(), site.y(), site.z()) < manner.rim;
                        if ((whole || keep(site.mask(), cleared)) && keep(site.mask(), mask)) {
                            for (int layer = 0; layer < EDGE; layer++) {
                                lost[layer] |= site.mask()[layer];
                            }
                            node.split(brick, site.mask(), labelOf(site, manner), parts);
                        }
                    }
                }
            }
        }
        if (CellMasks.isEmpty(lost)) {
            return NOTHING;
        }
        materials.select(block, brick, PhysicsMaterials.HARD, mask);
        for (int layer = 0; layer < EDGE; layer++) {
            mask[layer] &= ~lost[layer];
        }
        node.split(brick, mask, BrickPart.UNBROKEN, parts);
        node.blast(brick, gone, parts);
        return lost;
    }

    private static int labelOf(ShardLattice.Site site, Manner manner) {
        boolean dust = manner.breakage == Breakage.CRUMBLES && site.luck() % 2 == 0;
        return site.number()
                | IS_SHARD
                | manner.breakage.ordinal() << MANNER_SHIFT
                | (dust ? TURNS_TO_DUST : 0);
    }

    /** Takes the cells behind cover out of a brick's mask, in squares of four. */
    private void shield(Cover behind, long[] mask, double x, double y, double z) {
        var offset = new Vector3d();
        for (int layer = 0; layer < EDGE; layer++) {
            for (int corner = 0; corner < 16 && mask[layer] != 0; corner++) {
                int i = 2 * (corner & 3);
                int k = 2 * (corner >> 2);
                long square = 0x303L << (EDGE * k + i);
                if ((mask[layer] & square) != 0) {
                    offset.set(x + i + 1, y + layer + 0.5, z + k + 1).sub(source);
                    placement.rotation().transformUnit(offset.mul(placement.cellMetres()));
                    mask[layer] &= behind.hidesOffset(offset) ? ~square : -1;
                }
            }
        }
    }

    /**
     * Returns the cells of a layer whose centres lie in the grown shape, given its lowest corner.
     */
    private long inside(double x, double y, double z, double more) {
        long cells = 0;
        if (half.lengthSquared() > 0) {
            for (int bit = 0; bit < Long.SIZE; bit++) {
                boolean in = distance(x + (bit & 7) + 0.5, y + 0.5, z + (bit >> 3) + 0.5) <= more;
                cells |= in ? 1L << bit : 0;
            }
            return cells;
        }
        double ball = radius + more;
        for (int row = 0; row < EDGE; row++) {
            double across = ball * ball - (y + 0.5) * (y + 0.5) - (z + row + 0.5) * (z + row + 0.5);
            if (across >= 0) {
                double reach = Math.sqrt(across);
                int from = Math.clamp((long) Math.ceil(-reach - x - 0.5), 0, EDGE);
                int to = Math.clamp((long) Math.floor(reach - x - 0.5) + 1, from, EDGE);
                cells |= ((1L << to) - (1L << from)) << (EDGE * row);
            }
        }
        return cells;
    }

    private double distance(double x, double y, double z) {
        return BoxDistance.of(
                        toShape.m00() * x + toShape.m10() * y + toShape.m20() * z,
                        toShape.m01() * x + toShape.m11() * y + toShape.m21() * z,
                        toShape.m02() * x + toShape.m12() * y + toShape.m22() * z,
                        half)
                - radius;
    }

    /** Keeps in a mask the cells of another, and returns whether there are any. */
    private static boolean keep(long[] mask, long[] other) {
        for (int layer = 0; layer < EDGE; layer++) {
            mask[layer] &= other[layer];
        }
        return !CellMasks.isEmpty(mask);
    }
}
