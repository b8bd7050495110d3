package org.ragnavoxel.terrain;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.reflect.Proxy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.voxel.Layers;
import org.ragnavoxel.voxel.Material;
import org.ragnavoxel.voxel.Palette;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VolumeBuilder;
import org.ragnavoxel.voxel.chunks.ChunkStore;
import org.ragnavoxel.voxel.chunks.WorldMeta;

class TerrainIdentityTest {
    private static final Material SAND = Material.of("sand", 1);
    private static final Material CLAY = Material.of("clay", 2);

    /** All that is asked of it is whether it is durable. */
    private static final ChunkStore DISK =
            (ChunkStore)
                    Proxy.newProxyInstance(
                            ChunkStore.class.getClassLoader(),
                            new Class<?>[] {ChunkStore.class},
                            (_, _, _) -> true);

    private static class Dunes implements TerrainSource {
        private final Simplex noise;
        private final Palette palette;

        Dunes(long hiddenSeed, Material... materials) {
            noise = new Simplex(hiddenSeed);
            palette = Palette.of(materials);
        }

        @Override
        public Palette palette() {
            return palette;
        }

        @Override
        public void generate(VolumeBuilder out) {
            out.fillHeights(
                    (x, z) -> 0.5 * noise.at(x / 20, z / 20), Layers.of(palette.idOf("sand")));
        }

        @Override
        public HeightBand columnBand(Region columns) {
            return new HeightBand(-1, 1);
        }
    }

    private static WorldMeta of(TerrainSource source) {
        return TerrainIdentity.of(source, DISK);
    }

    @Test
    void aSeedThatTheSourceDoesNotDeclareIsNoticed() {
        assertFalse(of(new Dunes(1, SAND)).hasTerrainOf(of(new Dunes(2, SAND))));
    }

    @Test
    void theClassThePalettesOrderAndTheBandDoNotCount() {
        WorldMeta before = of(new Dunes(1, SAND));
        WorldMeta after =
                of(
                        new Dunes(1, CLAY, SAND) {
                            @Override
                            public HeightBand columnBand(Region columns) {
                                return new HeightBand(-300, 200);
                            }
                        });
        assertEquals(before.fingerprint().orElseThrow(), after.fingerprint().orElseThrow());
        assertTrue(before.hasGeneratorOf(after));
    }

    /** Players' saves hold these samples. */
    @Test
    void theReferenceWorldsSamplesNeverChange() {
        List<Integer> samples = of(new ReferenceWorld(1)).fingerprint().orElseThrow().samples();
        assertEquals(-213834527, samples.hashCode());
    }
}
