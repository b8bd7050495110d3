package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertTrue;

import org.joml.Vector3i;
import org.junit.jupiter.api.Test;
import org.ragnavoxel.engine.Engine;
import org.ragnavoxel.engine.EngineSettings;
import org.ragnavoxel.liquid.LiquidFlow;
import org.ragnavoxel.liquid.LiquidPlugin;
import org.ragnavoxel.scene.VoxelScene;
import org.ragnavoxel.terrain.ReferenceWorld;
import org.ragnavoxel.voxel.Palette;

class LiquidTallyTest {
    private static final int ROCK = ReferenceWorld.PALETTE.idOf("rock");
    private static final int WATER = ReferenceWorld.PALETTE.idOf("water");

    @Test
    void nothingIsLostWhileWaterFlowsAndWhatVanishesUnaccountedIs() {
        try (var engine =
                        new Engine(
                                EngineSettings.builder()
                                        .plugins(all -> all.with(new LiquidPlugin()))
                                        .build());
                var unwatched = cistern()) {
            engine.start();
            LiquidFlow flow = engine.resource(LiquidFlow.class);
            VoxelScene scene = cistern();
            engine.terrain().set(scene);
            var tally = new LiquidTally(scene, flow, WATER);
            scene.fillBox(new Vector3i(64, 0, 0), new Vector3i(128, 128, 64), Palette.AIR);
            scene.fillBox(new Vector3i(0, 0, 0), new Vector3i(64, 8, 8), ROCK);
            for (int step = 0; step == 0 || !flow.isStill(); step++) {
                assertTrue(step < 6000);
                engine.step(Tour.STEP_SECONDS);
                engine.awaitSettled();
            }
            String report = reportOf(tally);
            assertTrue(report.contains("\"liquidLost\": 0,"), report);
            assertTrue(report.contains("\"liquidMovedCubicMetres\": 0.5"), report);

            // The ledger knows nothing of this scene, so no account has what a rock takes there.
            var blind = new LiquidTally(unwatched, flow, WATER);
            unwatched.fillBox(new Vector3i(), new Vector3i(10), ROCK);
            assertTrue(reportOf(blind).contains("\"liquidLost\": 1000,"));
        }
    }

    private static VoxelScene cistern() {
        var scene = new VoxelScene(ReferenceWorld.PALETTE, 1, 1, 1);
        scene.fillBox(new Vector3i(), new Vector3i(256), ROCK);
        scene.fillBox(new Vector3i(), new Vector3i(64), WATER);
        return scene;
    }

    private static String reportOf(LiquidTally tally) {
        var report = new Report();
        tally.addTo(report);
        return report.toString();
    }
}
