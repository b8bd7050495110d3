package org.ragnavoxel.physics.internal;

import java.util.EnumSet;
import java.util.Set;
import org.joml.Vector3ic;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Strength;
import org.ragnavoxel.voxel.Strength.Breakage;
import org.ragnavoxel.voxel.internal.storage.Block;
import org.ragnavoxel.voxel.internal.storage.Bricks;
import org.ragnavoxel.voxel.internal.storage.GridBuilder;

/** Sorts a palette's ids by what they mean to physics. Air and liquids are of no kind. */
public final class PhysicsMaterials {
    /** Stops bodies and carries load. */
    public static final int HARD = 0;

    /** Foliage: it does neither, and goes where the nearest hard voxels go. */
    public static final int SOFT = 1;

    /** Either of the two. */
    public static final int SOLID = 2;

    /** That of a material which is given none. */
    public static final float USUAL_FRICTION = 0.6f;

    /** Broken voxels are rougher than their colliders, by this factor. */
    public static final float ROUGHNESS = 7 / 6f;

    private final Palette palette;
    private final double foliageDensity;
    private final int[] kinds;
    private final float[] densities;
    private final @Nullable Strength[] strengths;
    private final Set<Breakage> breakages = EnumSet.noneOf(Breakage.class);
    private float greatestToughness;

    /** Counts what is lighter than {@code foliageDensity} as soft. */
    public PhysicsMaterials(Palette palette, double foliageDensity) {
        this.palette = palette;
        this.foliageDensity = foliageDensity;
        kinds = new int[palette.size()];
        densities = new float[palette.size()];
        strengths = new @Nullable Strength[palette.size()];
        for (int id = 1; id < kinds.length; id++) {
            Material material = palette.material(id);
            if (material.kind() != Material.Kind.LIQUID) {
                kinds[id] =
                        (1 << SOLID) | (1 << (material.density() < foliageDensity ? SOFT : HARD));
                // A weightless body would have no centre of mass.
                densities[id] = Math.max(1, material.density());
                strengths[id] = material.strength().orElse(null);
                material.strength().map(Strength::breakage).ifPresent(breakages::add);
                greatestToughness = Math.max(greatestToughness, toughness(id));
            }
        }
    }

    public Palette palette() {
        return palette;
    }

    public double foliageDensity() {
        return foliageDensity;
    }

    /** Returns an id of a kind, or air if there is none. */
    public int anyId(int kind) {
        for (int id = 1; id < kinds.length; id++) {
            if (is(id, kind)) {
                return id;
            }
        }
        return Palette.AIR;
    }

    public boolean is(int id, int kind) {
        return ((kinds[id] >> kind) & 1) != 0;
    }

    public float density(int id) {
        return densities[id];
    }

    /** Returns null for air, a liquid, and what has none. */
    public @Nullable Strength strength(int id) {
        return strengths[id];
    }

    /** Returns 0 for what has no strength. */
    public float toughness(int id) {
        Strength strength = strengths[id];
        return strength == null ? 0 : strength.toughness();
    }

    public float greatestToughness() {
        return greatestToughness;
    }

    /** Returns the manners in which those with a strength break. */
    public Set<Breakage> breakages() {
        return breakages;
    }

    /** Returns whether a brick has any cell of a kind. */
    public boolean has(Block block, int brick, int kind) {
        int id = block.brickId(brick);
        if (id != Bricks.MIXED) {
            return is(id, kind);
        }
        for (int index = block.idCount(brick) - 1; index >= 0; index--) {
            if (is(block.id(brick, index), kind)) {
                return true;
            }
        }
        return false;
    }

    /** Writes the mask of a brick's cells of a kind. */
    public void select(Block block, int brick, int kind, long[] mask) {
        block.select(brick, kinds, kind, mask, 0);
    }

    /** Paints the solid cells of a mask in a block's brick into a brick of a grid. */
    public void copy(
            Block block, int brick, long[] mask, GridBuilder to, Vector3ic at, long[] scratch) {
        if (block.brickId(brick) != Bricks.MIXED) {
            to.paintBrick(at.x(), at.y(), at.z(), mask, block.brickId(brick));
            return;
        }
        for (int index = 0; index < block.idCount(brick); index++) {
            int id = block.id(brick, index);
            if (is(id, SOLID)) {
                block.select(brick, other -> other == id, scratch);
                for (int layer = 0; layer < Bricks.EDGE; layer++) {
                    scratch[layer] &= mask[layer];
                }
                to.paintBrick(at.x(), at.y(), at.z(), scratch, id);
            }
        }
    }
}
