package org.ragnavoxel.worldgen;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.reflect.Method;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ragnavoxel.core.noise.Simplex;
import org.ragnavoxel.testing.ChildJvm;
import org.ragnavoxel.voxel.Region;
import org.ragnavoxel.voxel.VoxelVolume;

/** Saves hold only what players changed, so a description must keep its cells in every release. */
class PinnedWorldsTest {
    private static final String ADVICE = "Players' saves depend on these cells";

    /** Prints the hash of some worlds. With the vector module, it uses vectors from the start. */
    static final class Child {
        public static void main(String[] args) throws ReflectiveOperationException {
            Method end = Simplex.class.getDeclaredMethod("endWarmUp");
            end.setAccessible(true);
            end.invoke(null);
            System.out.print(hashOf(2, 5));
        }
    }

    private static long hashOf(int worlds, int levelStep) {
        long hash = 0;
        for (int seed = 0; seed < worlds; seed++) {
            var random = new RandomWorlds(seed);
            ProceduralWorld world = random.world(true);
            for (int level = seed % levelStep; level <= 11; level += levelStep) {
                double x = random.between(-300, 300);
                double z = random.between(-300, 300);
                Region at = RandomWorlds.around(x, world.heightAt(x, z), z, level, 24);
                VoxelVolume cells = RandomWorlds.generate(world, at);
                for (int i = 0; i < 24 * 24 * 24; i++) {
                    hash =
                            31 * hash
                                    + cells.get(
                                            at.minX() + i % 24,
                                            at.minY() + i / 576,
                                            at.minZ() + i / 24 % 24);
                }
            }
        }
        return hash;
    }

    @Test
    void randomWorldsKeepTheirCells() {
        assertEquals(439903622337728075L, hashOf(16, 2), ADVICE);
    }

    @ParameterizedTest
    @ValueSource(strings = {"jdk.incubator.vector", "java.base"})
    void theCellsAreTheSameWithVectorsAndWithout(String module) throws Exception {
        String flags = "-XX:TieredStopAtLevel=1 --add-modules=" + module;
        List<String> output = ChildJvm.run(ChildJvm.of(Child.class, flags));
        assertEquals("899025557545204280", output.getLast(), output::toString);
    }
}
