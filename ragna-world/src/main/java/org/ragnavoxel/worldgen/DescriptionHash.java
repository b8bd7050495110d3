package org.ragnavoxel.worldgen;

import java.util.List;
import org.ragnavoxel.voxel.Material;

/**
 * Hashes all of a description that decides its cells. Saves hold the result, so it must never
 * change: a part that is added to the toolkit may count only where it is used. It goes through
 * strings, numbers and lists, whose hashes Java specifies. Materials count by name.
 */
final class DescriptionHash {
    private DescriptionHash() {}

    static int of(WorldBuilder world) {
        return List.of(
                        world.height == null ? 0 : of(world.height),
                        world.rockMaterial().name(),
                        world.hasWater() ? world.waterMaterial().name() : "",
                        world.sea,
                        of(world.everywhere),
                        world.zones.stream()
                                .map(zone -> List.of(of(zone.biome()), of(zone.mask())))
                                .toList(),
                        world.solids.stream()
                                .map(
                                        solid ->
                                                List.of(
                                                        of(solid.density()),
                                                        solid.body().name(),
                                                        of(solid.top())))
                                .toList(),
                        world.caves.stream()
                                .map(cave -> List.of(of(cave.density()), cave.depth()))
                                .toList(),
                        world.rivers.stream().map(Rivers::parameters).toList(),
                        world.landmarks.stream()
                                .map(each -> List.of(of(each.prop()), each.x(), each.z()))
                                .toList())
                .hashCode();
    }

    static int of(Prop prop) {
        return List.of(
                        prop.parameters,
                        prop.size.reach(),
                        prop.size.height(),
                        names(prop.materials),
                        prop.maxSlope,
                        prop.underWater)
                .hashCode();
    }

    private static int of(Biome biome) {
        return List.of(
                        of(biome.relief),
                        biome.layers.stream().map(DescriptionHash::of).toList(),
                        biome.covers.stream()
                                .map(cover -> List.of(of(cover.layer()), of(cover.mask())))
                                .toList(),
                        biome.scatters.stream()
                                .map(
                                        each ->
                                                List.of(
                                                        of(each.prop()),
                                                        each.spacing(),
                                                        of(each.chance())))
                                .toList(),
                        biome.grass == null ? List.of() : names(biome.grass.materials()))
                .hashCode();
    }

    private static int of(Biome.Layer layer) {
        return List.of(layer.material().name(), layer.metres()).hashCode();
    }

    private static int of(TerrainField field) {
        return field.node.descriptionHash();
    }

    private static List<String> names(List<Material> materials) {
        return materials.stream().map(Material::name).toList();
    }
}
