package org.ragnavoxel.worldgen;

import java.util.List;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.worldgen.internal.field.ParameterHash;

/**
 * Hashes all of a description that decides its cells. Saves hold the result, so it must never
 * change: a part that is added to the toolkit may count only where it is used. Materials count by
 * name.
 */
final class DescriptionHash {
    private DescriptionHash() {}

    static int of(WorldBuilder world) {
        return hash(
                world.height == null ? 0 : of(world.height),
                world.rockMaterial().name(),
                world.hasWater() ? world.waterMaterial().name() : "",
                world.waterLevel(),
                of(world.everywhere),
                world.zones.stream().map(zone -> hash(of(zone.biome()), of(zone.mask()))).toList(),
                world.solids.stream()
                        .map(
                                solid ->
                                        hash(
                                                of(solid.density()),
                                                solid.body().name(),
                                                of(solid.top())))
                        .toList(),
                world.caves.stream().map(cave -> hash(of(cave.density()), cave.depth())).toList(),
                world.rivers.stream().map(Rivers::parameters).toList(),
                world.landmarks.stream()
                        .map(each -> hash(of(each.prop()), each.x(), each.z()))
                        .toList());
    }

    /** A game's own prop only lists the materials that it may use, so those do not count. */
    static int of(Prop prop) {
        return hash(
                prop.parameters,
                prop.size.reach(),
                prop.size.height(),
                prop.maxSlope,
                prop.underWater);
    }

    static List<String> names(List<Material> materials) {
        return materials.stream().map(Material::name).toList();
    }

    private static int of(Biome biome) {
        return hash(
                of(biome.relief),
                biome.layers.stream().map(DescriptionHash::of).toList(),
                biome.covers.stream()
                        .map(cover -> hash(of(cover.layer()), of(cover.mask())))
                        .toList(),
                biome.scatters.stream()
                        .map(each -> hash(of(each.prop()), each.spacing(), of(each.chance())))
                        .toList(),
                biome.grass == null ? List.of() : names(biome.grass.materials()));
    }

    private static int of(Biome.Layer layer) {
        return hash(layer.material().name(), layer.metres());
    }

    private static int of(TerrainField field) {
        return field.node.descriptionHash();
    }

    private static int hash(Object... parts) {
        return ParameterHash.of(List.of(parts));
    }
}
