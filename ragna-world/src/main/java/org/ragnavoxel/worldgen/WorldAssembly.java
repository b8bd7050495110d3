package org.ragnavoxel.worldgen;

import static org.ragnavoxel.worldgen.TerrainField.constant;
import static org.ragnavoxel.worldgen.TerrainField.noise;
import static org.ragnavoxel.worldgen.TerrainField.slope;
import static org.ragnavoxel.worldgen.TerrainField.y;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.ragnavoxel.core.random.Hash;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Units;
import org.ragnavoxel.worldgen.WorldBuilder.Zone;
import org.ragnavoxel.worldgen.internal.field.Neighbourhood;
import org.ragnavoxel.worldgen.internal.field.ParameterHash;

/** Turns a description into the layers that generate it. */
final class WorldAssembly {
    /** How thick the rock between a cave and the bed of the sea is, in metres. */
    private static final double SEAL_METRES = 4;

    /** A denser sample would pull a cave's wall to within a few voxels of the water beside it. */
    private static final double GREATEST_DENSITY = 32;

    /** Props keep so many metres above or below the water. */
    private static final double SHORE_METRES = 0.8;

    /** The border of a biome strays by about so much. */
    private static final double RAGGED_METRES = 10;

    final WorldBuilder description;
    final Palette palette;
    final Land land;
    final Props props;
    final @Nullable CoverLayer cover;

    /** The biomes with the places that each takes from those before it, the world's own first. */
    final List<Zone> zones = new ArrayList<>();

    private final double sea;

    WorldAssembly(WorldBuilder description) {
        this.description = description;
        palette = description.palette();
        sea = description.waterLevel();
        zones.add(new Zone(description.everywhere, constant(1)));
        TerrainField ragged = noise(Hash.mix(description.seed) - 2, 24, 6, 0.7);
        for (Zone zone : description.zones) {
            TerrainField mask = zone.mask();
            double shift = Math.min(0.3, RAGGED_METRES * mask.node.steepest());
            zones.add(
                    new Zone(
                            zone.biome(),
                            mask.lowest() >= 1
                                    ? constant(1)
                                    : mask.plus(ragged.times(shift)).above(0.5)));
        }
        TerrainField ground = ground();
        HeightLayer height = ground == null ? null : new HeightLayer(ground);
        land = new Land(height, solids(), ground == null ? List.of() : caves(ground), sea);
        props = new Props(landmarks(), scatters(), description.seed, land, palette);
        cover =
                height == null
                        ? null
                        : new CoverLayer(
                                height,
                                sea,
                                palette,
                                palette.idOf(description.rockMaterial()),
                                kinds(),
                                props.scatters);
    }

    private @Nullable TerrainField ground() {
        TerrainField relief = constant(0);
        for (Zone zone : description.zones) {
            relief = relief.blend(zone.biome().relief, zone.mask());
        }
        if (description.height == null) {
            if (description.solids.isEmpty()) {
                throw new IllegalStateException(
                        "A world needs a height or a solid; for flat ground call height(constant(0))");
            }
            if (!description.caves.isEmpty()
                    || !description.rivers.isEmpty()
                    || relief.lowest() < relief.highest()
                    || zones.stream()
                            .map(Zone::biome)
                            .anyMatch(
                                    each ->
                                            !each.layers.isEmpty()
                                                    || !each.covers.isEmpty()
                                                    || each.grass != null)) {
                throw new IllegalStateException(
                        "Caves, rivers, relief, layers, covers and grass belong to the ground, so the world needs a height");
            }
            return null;
        }
        TerrainField ground = description.height.plus(relief);
        for (Rivers rivers : description.rivers) {
            ground = rivers.carve(ground, sea);
        }
        return ground;
    }

    private List<DensityLayer> solids() {
        List<DensityLayer> layers = new ArrayList<>();
        for (WorldBuilder.Solid solid : description.solids) {
            layers.add(
                    new DensityLayer(
                            solid.density().node,
                            solid.density().node.detail(),
                            palette.idOf(solid.body()),
                            palette.idOf(solid.top().material()),
                            solid.top().metres()));
            if (!layers.getLast().ends()) {
                throw new IllegalArgumentException(
                        "A solid's density must be negative everywhere above 8 km, or it fills the sky; subtract y(), or take its min with a ceiling");
            }
        }
        return List.copyOf(layers);
    }

    private List<Land.CaveLayer> caves(TerrainField ground) {
        List<Land.CaveLayer> layers = new ArrayList<>();
        TerrainField depth = new TerrainField(Neighbourhood.centre(ground.node)).minus(y());
        // Beside a cliff, the water is near although the ground overhead is not.
        TerrainField sealed = new TerrainField(Neighbourhood.lowest(ground.node, sea)).minus(y());
        for (WorldBuilder.Hollow cave : description.caves) {
            TerrainField hollow =
                    cave.density().min(depth.plus(2)).min(depth.times(-1).plus(cave.depth()));
            double detail = Math.min(12, cave.density().node.detail());
            if (sea > Double.NEGATIVE_INFINITY) {
                double spacing = Units.cellMetres(DensityLayer.sampleLevelFor(detail));
                double rock = SEAL_METRES + Neighbourhood.extraDepth(ground.node, spacing);
                hollow = hollow.min(y().minus(sea + 1).max(sealed.minus(rock)));
                hollow = hollow.min(GREATEST_DENSITY);
            }
            // A density of exactly 0 is no cave.
            var shape =
                    new DensityLayer(
                            hollow.times(-1).plus(1e-6).node, detail, Palette.AIR, Palette.AIR, 0);
            layers.add(new Land.CaveLayer(shape, cave.depth(), cave.largestCell()));
        }
        return List.copyOf(layers);
    }

    private List<Placed> landmarks() {
        List<Placed> all = new ArrayList<>();
        for (WorldBuilder.Landmark each : description.landmarks) {
            long bits =
                    Hash.mix(
                            Hash.mix(
                                            description.seed
                                                    + Double.doubleToLongBits(
                                                            ParameterHash.rounded(each.x())))
                                    + Double.doubleToLongBits(ParameterHash.rounded(each.z())));
            var site =
                    new Prop.Site(
                            each.x(),
                            land.heightAt(each.x(), each.z()),
                            each.z(),
                            bits,
                            palette,
                            land::heightAt);
            all.add(each.prop().place(site, each.prop().size.reach(), 0));
        }
        return all;
    }

    private List<Biome.Scattered> scatters() {
        List<Biome.Scattered> all = new ArrayList<>();
        for (int i = 0; i < zones.size(); i++) {
            TerrainField owned = zones.get(i).mask();
            for (int later = i + 1; i > 0 && later < zones.size(); later++) {
                owned = owned.times(zones.get(later).mask().below(0.5));
            }
            for (Biome.Scattered each : zones.get(i).biome().scatters) {
                Prop prop = each.prop();
                double level = Math.max(sea, 2 * Land.VOID);
                TerrainField suited =
                        prop.underWater
                                ? y().below(level - SHORE_METRES)
                                : y().above(level + SHORE_METRES);
                TerrainField chance =
                        owned.times(suited)
                                .times(each.chance())
                                .times(slope().below(prop.maxSlope));
                all.add(new Biome.Scattered(prop, each.spacing(), chance));
            }
        }
        return all;
    }

    private List<CoverLayer.Kind> kinds() {
        Biome world = description.everywhere;
        List<CoverLayer.Kind> kinds =
                new ArrayList<>(
                        List.of(new CoverLayer.Kind(world.layers, constant(1), world.grass)));
        for (Zone zone : zones.subList(1, zones.size())) {
            Biome biome = zone.biome();
            boolean bare = biome.layers.isEmpty();
            kinds.add(
                    new CoverLayer.Kind(
                            bare ? world.layers : biome.layers,
                            zone.mask(),
                            bare && biome.grass == null ? world.grass : biome.grass));
            addCovers(zone, kinds);
        }
        addCovers(zones.getFirst(), kinds);
        return kinds;
    }

    private static void addCovers(Zone zone, List<CoverLayer.Kind> kinds) {
        for (Biome.Cover cover : zone.biome().covers) {
            kinds.add(
                    new CoverLayer.Kind(
                            List.of(cover.layer()),
                            zone.mask().times(cover.mask().above(0.5)),
                            null));
        }
    }
}
