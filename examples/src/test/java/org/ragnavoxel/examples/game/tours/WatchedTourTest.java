package org.ragnavoxel.examples.game.tours;

import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.joml.Vector3d;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.ragnavoxel.examples.game.play.Sandbox;
import org.ragnavoxel.voxel.chunks.ChunkStore;

final class WatchedTourTest {
    private record OneBlast(Sandbox game) implements Tour {
        @Override
        public int steps() {
            return 30;
        }

        @Override
        public boolean readsTerrain(int step) {
            return true;
        }

        @Override
        public void steer(int step) {
            if (step == 1) {
                game.physics()
                        .blast(
                                new Vector3d(game.camera().position())
                                        .add(3, 0, 0)
                                        .setComponent(1, Glade.GROUND),
                                0.5);
            }
        }
    }

    @Test
    void aSpectatorGetsThePiecesOverRealSockets(@TempDir Path folder) throws IOException {
        var report = new Report();
        try (var game = Glade.open(new Glade(), ChunkStore.inMemory(), WatchedTour.plugin())) {
            try (var tour = new WatchedTour(new OneBlast(game), game, false)) {
                new Director(game, new Recorder(game, false)).play(tour, 0, false, 60);
                tour.addTo(report);
            }
            assertTrue(game.physics().stats().debris() > 0);
        }
        report.write(folder.resolve("report.json"));
        String json = Files.readString(folder.resolve("report.json"));
        assertTrue(json.contains("\"mismatchedPieces\": 0,"), json);
        assertTrue(json.contains("\"mismatchedChunks\": 0,"), json);
        assertTrue(json.matches("(?s).*\"kbitPerClient\": [1-9].*"), json);
    }
}
