package org.ragnavoxel.terrain;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.ragnavoxel.terrain.internal.Species;
import org.ragnavoxel.terrain.internal.Tree;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Units;

/**
 * What the top of the reference world's ground is made of, and where. A kind is an index into
 * {@link #layers}.
 */
final class Cover {
    /** Below this depth and {@link #CELLS} more, all ground is rock. */
    static final double METRES = 1;

    static final int CELLS = 6;

    /** No bump counts as higher than this, in metres. */
    static final float MAX_BUMP = 0.4f;

    static final byte MEADOW = 0;
    static final byte HEATH = 1;
    static final byte BEACH = 2;
    static final byte BARE = 3;
    static final byte CLIFF = 4;
    static final byte SNOWFIELD = 5;

    /** The canopies follow, in the order of the species. */
    static final byte FIRST_CANOPY = 6;

    private static final List<String> TOPS =
            List.of("turf", "heath", "sand", "rock", "sandstone", "snow");
    private static final int[] TOP_IDS = TOPS.stream().mapToInt(Materials.PALETTE::idOf).toArray();

    private static final List<List<Layers>> LAYERS =
            IntStream.rangeClosed(0, Units.MAX_LEVEL).mapToObj(Cover::layersAt).toList();

    private static final float BARE_SLOPE = 0.95f;
    private static final float SAND_LINE = 1.1f;
    private static final float SANDSTONE_LINE = 60;
    private static final float HEATH_LINE = 185;
    private static final float SCREE_LINE = 262;

    /** Well above the scree line, so that snow never lies on grass. */
    private static final float SNOW_LINE = 292;

    private Cover() {}

    static List<Layers> layers(int level) {
        return LAYERS.get(level);
    }

    @SuppressWarnings("EnumOrdinal") // The layers are listed in the order of the species.
    static int topId(byte kind) {
        return kind < FIRST_CANOPY
                ? TOP_IDS[kind]
                : Materials.PALETTE.idOf(Species.values()[kind - FIRST_CANOPY].foliage);
    }

    /**
     * Returns the kind at a place.
     *
     * @param smooth the height of the ground without its bumps
     * @param bump how far the ground stands above that; rock shows first on bumps
     * @param lift a noise that moves the lines between kinds
     */
    static byte at(float smooth, float bump, float slope, float lift) {
        if (smooth > SCREE_LINE + 14 * lift - 25 * bump) {
            float steep = slope > 0.8f ? slope - 0.8f : 0;
            return smooth > SNOW_LINE + 14 * lift + 20 * bump + 130 * steep ? SNOWFIELD : BARE;
        }
        float altitude = smooth > 140 ? (smooth - 140) * (1f / 300) : 0;
        if (slope + altitude + 0.6f * bump > BARE_SLOPE) {
            return smooth < SANDSTONE_LINE + 14 * lift + 30 * bump ? CLIFF : BARE;
        }
        if (smooth + 3 * bump < SAND_LINE + 0.5f * lift) {
            return BEACH;
        }
        return smooth > HEATH_LINE + 30 * lift - 60 * bump ? HEATH : MEADOW;
    }

    private static List<Layers> layersAt(int level) {
        // A slope shows the sides of its cells, and so does a seam between levels.
        double coat = 2 * Units.cellMetres(level);
        double face = Math.max(METRES, CELLS * Units.cellMetres(level));
        Layers rock = Layers.of(Materials.ROCK);
        Layers soil = rock.toppedWith(Materials.SOIL, 0.9);
        List<Layers> layers =
                new ArrayList<>(
                        List.of(
                                soil.toppedWith(TOP_IDS[MEADOW], Math.max(coat, 4.0 / 64)),
                                soil.toppedWith(TOP_IDS[HEATH], Math.max(coat, 4.0 / 64)),
                                rock.toppedWith(TOP_IDS[BEACH], Math.max(coat, METRES)),
                                rock,
                                rock.toppedWith(TOP_IDS[CLIFF], face),
                                rock.toppedWith(TOP_IDS[SNOWFIELD], Math.max(coat, 0.5))));
        if (level >= Canopy.LEVEL) {
            for (Species kind : Species.values()) {
                layers.add(
                        rock.toppedWith(
                                Materials.PALETTE.idOf(kind.foliage),
                                Math.max(coat, Tree.MAX_HEIGHT)));
            }
        }
        return List.copyOf(layers);
    }
}
