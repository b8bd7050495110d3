/**
 * The terrain toolkit: describe a world with {@link org.ragnavoxel.worldgen.TerrainField fields}
 * and {@link org.ragnavoxel.worldgen.Biome biomes}, and {@link
 * org.ragnavoxel.worldgen.ProceduralWorld} generates it. Trees, rocks and grass also serve a source
 * of your own.
 */
package org.ragnavoxel.worldgen;
