package org.ragnavoxel.examples.valley;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.joml.Vector3d;
import org.joml.Vector3dc;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.Landform;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.terrain.Scatter;
import org.ragnavoxel.terrain.Surface;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.voxel.primitives.PrimitiveSet;
import org.ragnavoxel.worldgen.Grass;

/**
 * A lake in a ring of mountains, with meadows, boulders, great trees, a ruined tower and five
 * crystal grottoes. Places are in metres. It never changes, so any thread may call.
 *
 * <p>It is painted in four coats: a reshaped reference world, plants on its surface, boulders
 * scattered without end, and one set of primitives for the landmarks. The game's valley also has a
 * {@link Village}.
 */
public final class Valley implements Landscape {
    /** The name that saves know it by. */
    public static final String ID = "ragnavoxel:valley";

    /** That of the valley with the village. */
    public static final String VILLAGE_ID = "ragnavoxel:village";

    static final double EYE_METRES = 1.7;

    /**
     * A cluster of crystals to be found.
     *
     * @param place the middle of the cluster
     * @param entrance the ground at the mouth of the tunnel that leads to it
     * @param id what it is made of; the small crystals of its grotto are too
     */
    public record Crystal(Vector3dc place, Vector3dc entrance, int id) {}

    private final long seed;
    private final Sites sites;
    private final ReferenceWorld land;
    private final @Nullable Village village;
    private final Scatter boulders;
    private final PrimitiveSet landmarks;
    private final List<Crystal> crystals = new ArrayList<>();

    /** Makes the valley of a seed, which takes a few tenths of a second. */
    public Valley(long seed) {
        this(seed, false);
    }

    /** Makes the valley of a seed with a village, whose ground differs from the plain one's. */
    public static Valley withVillage(long seed) {
        return new Valley(seed, true);
    }

    private Valley(long seed, boolean settled) {
        this.seed = seed;
        long landSeed = settled ? VillageGround.seedWithNoCliff(seed) : seed;
        Landform basin = new Basin(landSeed);
        var shape =
                ReferenceWorld.builder(landSeed)
                        .landform(settled ? new VillageGround(landSeed, basin) : basin);
        // Clearings change no heights, so sites can be chosen before they are cleared.
        ReferenceWorld uncleared = shape.build();
        sites =
                new Sites(
                        uncleared, at -> settled && VillageGround.metresFrom(at.x(), at.z()) < 20);
        village = settled ? new Village(uncleared) : null;
        landmarks = buildLandmarks(shape);
        land = shape.build();
        boulders =
                new Scatter(seed, Boulders.SPACING_METRES, Boulders.REACH_METRES, this::bouldersAt);
    }

    private PrimitiveSet buildLandmarks(ReferenceWorld.Builder shape) {
        var set = PrimitiveSet.builder();
        var dice = new Dice(seed);
        set.addAll(Tower.at(tower(), seed));
        shape.clearing(sites.tower.x(), sites.tower.z(), 12);
        // The view from the start stays open as far as the lake, and towards the tower.
        for (int ahead = 0; ahead <= 120; ahead += 30) {
            shape.clearing(sites.start.x(), sites.start.z() - ahead, 14 + 0.2 * ahead);
        }
        Vector3d between = new Vector3d(sites.start).lerp(sites.tower, 0.55);
        shape.clearing(between.x, between.z, 14);
        for (int i = 0; i < sites.trees.size(); i++) {
            Vector3dc foot = sites.trees.get(i);
            set.addAll(
                    GreatTree.at(
                            foot, seed + i, Materials.FOLIAGE.get(i % Materials.FOLIAGE.size())));
            shape.clearing(foot.x(), foot.z(), GreatTree.REACH_METRES);
        }
        for (Sites.Mouth mouth : sites.mouths) {
            int id = Materials.CRYSTALS.get(crystals.size());
            var grotto = new Grotto(mouth, id);
            grotto.addTo(set, dice);
            crystals.add(new Crystal(grotto.floorAt(1).add(0, 1, 0), mouth.ground(), id));
            Vector3d middle = grotto.floorAt(0.45);
            shape.clearing(middle.x, middle.z, 0.75 * Grotto.LENGTH_METRES);
        }
        if (village != null) {
            set.addAll(village.buildings);
            VillageGround.clear(shape);
        }
        return set.build();
    }

    private PrimitiveSet bouldersAt(double x, double z, long bits) {
        return isBuiltOn(x, z) ? PrimitiveSet.of() : Boulders.at(land, x, z, bits);
    }

    private boolean isBuiltOn(double x, double z) {
        return sites.start.distance(x, sites.start.y(), z) < 5
                || (village != null && VillageGround.metresFrom(x, z) == 0)
                || landmarkTopAt(x, z) > Double.NEGATIVE_INFINITY;
    }

    /**
     * Returns where the player's eye starts. Along -Z, at a yaw of 0, it looks over the lake, or up
     * the village's street.
     */
    @Override
    public Vector3d spawn() {
        return (village == null ? new Vector3d(sites.start) : village.start())
                .add(0, EYE_METRES, 0);
    }

    public Optional<Village> village() {
        return Optional.ofNullable(village);
    }

    /** Returns the middle of the tower's floor. */
    public Vector3d tower() {
        return new Vector3d(sites.tower);
    }

    /** Returns the clusters of crystals; the first lies nearest to the start. */
    public List<Crystal> crystals() {
        return List.copyOf(crystals);
    }

    /**
     * Returns the height of the ground or the lake's bed, without caves or anything that stands on
     * it. The lake is at 0.
     */
    @Override
    public double heightAt(double x, double z) {
        return land.heightAt(x, z);
    }

    /** Returns a height that nothing at a place stands above. */
    @Override
    public double topAt(double x, double z) {
        return Math.max(land.topAt(x, z) + Boulders.HEIGHT_METRES, landmarkTopAt(x, z));
    }

    /** Looks over a square of 24 m around a place. */
    private double landmarkTopAt(double x, double z) {
        int blockX = (int) Math.floor(x) & -8;
        int blockZ = (int) Math.floor(z) & -8;
        return landmarks
                .heightsOver(Region.cube(Units.BLOCK_LEVEL, blockX - 8, 0, blockZ - 8, 24))
                .getMax();
    }

    @Override
    public Palette palette() {
        return village == null ? Materials.PALETTE : VillageMaterials.PALETTE;
    }

    @Override
    public void generate(VolumeBuilder out) {
        Region region = out.region();
        if (region.level() <= Grass.COARSEST_LEVEL
                && land.groundBand(region).widened(0, Grass.HEIGHT_METRES).touches(region)) {
            Surface surface = land.surface(region);
            land.generate(out, surface);
            boolean paved = pave(out);
            Meadow.PLANTS.grow(out, seed, new Meadow(surface, region.cellMetres(), paved));
        } else {
            land.generate(out);
            pave(out);
        }
        if (region.cellMetres() < Boulders.HEIGHT_METRES && boulderBand(region).touches(region)) {
            boulders.rasterise(out);
        }
        landmarks.rasterise(out);
    }

    /** Returns whether a street may cross the region. */
    private boolean pave(VolumeBuilder out) {
        if (village == null || !village.paving.touches(out.region())) {
            return false;
        }
        village.paving.rasterise(out);
        return true;
    }

    @Override
    public HeightBand columnBand(Region columns) {
        return land.columnBand(columns)
                .including(boulderBand(columns))
                .including(landmarks, columns);
    }

    @Override
    public int classify(Region region) {
        return boulderBand(region).touches(region) || landmarks.touches(region)
                ? VoxelVolume.MIXED
                : land.classify(region);
    }

    /**
     * Holds the plants too, and boulders that reach in from the higher or lower ground beside a
     * region.
     */
    private HeightBand boulderBand(Region region) {
        return land.groundBand(region)
                .widened(2 * Boulders.HEIGHT_METRES, 2 * Boulders.HEIGHT_METRES);
    }

    @Override
    public String generatorId() {
        return village == null ? ID : VILLAGE_ID;
    }

    @Override
    public long seed() {
        return seed;
    }
}
