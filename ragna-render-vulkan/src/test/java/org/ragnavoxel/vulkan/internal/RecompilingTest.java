package org.ragnavoxel.vulkan.internal;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Vector3d;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.ragnavoxel.objects.PointLight;
import org.ragnavoxel.objects.Transform;
import org.ragnavoxel.particles.ParticleEffect;
import org.ragnavoxel.particles.Particles;
import org.ragnavoxel.render.Quality;
import org.ragnavoxel.render.RendererConfig;
import org.ragnavoxel.voxel.Material;

/** Mesa reads or writes a file of its cache for each shader that it compiles, which shows it. */
class RecompilingTest {
    private static final Material GLASS = Showroom.glass(0xFF8080);

    @ParameterizedTest
    @EnumSource(names = {"LOW", "MEDIUM"})
    void theDriverCompilesNothingOnceEveryShaderHasRun(Quality quality) throws IOException {
        try (var room = new Showroom(quality, RendererConfig.defaults())) {
            room.reset(GLASS);
            room.box(6, 1, 8, 10, 4, 8.0625, GLASS);
            for (int x = 6; x <= 10; x++) {
                room.world().create(Transform.at(x, 2, 9), new PointLight(0xFFC080, 3, 5));
                room.add(Transform.at(x, 2, 9), Showroom.boxModel(0.25, 0.25, 0.25, GLASS));
            }
            ParticleEffect dust = ParticleEffect.builder().build();
            long least = Long.MAX_VALUE;
            for (int frame = 0; frame < 5; frame++) {
                long before = bytesReadAndWritten();
                Particles.of(room.world()).burst(dust, 10 + frame, new Vector3d(8, 3, 10));
                // A first view along an axis would hide the fault, as its numbers simplify the
                // shaders.
                room.camera()
                        .setPosition(8 + 0.1 * frame, 3, 14)
                        .setRotation(0.1 + 0.01 * frame, -0.1);
                room.picture(1.0 / 60);
                least = Math.min(least, bytesReadAndWritten() - before);
            }
            assertTrue(least < 1024, "bytes of files in the quietest frame: " + least);
        }
    }

    private static long bytesReadAndWritten() throws IOException {
        return Files.readAllLines(Path.of("/proc/self/io")).stream()
                .filter(line -> line.matches("[rw]char: \\d+"))
                .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                .sum();
    }
}
