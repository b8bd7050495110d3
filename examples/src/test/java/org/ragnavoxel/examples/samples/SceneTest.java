package org.ragnavoxel.examples.samples;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.Landscapes;

class SceneTest {
    @Test
    void theWholeSceneIsDrawnWithinAHeapOf1536MiB(@TempDir Path folder) throws Exception {
        assertTrue(Files.readAllLines(Samples.FLAGS).contains("-Xmx1536m"));
        Landscapes.assertSkyOverLand(Samples.draw(Scene.class, folder), 1600, 900);
    }
}
