package org.ragnavoxel.worldgen;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.worldgen.internal.field.Node;
import org.ragnavoxel.worldgen.internal.field.Points;

/**
 * Scatters one prop: at most one in each square plot, at a hashed place, and the same at every
 * level. Plots are judged in batches, which are remembered. Thread-safe.
 */
final class PropLayer {
    /** A batch is a square of 8 by 8 plots. */
    private static final int BATCH_SHIFT = 3;

    private static final int BATCH = 1 << BATCH_SHIFT;

    /** A place keeps this share of the spacing from its plot's edges. */
    private static final double INSET = 0.2;

    final Prop prop;
    final double spacing;
    final long seed;

    /** The share of plots that hold one, on the ground. */
    final Node chance;

    private final Land land;
    private final Palette palette;
    private final Predicate<Placed> hasRoom;
    private final Memo<Memo.Square, List<Placed>> batches = new Memo<>(4096, this::sow);

    PropLayer(
            Biome.Scattered scattered,
            long seed,
            Land land,
            Palette palette,
            Predicate<Placed> hasRoom) {
        prop = scattered.prop();
        spacing = scattered.spacing();
        chance = scattered.chance().node;
        this.seed = seed;
        this.land = land;
        this.palette = palette;
        this.hasRoom = hasRoom;
    }

    /** Adds those that reach a rectangle to a list, any two always in one order. */
    void addOver(double minX, double minZ, double maxX, double maxZ, List<Placed> found) {
        double reach = prop.size.reach();
        for (int z = batchAt(minZ - reach); z <= batchAt(maxZ + reach); z++) {
            for (int x = batchAt(minX - reach); x <= batchAt(maxX + reach); x++) {
                for (Placed one : batches.get(new Memo.Square(x, z))) {
                    if (one.isOver(minX, minZ, maxX, maxZ)) {
                        found.add(one);
                    }
                }
            }
        }
    }

    private int batchAt(double metres) {
        return (int) Math.floor(metres / spacing) >> BATCH_SHIFT;
    }

    private List<Placed> sow(Memo.Square batch) {
        double[] x = new double[BATCH * BATCH];
        double[] z = new double[x.length];
        long[] bits = new long[x.length];
        for (int i = 0; i < x.length; i++) {
            int plotX = batch.x() * BATCH + i % BATCH;
            int plotZ = batch.z() * BATCH + i / BATCH;
            bits[i] = bitsOf(plotX, plotZ);
            x[i] = place(plotX, bits[i]);
            z[i] = place(plotZ, bits[i] << 16);
        }
        float[] y = land.heightsAt(x, z);
        // Slopes cost four times the heights, and are not needed outside the prop's biome.
        var slopes = new Memo<Boolean, float[]>(1, _ -> land.slopesAt(x, z));
        float[] chances = Points.of(x, z).onGround(y, () -> slopes.get(true)).values(chance);
        int[] plots = new int[x.length];
        int count = 0;
        for (int i = 0; i < x.length; i++) {
            if (Hash.unit((int) bits[i]) < chances[i]) {
                plots[count++] = i;
            }
        }
        if (count == 0) {
            return List.of();
        }
        boolean[] firm = land.areFirm(x, y, z);
        List<Placed> all = new ArrayList<>();
        for (int i : Arrays.copyOf(plots, count)) {
            if (firm[i]) {
                var site =
                        new Prop.Site(x[i], y[i], z[i], Hash.mix(bits[i]), palette, land::heightAt);
                Placed one = prop.place(site, roomAt(x[i], z[i]), slopes.get(true)[i]);
                if (hasRoom.test(one)) {
                    all.add(one);
                }
            }
        }
        return all;
    }

    /** Returns half the way to the nearest other plot's place. */
    private double roomAt(double x, double z) {
        double nearest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < 9; i++) {
            int plotX = (int) Math.floor(x / spacing) + i % 3 - 1;
            int plotZ = (int) Math.floor(z / spacing) + i / 3 - 1;
            long bits = bitsOf(plotX, plotZ);
            double alongX = place(plotX, bits) - x;
            double alongZ = place(plotZ, bits << 16) - z;
            nearest = i == 4 ? nearest : Math.min(nearest, alongX * alongX + alongZ * alongZ);
        }
        return Math.sqrt(nearest) / 2;
    }

    private long bitsOf(int x, int z) {
        return Hash.mix(seed + Hash.mix((long) z << 32 | Integer.toUnsignedLong(x)));
    }

    /** Returns a place along an axis, in a plot, by the top 16 of some bits. */
    private double place(int plot, long bits) {
        return (plot + INSET + (1 - 2 * INSET) * (bits >>> 48) * 0x1p-16) * spacing;
    }
}
