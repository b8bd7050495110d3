package org.ragnavoxel.examples.samples;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.Landscapes;

class SceneTest {
    /** The sample, with one more voxel set inside a section near the camera once all is meshed. */
    static final class Edited extends Scene {
        @Override
        protected void onStart() {
            super.onStart();
            long meshed = scene.stats().sectionsMeshed();
            long uploaded = scene.stats().sectionsUploaded();
            scene.setVoxel(4385, 925, 4705, 1);
            scene.syncAll();
            assertEquals(1, scene.stats().sectionsMeshed() - meshed);
            assertEquals(1, scene.stats().sectionsUploaded() - uploaded);
        }

        public static void main(String[] args) {
            new Edited().run();
        }
    }

    @Test
    void theWholeSceneIsDrawnWithin1408MiBAndOneVoxelRemeshesOneSection(@TempDir Path folder)
            throws Exception {
        assertTrue(Files.readAllLines(Samples.FLAGS).contains("-Xmx1408m"));
        Landscapes.assertSkyOverLand(Samples.draw(Edited.class, folder), 1600, 900);
    }
}
