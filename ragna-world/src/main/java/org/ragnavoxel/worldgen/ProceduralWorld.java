package org.ragnavoxel.worldgen;

import java.util.List;
import java.util.OptionalDouble;
import org.joml.Vector3d;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.terrain.HeightBand;
import org.ragnavoxel.terrain.Landscape;
import org.ragnavoxel.terrain.internal.Memo;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.VoxelVolume;
import org.ragnavoxel.worldgen.DensityLayer.Fill;
import org.ragnavoxel.worldgen.internal.field.Interval;

/**
 * An endless world made from a description:
 *
 * <pre>{@code
 * ProceduralWorld.builder(seed)
 *         .height(TerrainField.noise(seed, 200, 8).times(15))
 *         .layer(Material.of("turf", 0x587233), 0.1)
 *         .scatter(Trees.oak(), 14)
 *         .sea(-4)
 *         .build()
 * }</pre>
 *
 * <p>It works out for itself where the world is uniform, which octaves each level can do without
 * and which it can interpolate. One description gives the same cells on every machine and in every
 * later release. It never changes, and is safe to share between threads.
 */
public final class ProceduralWorld implements Landscape {
    /**
     * What all regions with the same columns share, as heights in metres.
     *
     * @param ground holds the top of the ground and its grass
     * @param surfaces holds that, and the surfaces of the solids
     * @param unknownProps holds the props that were not looked up
     */
    private record Shaft(
            Interval ground, Interval surfaces, Props.Stand stand, Interval unknownProps) {}

    private static final Interval NOTHING =
            new Interval(Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY);
    private static final Interval LIMITS =
            new Interval(-HeightBand.LIMIT_METRES, HeightBand.LIMIT_METRES);

    /** A wide region is made in parts of so many cells across. */
    private static final int PART = 128;

    private final long seed;
    private final String id;
    private final int version;
    private final int descriptionHash;
    private final double spawnX;
    private final double spawnZ;
    private final Palette palette;
    private final int rock;
    private final int water;
    private final Land land;
    private final Props props;
    private final @Nullable CoverLayer cover;
    private final List<WorldBuilder.Zone> zones;
    private final double grassMetres;
    private final Memo<Region, Shaft> shafts = new Memo<>(2048, this::shaftUnder);

    ProceduralWorld(WorldAssembly parts) {
        WorldBuilder description = parts.description;
        seed = description.seed;
        id = description.id;
        version = description.version;
        descriptionHash = DescriptionHash.of(description);
        spawnX = description.spawnX;
        spawnZ = description.spawnZ;
        palette = parts.palette;
        rock = palette.idOf(description.rockMaterial());
        water = description.hasWater() ? palette.idOf(description.waterMaterial()) : Palette.AIR;
        land = parts.land;
        props = parts.props;
        cover = parts.cover;
        zones = parts.zones;
        grassMetres =
                zones.stream().anyMatch(zone -> zone.biome().grass != null)
                        ? Grass.HEIGHT_METRES
                        : 0;
    }

    /**
     * Starts a description.
     *
     * @param seed decides where props, grass and the ready-made caves lie. Noise has its own seeds.
     */
    public static WorldBuilder builder(long seed) {
        return new WorldBuilder(seed);
    }

    /** Returns the biome at a place, or one named {@code land} if none was added there. */
    public Biome biomeAt(double x, double z) {
        return zones.reversed().stream()
                .filter(zone -> zone.mask().at(x, z) > 0.5)
                .findFirst()
                .orElseThrow()
                .biome();
    }

    /**
     * Returns the height of the ground, the sea bed or the highest solid, as if there were no
     * caves. Where a world of solids alone has none, it is −8,000.
     */
    @Override
    public double heightAt(double x, double z) {
        return land.heightAt(Checks.place(x), Checks.place(z));
    }

    @Override
    public double topAt(double x, double z) {
        double top = Math.max(heightAt(x, z) + grassMetres, land.sea());
        for (Placed one : props.near(x, z, 0)) {
            top = Math.max(top, one.top());
        }
        return top;
    }

    /** Searches for an eye position over dry, level and open ground. It takes some milliseconds. */
    @Override
    public Vector3d spawn() {
        return SpawnFinder.near(spawnX, spawnZ, land, props);
    }

    /** Returns the top of the sea's highest voxels, or nothing if the world has no water. */
    @Override
    public OptionalDouble seaLevelMetres() {
        return water == Palette.AIR
                ? OptionalDouble.empty()
                : OptionalDouble.of(
                        Math.ceil(land.sea() * Units.VOXELS_PER_METRE) / Units.VOXELS_PER_METRE);
    }

    /** Returns the materials that the description uses. Look ids up by name or by material. */
    @Override
    public Palette palette() {
        return palette;
    }

    @Override
    public String generatorId() {
        return id;
    }

    @Override
    public int generatorVersion() {
        return version;
    }

    @Override
    public int descriptionHash() {
        return descriptionHash;
    }

    @Override
    public long seed() {
        return seed;
    }

    @Override
    public void generate(VolumeBuilder out) {
        Region all = out.region();
        if (Math.max(all.sizeX(), all.sizeZ()) <= CoverLayer.TILE || !isBlank(out)) {
            paint(out);
            return;
        }
        // A part is packed while it is in the cache, and many are uniform.
        for (int z = all.minZ() & -PART; z < all.maxZ(); z += PART) {
            for (int x = all.minX() & -PART; x < all.maxX(); x += PART) {
                var part =
                        new Region(
                                all.level(),
                                Math.max(x, all.minX()),
                                all.minY(),
                                Math.max(z, all.minZ()),
                                Math.min(x + PART, all.maxX()),
                                all.maxY(),
                                Math.min(z + PART, all.maxZ()));
                int id = classify(part);
                if (id == VoxelVolume.MIXED) {
                    var cells = new VolumeBuilder(out.palette(), part);
                    paint(cells);
                    out.paste(cells.build());
                } else if (id != Palette.AIR) {
                    out.fillBox(
                            part.minX(),
                            part.minY(),
                            part.minZ(),
                            part.maxX(),
                            part.maxY(),
                            part.maxZ(),
                            id);
                }
            }
        }
    }

    /** Another source may have painted first, and its cells must stay where this one has air. */
    private static boolean isBlank(VolumeBuilder out) {
        return out.build().uniformId() == Palette.AIR;
    }

    private void paint(VolumeBuilder out) {
        Region region = out.region();
        Shaft shaft = shaftOf(region);
        double cell = region.cellMetres();
        CoverLayer.Columns columns = null;
        if (isBuried(region, shaft)) {
            out.fill(rock);
        } else {
            if (water != Palette.AIR && (cover == null || shaft.ground.min() - cell < land.sea())) {
                out.fillBelow(land.sea(), water);
            }
            for (DensityLayer solid : land.solids()) {
                solid.paint(
                        out, cover == null ? Double.NEGATIVE_INFINITY : shaft.ground.min() - cell);
            }
            // A canopy may raise the ground by a cell.
            if (cover != null
                    && region.minY() * cell
                            < Math.max(shaft.ground.max(), shaft.unknownProps.max())) {
                columns = cover.columns(footprintOf(region));
                cover.lay(out, columns);
            }
        }
        for (Land.CaveLayer cave : land.caves()) {
            if (cave.showsIn(cell)) {
                cave.shape().paint(out, Double.NEGATIVE_INFINITY);
            }
        }
        if (cover != null
                && columns != null
                && grassMetres > 0
                && region.level() <= Grass.COARSEST_LEVEL) {
            Turf.grow(out, seed, cover.kinds(), columns, land);
        }
        props.stamp(out, shaft.stand);
    }

    @Override
    public HeightBand columnBand(Region columns) {
        Shaft shaft = shaftOf(columns);
        Interval band = shaft.surfaces.including(shaft.unknownProps);
        for (Land.CaveLayer cave : land.caves()) {
            band =
                    band.including(
                            cave.shape().band(columns, shaft.ground.widened(cave.depth() + 8)));
        }
        for (Placed one : shaft.stand.known()) {
            band = band.including(new Interval(one.bottom(), one.top()));
        }
        if (water != Palette.AIR && (cover == null || shaft.ground.min() < land.sea())) {
            band = band.including(new Interval(land.sea(), land.sea()));
        }
        band = band.min() > band.max() ? new Interval(0, 0) : band.within(LIMITS);
        return new HeightBand(band.min(), band.max());
    }

    @Override
    public int classify(Region region) {
        Shaft shaft = shaftOf(region);
        double bottom = region.minY() * region.cellMetres();
        double top = region.maxY() * region.cellMetres();
        if ((bottom <= shaft.unknownProps.max() && top >= shaft.unknownProps.min())
                || shaft.stand.known().stream().anyMatch(one -> one.isLevelWith(region))) {
            return VoxelVolume.MIXED;
        }
        int id =
                isBuried(region, shaft)
                        ? rock
                        : bottom >= shaft.ground.max() ? overGround(region) : VoxelVolume.MIXED;
        for (Land.CaveLayer cave : land.caves()) {
            Fill left =
                    id == VoxelVolume.MIXED || id == Palette.AIR
                            ? Fill.SOLID
                            : cave.shape().classify(region);
            if (left != Fill.SOLID) {
                return left == Fill.EMPTY && cave.showsIn(region.cellMetres())
                        ? Palette.AIR
                        : VoxelVolume.MIXED;
            }
        }
        return id;
    }

    private int overGround(Region region) {
        for (DensityLayer solid : land.solids().reversed()) {
            Fill fill = solid.classify(region);
            if (fill != Fill.EMPTY) {
                return fill == Fill.SOLID ? solid.body : VoxelVolume.MIXED;
            }
        }
        if (region.minY() * region.cellMetres() >= land.sea()) {
            return Palette.AIR;
        }
        return region.maxY() * region.cellMetres() <= land.sea() ? water : VoxelVolume.MIXED;
    }

    private boolean isBuried(Region region, Shaft shaft) {
        return cover != null
                && region.maxY() * region.cellMetres()
                        < shaft.ground.min() - cover.depthMetres(region.level());
    }

    private Shaft shaftOf(Region region) {
        return shafts.get(footprintOf(region));
    }

    private Shaft shaftUnder(Region columns) {
        HeightLayer height = land.height();
        Interval ground =
                height == null
                        ? NOTHING
                        : height.bounds(columns, 0).plus(new Interval(0, grassMetres));
        Props.Stand stand = props.standOver(columns);
        Interval unknown = NOTHING;
        if (stand.height() > 0) {
            double reach = stand.reach();
            Interval around = height == null ? NOTHING : height.bounds(columns, reach);
            unknown = withSolids(widened(columns, reach), around).widened(stand.height());
        }
        return new Shaft(ground, withSolids(columns, ground), stand, unknown);
    }

    private Interval withSolids(Region columns, Interval ground) {
        var above =
                new Interval(cover == null ? Land.VOID : ground.min(), HeightLayer.LIMIT_METRES);
        Interval all = ground;
        for (DensityLayer solid : land.solids()) {
            all = all.including(solid.band(columns, above));
        }
        return all;
    }

    /** Returns a footprint that holds another and a margin, at a coarser level if it must. */
    private static Region widened(Region at, double metres) {
        int cells = (int) Math.ceil(metres / at.cellMetres() / 8) * 8;
        if (Math.max(at.sizeX(), at.sizeZ()) + 2L * cells > Region.MAX_CELLS && at.level() < 16) {
            return widened(
                    new Region(
                            at.level() + 1,
                            at.minX() >> 4 << 3,
                            0,
                            at.minZ() >> 4 << 3,
                            (at.maxX() + 15) >> 4 << 3,
                            8,
                            (at.maxZ() + 15) >> 4 << 3),
                    metres);
        }
        return new Region(
                at.level(),
                at.minX() - cells,
                0,
                at.minZ() - cells,
                at.maxX() + cells,
                8,
                at.maxZ() + cells);
    }

    private static Region footprintOf(Region at) {
        return new Region(at.level(), at.minX(), 0, at.minZ(), at.maxX(), 8, at.maxZ());
    }
}
